"""The Speech menu. It is there while speech is off, and a command that speaks turns it on."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QDialog, QWidget

from editor.assist.access.modes import Access
from editor.assist.access.options import SPEECH
from editor.assist.commands import Command
from editor.files.limits import FileError
from editor.widgets.menus import add
from editor.widgets.questions import confirm
from predictor.translation import tr

_SPOKEN = (Command.READ_ALOUD, Command.READ_FROM_CARET, Command.SAY_SENTENCE, Command.SAY_CHIPS)


class SpeechCommands(QObject):
    def __init__(self, access: Access) -> None:
        super().__init__(access)
        self._access, self._host = access, access.host
        self.phrases: QDialog | None = None
        menu, ask = access.host.speech_menu, access.asked.emit
        self.read_aloud = add(menu, tr("&Read Aloud"), partial(ask, Command.READ_ALOUD), "Ctrl+R")
        add(menu, tr("Read from the &Caret"), partial(ask, Command.READ_FROM_CARET), "Ctrl+Shift+R")
        add(menu, tr("Speak the &Suggestions"), partial(ask, Command.SAY_CHIPS), "Ctrl+L")
        add(menu, tr("S&top Speaking"), partial(ask, Command.STOP_SPEAKING))
        menu.addSeparator()
        add(menu, tr("Say the &Last Sentence"), partial(ask, Command.SAY_SENTENCE), "F8")
        add(menu, tr("&Phrases…"), partial(ask, Command.PHRASES), "F9")
        access.asked.connect(self._answer)
        access.host.erased.connect(self._offer_to_erase_phrases)

    def _answer(self, command: Command) -> None:
        """While speech is on, `Speaker` hears the command itself."""
        if command == Command.PHRASES:
            self._show_phrases()
        elif command in _SPOKEN and not self._host.settings[SPEECH]:
            self._host.settings[SPEECH] = True
            self._access.asked.emit(command)  # The new speaker was not there to hear it.

    def _show_phrases(self) -> None:
        from editor.assist.access.phrases.dialog import PhrasesDialog  # Not needed at start-up.

        if self.phrases is None:
            self.phrases = PhrasesDialog(self._access)
        self.phrases.show()
        self.phrases.activateWindow()

    def _offer_to_erase_phrases(self, parent: QWidget) -> None:
        """A question of its own, since they may be all that someone has to speak with."""
        from editor.assist.access.phrases import bank  # Not needed at start-up.

        question = tr("Erase your own spoken phrases too?")
        detail = tr("The starting phrases come back, in every language. This cannot be undone.")
        if bank.edited() and confirm(parent, question, detail, danger=tr("Erase")):
            if self.phrases:
                self.phrases.close()  # It reads them again when it opens.
            try:
                bank.erase()
            except FileError as error:
                self._host.notices.post(str(error))
