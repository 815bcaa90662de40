"""The Help window: a list of pages, and the page that is chosen."""

from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QComboBox, QDialog, QDialogButtonBox, QHBoxLayout, QVBoxLayout

from editor.assist.host import Host
from editor.window.help.keys import keys_page
from editor.window.help.page import MANUAL, ManualPage
from predictor.translation import tr

_FOR_WRITERS = ("window", "writing", "learning", "access", "files", "anywhere", "installing")
"""These come first, in this order."""


class HelpDialog(QDialog):
    def __init__(self, host: Host) -> None:
        super().__init__(host.window)
        self.setWindowTitle(tr("Help"))
        self._host = host
        self.contents = QComboBox(maxVisibleItems=20, minimumContentsLength=12)
        self.contents.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.contents.setAccessibleName(tr("Contents"))
        self.contents.addItem(tr("Keys"), "")
        order = {name: place for place, name in enumerate(_FOR_WRITERS)}
        for path in sorted(MANUAL.glob("*.md"), key=lambda path: (order.get(path.stem, len(order)), path)):
            title = path.read_text(encoding="utf-8").partition("\n")[0].lstrip("# ")
            self.contents.addItem(title, path.name)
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
        self._turn_to(0 if keys else min(1, self.contents.count() - 1))
        self.page.setFocus()

    def _turn_to(self, index: int) -> None:
        self.contents.setCurrentIndex(index)
        if name := self.contents.currentData():
            self.page.open(MANUAL / name)
        else:
            self.page.setHtml(keys_page(self._host))
            self.page.lay_out()

    def _name_page(self, path: Path) -> None:
        self.contents.setCurrentIndex(self.contents.findData(path.name))
