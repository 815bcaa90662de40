"""The status bar: the language, keystrokes saved, words, and anything unusual about the file."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QSizePolicy, QStatusBar

from editor.assist.model_loader import ModelLoader
from editor.documents.document import Document
from editor.documents.tabs import Tabs
from editor.files.text_format import TextFormat
from editor.widgets.plain import plain_label
from predictor.translation import tr, tr_plural

_MS_TO_READ, _MS_A_LETTER = 1500, 50


class StatusBar(QStatusBar):
    def __init__(self, tabs: Tabs, loader: ModelLoader) -> None:
        super().__init__(sizeGripEnabled=False)
        self._tabs, self._loader = tabs, loader
        self._qualifier = ""
        self.setContentsMargins(8, 0, 8, 0)
        self.setMinimumWidth(1)  # Enlarged labels must not push the window off a small screen.
        self.model, self.savings, self.words, self.format = (plain_label() for _ in range(4))
        self.addWidget(self.model)
        self.savings.setSizePolicy(
            QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred
        )  # First to give way.
        self.addWidget(self.savings, stretch=1)
        self.addPermanentWidget(self.words)
        self.addPermanentWidget(self.format)
        # New text lays the bar out again, so it waits for a gap between keys.
        self._timer = QTimer(self, singleShot=True, interval=60)
        self._timer.timeout.connect(self._refresh)
        tabs.added.connect(self._watch)
        tabs.changed.connect(self._refresh)
        loader.changed.connect(self._refresh)

    def qualify_model(self, text: str) -> None:
        self._qualifier = text
        self._refresh()

    def tell(self, text: str) -> None:
        """Confirms an action for a few seconds."""
        self.showMessage(f"  {text}", _MS_TO_READ + _MS_A_LETTER * len(text))

    def _watch(self, document: Document) -> None:
        document.page.words.changed.connect(self._refresh_soon)
        document.page.savings.changed.connect(self._refresh_soon)

    def _refresh_soon(self) -> None:
        self._timer.start()

    def _refresh(self) -> None:
        if not self._tabs.count():
            return
        document, predictor = self._tabs.current, self._loader.predictor
        absent = tr("Loading the language…") if self._loader.loading else tr("No suggestions")
        self.model.setText(f"{predictor.model_name}{self._qualifier}" if predictor else absent)
        saved, keys = document.page.savings.saved, document.page.savings.keys
        self.savings.setText(_savings(saved, keys) if saved > 0 else "")
        self.words.setText(tr_plural("{count:,} word", "{count:,} words", document.page.words.total))
        self.format.setText(_unusual(document.format) if document.has_encoding else "")
        self.format.setVisible(bool(self.format.text()))


def _savings(saved: int, keys: int) -> str:
    share = f"{saved / (saved + keys):.0%}"
    return tr_plural(
        "{count:,} keystroke saved ({share})", "{count:,} keystrokes saved ({share})", saved, share=share
    )


def _unusual(found: TextFormat) -> str:
    """The encoding and the line ends, each only if a new file would have another."""
    usual = TextFormat()
    pairs = ((found.name, usual.name), (found.line_ends.name, usual.line_ends.name))
    return " · ".join(name for name, usual_name in pairs if name != usual_name)
