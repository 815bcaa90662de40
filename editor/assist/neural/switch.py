"""The neural model is offered once, downloaded on request, and on from then on."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QFileDialog, QMenu

from editor.assist.host import Host
from editor.assist.neural.names import SIZE_NAMES
from editor.assist.neural.recommending import Machine, recommended, this_machine
from editor.assist.suggestions.controller import Suggestions
from editor.background.job import Job
from editor.background.memory import free_unused_models, return_freed_memory
from editor.settings.store import Setting
from editor.widgets.menus import add, add_choice, literal, submenu
from predictor import Predictor
from predictor.neural.catalog import (
    DEFAULT_NEURAL,
    LANGUAGES,
    MODELS,
    is_bundled,
    is_prepared,
    why_it_cannot_run,
)
from predictor.text.language import Language
from predictor.translation import tr

NEURAL_MODEL = Setting("neural/model", DEFAULT_NEURAL if is_bundled() else "")
"""A name or a folder. Empty while it is off."""
NEURAL_OFFERED = Setting("neural/offered", is_bundled())
LARGER_OFFERED = Setting("neural/larger_offered", False)
# The offer means little to someone who has not yet used a suggestion.
_TAKEN_BEFORE_OFFER = 3
# By then the writer's pace is known.
_TAKEN_BEFORE_LARGER = 30


class NeuralSwitch(QObject):
    """Its menu, and which model is loaded for which predictor."""

    offered = Signal()
    state_changed = Signal(str)
    """With what to add to the name of the model in use."""

    def __init__(self, host: Host, suggestions: Suggestions) -> None:
        super().__init__(host)
        self._host, self._settings, self._loader = host, host.settings, host.loader
        self._scheduler = suggestions.scheduler
        self._taken = 0
        self._preparing = ""
        # It stays loaded while a tab in another language is in front.
        self._asked: tuple[Predictor, str] | None = None
        self._loaded: Predictor | None = None
        self._loading = False
        self.job = Job(host.notices)
        self.job.succeeded.connect(lambda: self._turn_on(self._preparing))
        self.job.failed.connect(lambda reason: self._fail(self._preparing, reason))
        host.model_menu.addSeparator()
        submenu(host.model_menu, tr("&Neural Model"), self._fill_menu)
        suggestions.accepted.connect(self._count_taken)
        self._loader.changed.connect(self._follow)
        host.workers.closing.connect(self.job.stop)
        self._scheduler.broke.connect(self._give_up)
        self._settings.follow(self._follow, NEURAL_MODEL)

    def choose(self, model: str) -> None:
        self._settings[NEURAL_OFFERED] = True
        if model and not is_prepared(model):
            self._prepare(model)
        else:
            self.job.cancel()
            self._turn_on(model)

    def compare(self) -> None:
        self._loader.worker.submit(this_machine, self._show_dialog)

    def _show_dialog(self, machine: Machine) -> None:
        from editor.assist.neural.dialog import ModelDialog  # Not needed at start-up.

        pace, chosen = self._scheduler.pace, self._settings[NEURAL_MODEL]
        if not self._host.window.findChild(ModelDialog):
            self._host.notices.withdraw(LARGER_OFFERED)
            ModelDialog(self._host.window, machine, pace, self.choose, chosen).open()

    def _count_taken(self) -> None:
        self._taken += 1
        if self._taken >= _TAKEN_BEFORE_OFFER and not self._settings[NEURAL_OFFERED] and self._helps():
            self._offer()
        if self._taken % _TAKEN_BEFORE_LARGER == 0 and not self._settings[LARGER_OFFERED] and self._loaded:
            self._loader.worker.submit(this_machine, self._offer_larger)

    def _offer_larger(self, machine: Machine) -> None:
        chosen = MODELS.get(self._settings[NEURAL_MODEL])
        best = MODELS[recommended(machine, self._scheduler.pace.seconds_a_key)]
        if chosen and best.savings > chosen.savings and not self.job.running:
            self._settings[LARGER_OFFERED] = True
            text = tr("At your pace, a larger neural model would save you more keys.")
            self._host.notices.post(text, {tr("Compare Models…"): self.compare}, about=LARGER_OFFERED)

    def _offer(self) -> None:
        self._settings[NEURAL_OFFERED] = True
        text = tr("A small neural model gives much better suggestions. It runs on this computer, offline.")
        accept = (
            tr("Turn On")
            if is_prepared(DEFAULT_NEURAL)
            else tr("Download ({size} MB)", size=MODELS[DEFAULT_NEURAL].download_mb)
        )
        self.offered.emit()
        turn_on = partial(self.choose, DEFAULT_NEURAL)
        self._host.notices.post(text, {accept: turn_on, tr("Compare Models…"): self.compare}, about=self)

    def _helps(self) -> bool:
        predictor = self._loader.predictor
        return predictor is not None and predictor.language.code in LANGUAGES and not why_it_cannot_run()

    def _prepare(self, model: str) -> None:
        self.job.stop()
        self._host.notices.withdraw(self)
        self._preparing = model
        title = tr("Preparing the neural model…")
        if model in MODELS:
            title = tr(
                "Downloading the neural model ({size} MB) from huggingface.co…",
                size=MODELS[model].download_mb,
            )
        self.job.start(title, "foreword", "--prepare", request={"model": model})

    def _turn_on(self, model: str) -> None:
        self._host.notices.withdraw(self)
        if self._loaded is None and not self._loading:
            self._asked = None  # One that failed to load gets another try.
        self._settings[NEURAL_MODEL] = model
        self._follow()
        free_unused_models(self)

    def _follow(self) -> None:
        """Loads, switches or drops the neural model, to suit the setting and the document's model."""
        model, predictor = self._settings[NEURAL_MODEL], self._loader.predictor
        is_wanted = bool(model) and self._helps()
        if not model:
            self._asked, self._loaded, self._loading = None, None, False
        elif predictor and is_wanted and self._asked != (predictor, model):
            asked = self._asked = (predictor, model)
            self._loaded, self._loading = None, True
            load = partial(self._loader.with_neural, predictor, model)
            self._scheduler.worker.submit(load, partial(self._adopt, asked), partial(self._refuse, asked))
        self._loader.twin = self._loaded
        self._scheduler.use_neural(self._loaded if is_wanted else None)
        if is_wanted and self._loaded:
            self.state_changed.emit(tr(" + neural"))
        else:
            self.state_changed.emit(tr(" + neural (loading…)") if is_wanted and self._loading else "")

    def _adopt(self, asked: tuple[Predictor, str], neural: Predictor | None) -> None:
        if asked is self._asked:
            self._loaded, self._loading = neural, False
            self._follow()
            self._scheduler.ask_neural()
            return_freed_memory()

    def _refuse(self, asked: tuple[Predictor, str], reason: str) -> None:
        if asked is self._asked:
            self._give_up(reason)

    def _give_up(self, reason: str) -> None:
        if self._asked:
            self._adopt(self._asked, None)
            self._fail(self._asked[1], reason)

    def _fail(self, model: str, reason: str) -> None:
        again = (
            tr("Download Again ({size} MB)", size=MODELS[model].download_mb)
            if model in MODELS
            else tr("Try Again")
        )
        actions = {again: partial(self._prepare, model)}
        if model == self._settings[NEURAL_MODEL]:
            actions[tr("Turn Off")] = partial(self.choose, "")
        self._host.notices.post(
            tr("{reason} Suggestions go on as before.", reason=reason), actions, about=self
        )

    def _fill_menu(self, menu: QMenu) -> None:
        if reason := why_it_cannot_run():
            menu.addAction(reason).setEnabled(False)
            return
        chosen = self._settings[NEURAL_MODEL]
        for model in dict.fromkeys(("", *MODELS, chosen)):
            add_choice(menu, _title(model), partial(self.choose, model), chosen=model == chosen)
        menu.addSeparator()
        add(menu, tr("&Which One Suits Me?"), self.compare)
        add(menu, tr("From a &Folder…"), self._choose_folder)
        if not self._helps():
            names = ", ".join(sorted(Language.named(code).name for code in LANGUAGES))
            menu.addAction(tr("It is used only for {names}", names=names)).setEnabled(False)

    def _choose_folder(self) -> None:
        if folder := QFileDialog.getExistingDirectory(
            self._host.window, tr("Choose a Neural Model’s Folder")
        ):
            self.choose(folder)


def _title(model: str) -> str:
    if not model:
        return tr("&Off")
    name = literal(Path(model).name)
    if model not in MODELS:
        return name
    name = f"{SIZE_NAMES[model]} · {name}"
    return (
        name
        if is_prepared(model)
        else tr("{name} (downloads {size} MB)", name=name, size=MODELS[model].download_mb)
    )
