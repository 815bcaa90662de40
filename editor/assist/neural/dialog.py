"""Sets the neural models side by side, by what each gives and costs."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QFrame,
    QPushButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from editor.assist.neural.names import SIZE_NAMES
from editor.assist.neural.recommending import Machine, fits_memory, keeps_up, recommended, seconds_to_answer
from editor.assist.suggestions.pace import Pace
from editor.widgets.plain import plain_label
from predictor.neural.catalog import MODELS, is_prepared
from predictor.translation import tr

_SIZE_IN_LINES = QSize(38, 35)


class ModelDialog(QDialog):
    def __init__(
        self, parent: QWidget, machine: Machine, pace: Pace, choose: Callable[[str], object], chosen: str
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Choose a Neural Model"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._machine, self._seconds_a_key, self._choose = machine, pace.seconds_a_key, choose
        page = QWidget()
        self._rows = QVBoxLayout(page)
        self._rows.setContentsMargins(24, 20, 24, 8)
        rule = tr("A larger model saves more keys, but needs more time for each. All of them work offline.")
        yours = tr("You take about {seconds:.1f} seconds a key.", seconds=pace.seconds_a_key)
        unknown = tr("Write a few sentences first, so that the advice can suit your pace.")
        self._add_text(tr("These models help only with English. Other languages work without them."))
        self._add_text(f"{rule} {yours if pace.is_known else unknown}")
        best = recommended(machine, pace.seconds_a_key)
        buttons = {model: self._add_model(model, best, chosen) for model in MODELS}
        self._rows.addStretch()
        area = QScrollArea(widgetResizable=True)
        area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        area.setFrameShape(QFrame.Shape.NoFrame)
        area.setWidget(page)
        close = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        close.setContentsMargins(24, 8, 24, 16)
        close.rejected.connect(self.reject)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(area)
        column.addWidget(close)
        buttons[best].setDefault(True)
        buttons[best].setFocus()
        self.ensurePolished()
        wanted = _SIZE_IN_LINES * buttons[best].fontMetrics().height()
        self.resize(wanted.boundedTo(self.screen().availableSize() * 0.92))

    def _add_model(self, model: str, best: str, chosen: str) -> QPushButton:
        name, description = SIZE_NAMES[model], self._description(model, is_best=model == best)
        self._rows.addSpacing(12)
        self._add_text(tr("{name}: recommended for you", name=name) if model == best else name, "heading")
        self._add_text(description)
        button = QPushButton(_action(model, chosen))
        button.setAccessibleName(f"{name}: {button.text()}")
        button.setAccessibleDescription(description)
        button.clicked.connect(partial(self._take, model))
        self._rows.addWidget(button, alignment=Qt.AlignmentFlag.AlignLeft)
        return button

    def _description(self, model: str, *, is_best: bool) -> str:
        text = tr(
            "Saves about {savings} keys in 100. Uses {memory:,} MB of memory, and needs about {seconds:.2f}"
            " seconds a key on this computer.",
            savings=MODELS[model].savings,
            memory=MODELS[model].memory_mb,
            seconds=seconds_to_answer(model, self._machine),
        )
        if is_best:
            return text
        if not fits_memory(model, self._machine):
            return f"{text} {tr('That would leave too little memory for other programs.')}"
        if not keeps_up(model, self._machine, self._seconds_a_key):
            return f"{text} {tr('At your pace, it would often be too late to help.')}"
        return text

    def _add_text(self, text: str, style: str = "") -> None:
        label = plain_label(text)
        label.setWordWrap(True)
        label.setObjectName(style)
        self._rows.addWidget(label)

    def _take(self, model: str, _checked: bool = False) -> None:
        self.accept()
        self._choose(model)


def _action(model: str, chosen: str) -> str:
    if not is_prepared(model):
        return tr("Download ({size} MB)", size=MODELS[model].download_mb)
    return tr("Keep Using It") if model == chosen else tr("Turn On")
