"""Shows one page of the manual, which is the Markdown in `docs/`, and follows its links."""

import re
from collections.abc import Iterator
from os.path import normpath
from pathlib import Path

from PySide6.QtCore import Qt, QUrl, Signal
from PySide6.QtGui import (
    QDesktopServices,
    QImage,
    QTextBlock,
    QTextBlockFormat,
    QTextCursor,
    QTextDocument,
    QTextFrameFormat,
    QTextLength,
    QTextTable,
)
from PySide6.QtWidgets import QTextBrowser

from predictor.paths import RESOURCES

# An installed copy carries it among the resources; a checkout keeps it beside them.
MANUAL = RESOURCES / "docs" if (RESOURCES / "docs").is_dir() else RESOURCES.parent / "docs"
_MARGIN = 24


class ManualPage(QTextBrowser):
    opened = Signal(Path)

    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self._path = MANUAL
        self.anchorClicked.connect(self._follow)

    def open(self, path: Path, heading: str = "") -> None:
        self._path = path
        self.setSearchPaths([str(path.parent)])
        # GitHub needs a backslash before a bar in a table's code, and Qt would show it.
        self.setMarkdown(path.read_text(encoding="utf-8").replace(r"\|", "|"))
        self.lay_out()
        for block in self._blocks():
            if block.blockFormat().headingLevel() and anchor(block.text()) == heading:
                top = self.document().documentLayout().blockBoundingRect(block).top()
                self.verticalScrollBar().setValue(round(top))
        self.opened.emit(path)

    def loadResource(self, kind: int, name: QUrl | str) -> object:
        """Pictures shrink to the width of the page."""
        image = QImage(str(self._path.parent / QUrl(name).path()))
        if kind != QTextDocument.ResourceType.ImageResource or image.isNull():
            return None
        ratio = self.devicePixelRatio()
        width = min(image.width(), self.viewport().width() - 3 * _MARGIN)
        image = image.scaledToWidth(round(width * ratio), Qt.TransformationMode.SmoothTransformation)
        image.setDevicePixelRatio(ratio)
        return image

    def lay_out(self) -> None:
        """Qt sets Markdown with no room between lines, round headings or in tables."""
        document = self.document()
        document.setDocumentMargin(_MARGIN)
        leading = self.fontMetrics().height() / 4
        for block in self._blocks():
            look = block.blockFormat()
            look.setNonBreakableLines(False)
            look.setLineHeight(leading, QTextBlockFormat.LineHeightTypes.LineDistanceHeight.value)
            if look.headingLevel():
                look.setTopMargin(22 if block.position() else 0)
                look.setBottomMargin(8)
            QTextCursor(block).setBlockFormat(look)
        for table in document.rootFrame().childFrames():
            if isinstance(table, QTextTable):
                rules = table.format()
                rules.setCellPadding(6)
                rules.setBorder(1)
                rules.setBorderCollapse(True)
                rules.setBorderStyle(QTextFrameFormat.BorderStyle.BorderStyle_Solid)
                rules.setBorderBrush(self.palette().midlight())
                rules.setWidth(QTextLength(QTextLength.Type.PercentageLength, 100))
                rules.setTopMargin(6)
                rules.setBottomMargin(10)
                table.setFormat(rules)
        self.moveCursor(QTextCursor.MoveOperation.Start)

    def _blocks(self) -> Iterator[QTextBlock]:
        return map(self.document().findBlockByNumber, range(self.document().blockCount()))

    def _follow(self, link: QUrl) -> None:
        if link.scheme() == "https":
            QDesktopServices.openUrl(link)
            return
        path = Path(normpath(self._path.parent / link.path())) if link.path() else self._path
        if path.suffix == ".md" and path.is_file():
            self.open(path, link.fragment())


def anchor(heading: str) -> str:
    """How a link names a heading, by GitHub's rule."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")
