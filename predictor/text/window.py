"""How much of a document the predictor reads, so that a keystroke costs the same in any file."""

from predictor.text.words import word_after

BEFORE_CARET = 24_576
AFTER_CARET = 8_000
_STEP = 4096


def window_start(caret: int) -> int:
    """Moves only in big steps, because each step makes the predictor read the window again."""
    return max(0, caret - BEFORE_CARET) // _STEP * _STEP


def whole_words_before(text: str) -> str:
    """The window that ends where `text` does, less a first word that the window may have cut."""
    if len(text) < BEFORE_CARET:
        return text
    start = window_start(len(text))
    return text[max(start, text.find(" ", start, start + _STEP) + 1) :]


def whole_words_after(text: str) -> str:
    """The window that starts where `text` does, less the words that the caret and the window may have cut."""
    if len(text) >= AFTER_CARET:
        text = text[:AFTER_CARET].rpartition(" ")[0]
    return text[len(word_after(text)) :]
