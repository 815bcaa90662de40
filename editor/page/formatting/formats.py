"""Keeps styles and shapes in Qt's text formats, so that they follow each edit, Undo and Redo."""

from functools import cache

from PySide6.QtGui import QFont, QTextBlock, QTextBlockFormat, QTextCharFormat, QTextFormat

from editor.files.formatted import NONE, Paragraph, Run, Shape, Style, merged

EMBEDDED_TYPE = QTextFormat.ObjectTypes.UserObject.value
_NUMBER = QTextFormat.Property.UserProperty.value
_SCRIPTS = {
    1: QTextCharFormat.VerticalAlignment.AlignSuperScript,
    -1: QTextCharFormat.VerticalAlignment.AlignSubScript,
}
HEADING_SIZES = {1: (3, 2.0), 2: (2, 1.5), 3: (1, 1.2)}
"""By level: Qt's size adjustment, which follows the zoom, and the factor that it stands for."""


def heading_format(level: int) -> QTextCharFormat:
    look = QTextCharFormat()
    look.setProperty(QTextFormat.Property.FontSizeAdjustment, HEADING_SIZES[min(level, 3)][0])
    return look


def heading_font(font: QFont, level: int) -> QFont:
    font = QFont(font)
    if level:
        font.setPointSizeF(font.pointSizeF() * HEADING_SIZES[min(level, 3)][1])
    return font


def emphasis_format(emphasis: str, is_on: bool) -> QTextCharFormat:
    look = QTextCharFormat()
    if emphasis == "bold":
        look.setFontWeight(QFont.Weight.Bold if is_on else QFont.Weight.Normal)
    elif emphasis == "italic":
        look.setFontItalic(is_on)
    else:
        look.setFontUnderline(is_on)
    return look


def emphases(look: QTextCharFormat) -> dict[str, bool]:
    is_bold = look.fontWeight() >= QFont.Weight.DemiBold.value
    return {"bold": is_bold, "italic": look.fontItalic(), "underline": look.fontUnderline()}


class Formats:
    """Those of one document. A format holds the number of its style or shape; unformatted text has 0."""

    def __init__(self) -> None:
        self._styles, self._shapes = [Style()], [Shape()]
        self._by_index: dict[int, Style] = {}
        self.of_style, self.of_shape = cache(self._of_style), cache(self._of_shape)

    def style(self, look: QTextCharFormat) -> Style:
        """Qt changes emphasis by itself, and takes the object's type from text that is typed after one."""
        style = self._styles[look.intProperty(_NUMBER)].switched(**emphases(look))
        return style if look.objectType() == EMBEDDED_TYPE else style._replace(embedded=NONE)

    def shape(self, block: QTextBlock) -> Shape:
        return self._shapes[block.blockFormat().intProperty(_NUMBER)]

    def paragraph(self, block: QTextBlock) -> Paragraph:
        runs, fragments = [], block.begin()

        while not fragments.atEnd():
            fragment = fragments.fragment()
            if (index := fragment.charFormatIndex()) not in self._by_index:
                self._by_index[index] = self.style(fragment.charFormat())
            runs.append(Run(fragment.text(), self._by_index[index]))
            fragments += 1
        return Paragraph(merged(runs), self.shape(block))

    def _of_style(self, style: Style) -> QTextCharFormat:
        look = QTextCharFormat()
        look.setProperty(_NUMBER, len(self._styles))
        self._styles.append(style)
        for emphasis in emphases(look):
            look.merge(emphasis_format(emphasis, getattr(style, emphasis)))
        look.setFontStrikeOut(style.strike)
        if style.script in _SCRIPTS:
            look.setVerticalAlignment(_SCRIPTS[style.script])
        if style.embedded != NONE:
            look.setObjectType(EMBEDDED_TYPE)
        return look

    def _of_shape(self, shape: Shape) -> QTextBlockFormat:
        look = QTextBlockFormat()
        look.setProperty(_NUMBER, len(self._shapes))
        look.setHeadingLevel(shape.heading or shape.is_title)
        self._shapes.append(shape)
        return look
