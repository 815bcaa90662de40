"""The text that a formatting command applies to."""

from PySide6.QtGui import QTextBlock, QTextCursor

from editor.page.formatting.paragraphs import blocks


def selected_blocks(cursor: QTextCursor) -> list[QTextBlock]:
    """A selection that ends at the start of a paragraph leaves that one out."""
    return list(
        blocks(cursor.document(), cursor.selectionStart(), cursor.selectionEnd() - cursor.hasSelection())
    )


def word_or_selection(cursor: QTextCursor) -> QTextCursor:
    """Selects the word if the caret is inside one, though not at its ends. That spares a sore hand."""
    word = QTextCursor(cursor)
    word.select(QTextCursor.SelectionType.WordUnderCursor)
    is_inside = word.selectionStart() < cursor.position() < word.selectionEnd()
    return word if is_inside and not cursor.hasSelection() else cursor
