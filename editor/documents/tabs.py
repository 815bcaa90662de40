"""The open documents, one to a tab. There is always at least one."""

from itertools import count

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QTabBar, QTabWidget

from editor.background.memory import return_freed_memory
from editor.documents.document import Document
from editor.recovery.journal import Journal
from editor.settings.store import Settings
from editor.widgets.menus import literal
from editor.widgets.plain import close_button, plain_tip
from predictor.translation import tr

_MS_TO_BE_DELETED = 50


class Tabs(QTabWidget):
    added = Signal(Document)
    switched = Signal(Document)
    removed = Signal(Document)
    changed = Signal()
    """A tab came, went, moved or was chosen, or a document's name or state changed."""

    def __init__(self, settings: Settings) -> None:
        super().__init__(documentMode=True, movable=True)
        self._settings = settings
        self.default_model = ""
        self._by_page: dict[object, Document] = {}
        bar = self.tabBar()
        bar.setAccessibleName(tr("Documents"))
        bar.setDrawBase(False)
        bar.setExpanding(False)
        bar.tabMoved.connect(self.changed)
        self.currentChanged.connect(self._announce)

    @property
    def current(self) -> Document:
        return self._by_page[self.currentWidget()]

    @property
    def documents(self) -> list[Document]:
        return [self._by_page[self.widget(index)] for index in range(self.count())]

    @property
    def models(self) -> list[str]:
        """The models that the writer has in use."""
        return [self.default_model, *(document.model for document in self.documents)]

    def prepare(self, journal: Journal | None = None) -> Document:
        """A document to be filled, and then added."""
        document = Document(self._settings, journal)
        document.page.take_size(self.current.page.size())
        return document

    def new(self) -> Document:
        document = Document(self._settings)
        self.add(document)
        return document

    def add(self, document: Document) -> None:
        """Shows a document. It takes the place of a lone tab that was never written in."""
        unused = [old for old in self.documents if old.blank and not old.page.document().availableUndoSteps()]
        replaced = unused[0] if unused and self.count() == 1 and not document.blank else None
        taken = {other.name for other in self.documents if other is not replaced}
        names = (
            tr("Untitled") if number == 1 else tr("Untitled {number}", number=number) for number in count(1)
        )
        document.untitled_name = next(name for name in names if name not in taken)
        self._by_page[document.page] = document
        self.added.emit(document)
        button = close_button(tr("Close tab"))
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        button.clicked.connect(lambda: self.tabCloseRequested.emit(self.indexOf(document.page)))
        self.tabBar().setTabButton(self.addTab(document.page, ""), QTabBar.ButtonPosition.RightSide, button)
        document.changed.connect(self._relabel)
        self.show_document(document)
        if replaced:
            self.remove(replaced)
        self._relabel()

    def remove(self, document: Document) -> None:
        """Closes a tab without asking, and deletes its recovery copy."""
        document.recovery.close(keep=False)
        if self.count() == 1:
            document.untitled_name = ""
            self.new()
        self.removeTab(self.indexOf(document.page))
        del self._by_page[document.page]
        self.removed.emit(document)
        document.page.deleteLater()
        QTimer.singleShot(_MS_TO_BE_DELETED, self, return_freed_memory)
        self._relabel()

    def show_document(self, document: Document) -> None:
        self.setCurrentWidget(document.page)
        document.page.setFocus()

    def step(self, by: int) -> None:
        self.show_document(self.documents[(self.currentIndex() + by) % self.count()])

    def _announce(self) -> None:
        self.switched.emit(self.current)
        self.changed.emit()

    def _relabel(self) -> None:
        for index, document in enumerate(self.documents):
            modified = document.page.document().isModified()
            self.setTabText(index, literal(document.name) + " •" * modified)
            self.setTabToolTip(index, plain_tip(str(document.path or document.name)))
            self.tabBar().setAccessibleTabName(
                index, tr("{name}, unsaved", name=document.name) if modified else document.name
            )
        self.changed.emit()
