"""A table of words that costs the same to show at any length."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QItemSelectionModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QHeaderView, QTableView

from predictor.personal.decisions import WordStatus
from predictor.translation import tr

STATE_NAMES = {
    WordStatus.LEARNT.name: tr("Learnt"),
    WordStatus.WAITING.name: tr("Waiting for approval"),
    WordStatus.APPROVED.name: tr("Approved"),
    WordStatus.BLOCKED.name: tr("Blocked"),
}
Row = tuple[str, int, str, str]
"""A word, its uses, its key in `STATE_NAMES`, and its folded spelling. The collector skips such tuples."""
_HEADINGS = (tr("Word"), tr("Uses"), tr("Status"))
_ROOT = QModelIndex()
Index = QModelIndex | QPersistentModelIndex


class _WordsModel(QAbstractTableModel):
    def __init__(self, table: QTableView) -> None:
        super().__init__(table)
        self.rows: list[Row] = []

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(_HEADINGS)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if role != Qt.ItemDataRole.DisplayRole:
            return None
        word, uses, state, _ = self.rows[index.row()]
        return (word, f"{uses:,}", STATE_NAMES[state])[index.column()]

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> Any:
        is_heading = role == Qt.ItemDataRole.DisplayRole and orientation == Qt.Orientation.Horizontal
        return _HEADINGS[section] if is_heading else None


class WordTable(QTableView):
    def __init__(self) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.setTabKeyNavigation(False)
        self.setAccessibleName(tr("Words"))
        self._model = _WordsModel(self)
        self.setModel(self._model)
        self.setSelectionBehavior(self.SelectionBehavior.SelectRows)
        self.verticalHeader().hide()
        header = self.horizontalHeader()
        # A header that follows the selection visits every selected row each time that it is painted.
        header.setSelectionModel(QItemSelectionModel(self._model, self))
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        header.resizeSection(
            2, self.fontMetrics().horizontalAdvance(STATE_NAMES[WordStatus.WAITING.name]) + 32
        )
        header.setSortIndicator(0, Qt.SortOrder.AscendingOrder)
        header.setSortIndicatorShown(True)

    @property
    def rows(self) -> list[Row]:
        return self._model.rows

    def show_rows(self, rows: list[Row]) -> None:
        """Keeps the reader's place, and the selection if it is one word that is still listed."""
        scrolled, chosen = self.verticalScrollBar().value(), self.selected_words()
        self._model.beginResetModel()
        self._model.rows = rows
        self._model.endResetModel()
        if len(chosen) == 1:
            lower = chosen[0].lower()
            for number in [number for number, row in enumerate(rows) if row[0].lower() == lower]:
                self.selectRow(number)
        self.verticalScrollBar().setValue(scrolled)

    def selected_words(self) -> list[str]:
        ranges = self.selectionModel().selection().toList()
        return [row[0] for part in ranges for row in self.rows[part.top() : part.bottom() + 1]]
