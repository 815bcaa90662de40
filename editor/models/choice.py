"""The Language menu, which picks the model for each document."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from operator import attrgetter
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFileDialog, QMenu

from editor.assist.host import Host
from editor.assist.languages import FOLLOW, UNTICKED
from editor.assist.suggestions.options import MODEL
from editor.documents.document import Document
from editor.documents.tabs import Tabs
from editor.models.building import ModelBuilder
from editor.settings.store import Setting
from editor.widgets.menus import add, add_choice, literal, submenu
from predictor.errors import ModelError
from predictor.model.catalog import find_model, installed_models
from predictor.model.manifest import Manifest
from predictor.text.language import Language
from predictor.translation import tr

FILE_MODELS: Setting[dict[str, str]] = Setting("session/models", {})
"""The model of each file that was saved or given one lately, by path."""
_MOST_FILES = 200


class ModelChoice(QObject):
    def __init__(self, host: Host, tabs: Tabs) -> None:
        super().__init__(host)
        self._host, self._tabs = host, tabs
        self._loader, self._settings = host.loader, host.settings
        self._menu = menu = host.model_menu
        self._listed: list[QAction] = []
        self.building = ModelBuilder(host, tabs)
        self._after_list = menu.addSeparator()
        self._following = add_choice(menu, tr("Follow Each &Paragraph"), self._switch_following, chosen=True)
        submenu(menu, tr("My &Languages"), self._list_languages)
        menu.addSeparator()
        add(menu, tr("Use a Model &Folder…"), self._choose_folder)
        add(menu, tr("&Build a Model from My Files…"), self.building.ask)
        menu.aboutToShow.connect(self._list_models)
        tabs.added.connect(self._watch)
        tabs.switched.connect(self._follow)
        self.building.built.connect(self.choose)
        self._loader.failed.connect(lambda problem: host.notices.post(problem, about=self._loader))

    def choose(self, model: str, document: Document | None = None) -> None:
        """Gives a document a model, which new documents then start with. The other open ones keep theirs."""
        tabs = self._tabs
        for other in tabs.documents:
            other.model = self._model_of(other)
        chosen = document if document and document in tabs.documents else tabs.current
        chosen.model = model
        self._settings[MODEL] = model
        self._loader.default = model
        self._remember(*tabs.documents)
        with suppress(ModelError):
            self._loader.codes[model] = Manifest.read(find_model(model)).language.code
        self._follow(tabs.current)
        # The choice must hold, even if the paragraph at the caret seems to be in another language.
        languages, target = self._host.languages, self._host.target
        if chosen is tabs.current:
            languages.fix(target, fixed=False)
            languages.fix(target, fixed=languages.model_at(target, target.position, typing=True) != model)

    def _model_of(self, document: Document) -> str:
        return document.model or self._loader.default or ""

    def _watch(self, document: Document) -> None:
        document.model = str(self._settings[FILE_MODELS].get(str(document.path), ""))
        document.saved.connect(partial(self._remember, document))

    def _remember(self, *documents: Document) -> None:
        newest = {str(document.path): self._model_of(document) for document in documents if document.path}
        older = [entry for entry in self._settings.latest(FILE_MODELS).items() if entry[0] not in newest]
        self._settings[FILE_MODELS] = dict([*older, *newest.items()][-_MOST_FILES:])

    def _follow(self, document: Document) -> None:
        model = self._model_of(document)
        if model and model != self._loader.model:
            self._host.notices.withdraw(self._loader)
            self._loader.use(model)
        self._host.languages.follow_soon()

    def _switch_following(self) -> None:
        self._settings[FOLLOW] = self._following.isChecked()
        self._host.languages.fix(self._host.target, fixed=False)

    def _list_languages(self, menu: QMenu) -> None:
        own = self._loader.codes.get(self._model_of(self._tabs.current))
        for language in sorted(map(Language.named, self._host.languages.available), key=attrgetter("name")):
            code = language.code
            is_ticked = code == own or code not in self._settings[UNTICKED]
            action = add_choice(menu, literal(language.name), partial(self._tick, code), chosen=is_ticked)
            action.setEnabled(code != own)

    def _tick(self, code: str) -> None:
        self._settings[UNTICKED] = sorted({*map(str, self._settings[UNTICKED])} ^ {code})

    def _list_models(self) -> None:
        self._following.setChecked(self._host.languages.follows(self._host.target))
        for action in self._listed:
            self._menu.removeAction(action)
            action.deleteLater()
        models = model_titles(map(self._model_of, self._tabs.documents))
        in_use = self._loader.model if self._loader.loading else self._loader.in_use
        self._listed = [
            add_choice(self._menu, literal(title), partial(self._pick, model), chosen=model == in_use)
            for title, model in models
        ]
        self._menu.insertActions(self._after_list, self._listed)

    def _pick(self, model: str) -> None:
        self.choose(model)
        self._loader.use(model)  # Tries again, if it could not be loaded before.

    def _choose_folder(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self._host.window, tr("Choose a Model Folder")):
            self._pick(folder)


def model_titles(others: Iterable[str] = ()) -> list[tuple[str, str]]:
    """The title and the name of each installed model, and of `others`, which may be folders."""
    folders = {model: Path(model) for model in others if model} | installed_models()
    return sorted((_title(folder), model) for model, folder in folders.items())


def _title(folder: Path) -> str:
    try:
        return Manifest.read(folder).name
    except ModelError:
        return tr("{name} (cannot be read)", name=folder.name)
