"""Gives each paragraph the model of its own language, and has the chips follow the caret's."""

from weakref import WeakSet

from PySide6.QtCore import QLocale, QObject, QTimer, Signal

from editor.assist.model_loader import ModelLoader
from editor.assist.text.positions import units
from editor.assist.text.target import TextTarget
from editor.settings.store import Setting, Settings
from predictor.identification.identifier import OPENING, Identifier
from predictor.identification.profile import profile_of, profiled_languages
from predictor.model.catalog import installed_models
from predictor.text.language import Language
from predictor.text.words import word_before
from predictor.translation import tr

SPELLING_NAMES = {"": tr("As the system"), "british": tr("British"), "american": tr("American")}
SPELLING = Setting("languages/spelling", "", SPELLING_NAMES)
FOLLOW = Setting("languages/follow", True)
UNTICKED: Setting[list[str]] = Setting("languages/unticked", [])
"""Their codes. A language that is added later thus starts ticked."""
_LOOK_BACK = 3000


class ParagraphLanguages(QObject):
    changed = Signal()
    """Paragraphs may have other languages, though the text is the same."""

    def __init__(self, settings: Settings, loader: ModelLoader, parent: QObject) -> None:
        super().__init__(parent)
        self._settings, self._loader = settings, loader
        self._target = TextTarget()
        self._fixed: WeakSet[TextTarget] = WeakSet()
        self.available: list[str] = []
        """The codes of the languages that can be ticked. Empty until the first model has loaded."""
        self._identifiers: dict[tuple[str, ...], Identifier] = {}
        self._is_started = self._is_overdue = False
        self._pending = QTimer(self, singleShot=True, interval=0)
        self._pending.timeout.connect(self.follow)
        self.changed.connect(self.follow_soon)
        loader.changed.connect(self._catch_up)
        settings.follow(self.changed.emit, FOLLOW, UNTICKED)
        settings.follow(lambda: loader.set_spelling(settings[SPELLING] or QLocale.system().name()), SPELLING)

    def watch(self, target: TextTarget) -> None:
        target.moved.connect(self.follow_soon)

    def switch_to(self, target: TextTarget) -> None:
        self._target = target
        self.follow_soon()

    def follow_soon(self) -> None:
        self._pending.start()

    def follows(self, target: TextTarget) -> bool:
        return self._settings[FOLLOW] and target not in self._fixed

    def fix(self, target: TextTarget, *, fixed: bool = True) -> None:
        """Has a text keep its own model, whatever it says, for as long as it is open."""
        (self._fixed.add if fixed else self._fixed.discard)(target)
        self.changed.emit()

    def model_at(self, target: TextTarget, position: int, *, typing: bool = False) -> str:
        """The model for the paragraph at a position. The text's own model serves its own language.

        While the writer is `typing`, a word that ends the paragraph at the caret is taken to be unfinished.
        """
        model = target.model or self._loader.default or ""
        own = self._loader.codes.get(model, model)
        unticked = self._settings[UNTICKED]
        codes = tuple(code for code in self.available if code == own or code not in unticked)
        # A language with no list of common words would be taken for the nearest one that has.
        if not self.follows(target) or own not in codes or len(codes) < 2:
            return model
        if codes not in self._identifiers:
            self._identifiers = {codes: Identifier(codes)}
        code = self._identifiers[codes].language(*_paragraphs_at(target, position, typing), own)
        return model if code == own else code

    def language_at(self, target: TextTarget, position: int) -> Language:
        model = self.model_at(target, position)
        return Language.named(model) if model in self.available else target.language

    def follow(self) -> None:
        """Switches to the model for the caret's paragraph."""
        self._pending.stop()
        target = self._target
        self._is_overdue = self._loader.loading
        if self.available and not (self._is_overdue or target.secret or target.busy or target.composing):
            self._loader.use_when_ready(self.model_at(target, target.position, typing=True))

    def _catch_up(self) -> None:
        if self._loader.loading:
            return
        if self._is_overdue:
            self.changed.emit()
        if not self._is_started:  # The first chips do not wait for this.
            self._is_started = True
            self._loader.worker.submit(_read_profiles, self._start)

    def _start(self, codes: list[str]) -> None:
        self.available = codes
        self.changed.emit()


def _read_profiles() -> list[str]:
    codes = sorted(installed_models().keys() & profiled_languages())
    for code in codes:
        profile_of(code)
    return codes


def _paragraphs_at(target: TextTarget, position: int, typing: bool) -> tuple[list[str], str, list[str]]:
    """Those before, the one at the position, and those after."""
    # Moving in big steps keeps the text that is read the same from one key to the next.
    first = max(0, position // _LOOK_BACK - 1) * _LOOK_BACK
    *earlier, head = target.text_between(first, position).split("\n")
    tail, *later = target.text_between(position, position + 2 * OPENING).split("\n")
    paragraph = head + tail
    if typing and position + units(tail) == target.position:
        paragraph = paragraph.removesuffix(word_before(paragraph, target.language))
    return earlier, paragraph, later
