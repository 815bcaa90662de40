"""Sets capitals, spaces and full stops as the writer types, and takes them back when asked."""

from typing import NamedTuple

from PySide6.QtCore import QObject

from editor.assist.host import Host
from editor.assist.suggestions.options import AUTOMATIC
from editor.assist.text.fences import state_at
from editor.assist.text.places import Places
from editor.assist.text.positions import last_units, units
from editor.assist.text.target import TextTarget
from predictor.editing.amendments import REACH, Amendment, Capitals, Keystroke, Rule, amendment_for
from predictor.proofreading.typing_capitals import ModelCapitals


class _Made(NamedTuple):
    start: int
    amendment: Amendment

    @property
    def end(self) -> int:
        return self.start + units(self.amendment.new)


class Amender(QObject):
    """Applies `predictor.editing.amendments` to one target."""

    def __init__(self, host: Host, target: TextTarget) -> None:
        super().__init__(target)
        self._settings, self._loader, self._target = host.settings, host.loader, target
        self._refused = Places()
        self._in_run: list[_Made] = []
        self._last: _Made | None = None
        self._is_fresh = self._was_just_made = False
        """Whether `_last` answered the latest key, and whether that key is still being handled."""
        self._follows_chip = False
        target.keyed.connect(self._answer_key)
        target.wrote.connect(self._note_writing)
        target.moved.connect(self._note_move)
        target.spliced.connect(self._refused.follow)

    def take_back(self) -> bool:
        """Reverses what was done for the latest key, if anything was."""
        made, target = self._last, self._target
        if not (made and self._is_fresh):
            return False
        self._refuse(made)
        target.run.space_end = None
        target.amend(made.start, made.end, made.amendment.old)
        return True

    def _answer_key(self, text: str) -> None:
        target, predictor = self._target, self._loader.predictor
        rules = [rule for rule, setting in AUTOMATIC.items() if self._settings[setting]]
        if target.secret or not rules:
            return
        caret = target.caret()
        key = Keystroke(text, caret, self._follows_chip, self._standing(caret.before))
        capitals = ModelCapitals(predictor.model) if predictor else Capitals()
        amendment = amendment_for(key, rules, target.language, capitals)
        if amendment is None:
            return
        before = key.caret.before
        made = _Made(target.position - units(before[len(before) - amendment.back :]), amendment)
        if amendment.rule is not Rule.AS_TYPED and (self._place(made) in self._refused or self._in_code()):
            return
        target.amend(made.start, made.start + units(amendment.old), amendment.new)
        if amendment.rule is Rule.AS_TYPED:
            self._in_run, self._last = [], None
            return
        self._in_run.append(made)
        self._last, self._was_just_made = made, True
        if amendment.rule is Rule.SENTENCE_CAPITAL:
            target.typed.note_capital(made.start, made.end)
        elif amendment.rule is not Rule.WORD_CAPITAL:
            target.run.space_end = target.position

    def _note_writing(self) -> None:
        self._is_fresh, self._was_just_made = self._was_just_made, False
        self._follows_chip = self._target.run.space_end == self._target.position

    def _note_move(self) -> None:
        """Undo comes as a move that leaves the old text in place."""
        if self._target.run.active:  # A dead key, which writes nothing yet.
            return
        self._in_run, self._is_fresh, self._follows_chip = [], False, False
        made = self._last
        if made and not self._target.busy and not self._has(made.start, made.amendment.new):
            if self._has(made.start, made.amendment.old):
                self._refuse(made)
            self._last = None

    def _refuse(self, made: _Made) -> None:
        self._refused.add(*self._place(made))
        self._last = None

    def _place(self, made: _Made) -> tuple[int, str]:
        """The end of the text before it, which stays put while spaces are typed again, and what was typed.

        A first letter that was only a slip does not cost the right one its capital.
        """
        before = self._target.text_between(max(0, made.start - REACH), made.start)
        return made.start - (len(before) - len(before.rstrip())), made.amendment.old[:1]

    def _standing(self, before: str) -> list[Amendment]:
        position, standing = self._target.position, {}
        for made in self._in_run:
            if position - REACH < made.start < position:
                since = last_units(before, position - made.start)
                if since.startswith(made.amendment.new):
                    standing[made.start] = made._replace(amendment=made.amendment._replace(back=len(since)))
        self._in_run = [standing[start] for start in sorted(standing)]
        return [made.amendment for made in self._in_run]

    def _has(self, start: int, text: str) -> bool:
        return self._target.text_between(start, start + units(text)) == text

    def _in_code(self) -> bool:
        target = self._target
        line = target.caret().before.rpartition("\n")[2]
        return line.count("`") % 2 == 1 or bool(state_at(target, target.position).fence)
