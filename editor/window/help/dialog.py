"""The Help window: a list of pages, and the page that is chosen."""

from collections.abc import Iterable
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QComboBox, QDialog, QDialogButtonBox, QHBoxLayout, QVBoxLayout

from editor.assist.host import Host
from editor.window.help.keys import keys_page
from editor.window.help.page import MANUAL, ManualPage
from predictor.translation import tr

_FOR_WRITERS = (
    "start",
    "writing",
    "spelling",
    "learning",
    "speech",
    "access",
    "languages",
    "files",
    "anywhere",
    "privacy",
    "installing",
)
"""These pages come first, in this order. The others follow a line."""


class HelpDialog(QDialog):
    def __init__(self, host: Host) -> None:
        super().__init__(host.window)
        self.setWindowTitle(tr("Help"))
        self._host = host
        self.contents = QComboBox(maxVisibleItems=25, minimumContentsLength=12)
        self.contents.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.contents.setAccessibleName(tr("Contents"))
        self.contents.addItem(tr("Keys"), "")
        for_writers = [MANUAL / f"{name}.md" for name in _FOR_WRITERS]
        self._list(for_writers)
        self.contents.insertSeparator(self.contents.count())
        self._list(sorted(set(MANUAL.rglob("*.md")) - set(for_writers), key=_title))
        self.page = ManualPage()
        self.page.setAccessibleName(tr("Manual"))
        close = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        row = QHBoxLayout()
        row.setContentsMargins(24, 10, 24, 4)
        row.addWidget(self.contents, stretch=2)
        row.addWidget(close, stretch=1)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addLayout(row)
        column.addWidget(self.page)
        close.rejected.connect(self.reject)
        self.contents.activated.connect(self._turn_to)
        self.page.opened.connect(self._name_page)
        self.ensurePolished()
        self.resize(
            (QSize(54, 46) * self.page.fontMetrics().height()).boundedTo(self.screen().availableSize() * 0.92)
        )

    def open_at(self, *, keys: bool) -> None:
        self.show()
        self.activateWindow()
        self._turn_to(0 if keys else 1)
        self.page.setFocus()

    def _list(self, pages: Iterable[Path]) -> None:
        for path in pages:
            self.contents.addItem(_title(path), str(path))

    def _turn_to(self, index: int) -> None:
        self.contents.setCurrentIndex(index)
        if path := self.contents.currentData():
            self.page.open(Path(path))
        else:
            self.page.setHtml(keys_page(self._host))
            self.page.lay_out()

    def _name_page(self, path: Path) -> None:
        self.contents.setCurrentIndex(self.contents.findData(str(path)))


def _title(page: Path) -> str:
    return page.read_text(encoding="utf-8").partition("\n")[0].lstrip("# ")
