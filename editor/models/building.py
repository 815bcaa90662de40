"""Build a Model from My Files: asks for the texts, and runs `lmbuild` on them."""

from pathlib import Path

from PySide6.QtCore import QObject, Signal

from editor.assist.host import Host
from editor.background.job import Job
from editor.documents.document import Document
from editor.documents.tabs import Tabs
from predictor.model.catalog import installed_models
from predictor.model.manifest import MANIFEST
from predictor.paths import home
from predictor.translation import tr


class ModelBuilder(QObject):
    built = Signal(str, Document)
    """The new model's name, and the document that was open when it was asked for."""

    def __init__(self, host: Host, tabs: Tabs) -> None:
        super().__init__(host)
        self._host, self._tabs = host, tabs
        self._folder = Path()
        self._document: Document | None = None
        self.job = Job(host.notices)
        self.job.succeeded.connect(self._adopt)
        self.job.failed.connect(
            lambda reason: self._tell(tr("The model was not built. {reason}", reason=reason))
        )
        self.job.ended.connect(self._tidy)
        host.workers.closing.connect(self.job.stop)

    def ask(self) -> None:
        if self.job.running:
            self._tell(tr("Another model is still being built. Wait for it, or cancel."))
            return
        from editor.models.build_dialog import BuildDialog  # This and lmbuild are not needed at start-up.

        dialog = BuildDialog(self._host.window, self._host.target.language)
        dialog.accepted.connect(lambda: self._start(dialog.name(), dialog.language(), dialog.paths()))
        dialog.open()

    def _start(self, name: str, language: str, paths: list[str]) -> None:
        self._folder, self._document = home() / "models" / name, self._tabs.current
        self._host.notices.withdraw(self)
        options: tuple[str, ...] = (f"--out={self._folder}", f"--language={language}", "--progress=json")
        if language in installed_models():  # The writer's misspellings must not become its words.
            options += (f"--spelling-from={language}",)
        self.job.start(
            tr("Building the model “{name}”…", name=name), "lmbuild", "build", *options, "--", *paths
        )

    def _adopt(self) -> None:
        from lmbuild.output import ARPA, SENTENCES

        # The editor needs neither, and one is a copy of the writer's texts.
        for name in (ARPA, SENTENCES):
            (self._folder / name).unlink(missing_ok=True)
        self._tell(
            tr(
                "The model “{name}” is built, and in use. {notes}",
                name=self._folder.name,
                notes=self.job.notes,
            ).strip()
        )
        self.built.emit(self._folder.name, self._document)

    def _tidy(self) -> None:
        from lmbuild.output import discard_unfinished

        if not (self._folder / MANIFEST).exists():
            discard_unfinished(self._folder)

    def _tell(self, text: str) -> None:
        self._host.notices.post(text, about=self)
