"""Builds the features on a host, and joins them."""

from PySide6.QtCore import QObject

from editor.assist.access.modes import Access
from editor.assist.access.options import (
    ANNOUNCE,
    DWELL_TIME,
    POINTER_MODES,
    SCAN_TIME,
    SPEECH,
    needs_no_keyboard,
    seconds_a_choice,
)
from editor.assist.access.speech.commands import SpeechCommands
from editor.assist.host import Host
from editor.assist.learning.commands import Learning
from editor.assist.neural.switch import NeuralSwitch
from editor.assist.spelling.corrections import Spelling
from editor.assist.suggestions.bar import ChipBar
from editor.assist.suggestions.controller import Suggestions
from predictor.editing.marks import without_mark
from predictor.proofreading.confusions import example_for

_MODE_SETTINGS = (SPEECH, ANNOUNCE, *POINTER_MODES)


class Assistant(QObject):
    """Make it before the host opens a target. The program then places `chips`, and calls `start`."""

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self.chips = ChipBar(host.settings)
        self.suggestions = Suggestions(host, self.chips)
        self.neural = NeuralSwitch(host, self.suggestions)
        self.learning = Learning(host, self.suggestions)
        self.spelling = Spelling(host, self.suggestions, self.learning.store)
        self.access = Access(host, self.suggestions, self)
        self._has_modes = False
        self.speech = SpeechCommands(self.access)
        self.suggestions.offered.connect(self._explain_chips)
        host.settings.follow(self._show_chip_keys, *POINTER_MODES)
        host.settings.follow(self._set_pace, DWELL_TIME, SCAN_TIME, *POINTER_MODES)

    def start(self) -> None:
        """Starts the access modes that are on. They may at once ask the host for a keyboard's place."""
        self.access.host.settings.follow(self._register_modes, *_MODE_SETTINGS)

    def _register_modes(self) -> None:
        settings = self.access.host.settings
        if self._has_modes or all(settings[mode] == mode.default for mode in _MODE_SETTINGS):
            return
        from editor.assist.access.all_modes import MODES  # Most starts need none.

        self._has_modes = True
        for mode in MODES:
            self.access.register(mode)

    def _explain_chips(self) -> None:
        code = self.access.host.target.language.code
        for chip in self.chips.chips:
            chip.explain(example_for(without_mark(chip.word), code) or "")

    def _set_pace(self) -> None:
        self.suggestions.scheduler.pace.choosing = seconds_a_choice(self.access.host.settings)

    def _show_chip_keys(self) -> None:
        self.chips.show_keys(not needs_no_keyboard(self.access.host.settings))
