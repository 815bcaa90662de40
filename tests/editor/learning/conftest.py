import pytest
from PySide6.QtWidgets import QApplication, QPushButton


class Learnt:
    """Looks at what a writer's window has learnt."""

    def __init__(self, home):
        self._home = home

    def words(self, writer):
        writer.settle()
        return {entry.word: entry.uses for entry in writer.loader.predictor.my_words.entries()}

    def kept(self, writer):
        """The words, after the writer has copied the text to use it."""
        writer.press("F12")
        return self.words(writer)

    def on_disk(self):
        return b"".join(path.read_bytes() for path in self._home.glob("words*")).lower()

    def chips(self, writer, text):
        """What is offered in an empty document, which knows nothing itself, once the text so far is kept."""
        writer.window.assistant.learning.trigger.keep_so_far()
        writer.window.tabs.new()
        writer.settle()
        writer.begin(text + "|")
        return writer.window.chips.words()


@pytest.fixture
def learnt(home):
    yield Learnt(home)
    QApplication.clipboard().clear()


@pytest.fixture
def click(writer):
    def click_button(parent, name):
        (button,) = (b for b in parent.findChildren(QPushButton) if b.text().replace("&", "") == name)
        assert button.isEnabled()
        button.click()
        writer.settle()

    return click_button
