"""Asks for the texts, language and name of a new model."""

from itertools import count

import regex
from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFileDialog,
    QFormLayout,
    QHBoxLayout,
    QLineEdit,
    QListWidget,
    QWidget,
)

from editor.widgets.choosers import choose_texts
from editor.widgets.plain import button, plain_label
from predictor.model.catalog import installed_models
from predictor.paths import RESOURCES
from predictor.text.language import Language
from predictor.translation import tr

_INTRODUCTION = tr(
    "The new model knows only these texts, so it needs a lot of them. "
    "To add your own style to the present model, use Spelling > Learn from Files instead."
)
# It is also a folder's name, on any system.
_NAME = regex.compile(r"(?!(?i:con|prn|aux|nul|com\d|lpt\d)$)\w[\w '’(),&+-]{0,59}")


class BuildDialog(QDialog):
    def __init__(self, parent: QWidget, language: Language) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Build a Model"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._taken = {name.casefold() for name in installed_models()}
        self._texts = QListWidget()
        self._texts.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self._texts.setAccessibleName(tr("Texts"))
        self._texts.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        row = QHBoxLayout()
        button(row, tr("Add &Files…"), lambda: self._add(choose_texts(self, tr("Texts to Build From"))))
        button(
            row,
            tr("Add a F&older…"),
            lambda: self._add([QFileDialog.getExistingDirectory(self, tr("Texts"))]),
        )
        self._remove = button(row, tr("&Remove"), self._remove_current)
        row.addStretch()
        names = (
            tr("My model") if number == 1 else tr("My model {number}", number=number) for number in count(1)
        )
        self.name_field = QLineEdit(next(name for name in names if name.casefold() not in self._taken))
        self.name_field.setObjectName("field")
        self._language = QComboBox()
        shipped = (Language.named(path.stem) for path in sorted((RESOURCES / "languages").glob("*.toml")))
        present = [] if language.code == "und" else [language]
        for code, name in {each.code: each.name for each in (*present, *shipped)}.items():
            self._language.addItem(name, code)
        self._language.addItem(tr("Another language"), "und")
        self.problem, introduction = plain_label(), plain_label(_INTRODUCTION)
        introduction.setWordWrap(True)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        self._build = buttons.addButton(tr("&Build"), QDialogButtonBox.ButtonRole.AcceptRole)
        self._build.setDefault(True)

        form = QFormLayout(self)
        form.setContentsMargins(24, 20, 24, 16)
        form.setSpacing(12)
        form.addRow(introduction)
        form.addRow(self._texts)
        form.addRow(row)
        form.addRow(tr("&Language"), self._language)
        form.addRow(tr("&Name"), self.name_field)
        form.addRow(self.problem)
        form.addRow(buttons)
        self.resize(560, 460)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.name_field.textChanged.connect(self._check)
        self._texts.currentRowChanged.connect(self._check)
        self._check()

    def paths(self) -> list[str]:
        return [self._texts.item(row).text() for row in range(self._texts.count())]

    def name(self) -> str:
        return self.name_field.text().strip()

    def language(self) -> str:
        return str(self._language.currentData())

    def _add(self, paths: list[str]) -> None:
        listed = {"", *self.paths()}
        self._texts.addItems([path for path in paths if path not in listed])
        self._check()

    def _remove_current(self) -> None:
        self._texts.takeItem(self._texts.currentRow())
        self._check()

    def _check(self) -> None:
        problem = ""
        if not _NAME.fullmatch(self.name()):
            problem = tr("Give it a name of up to 60 letters, digits and spaces.")
        elif self.name().casefold() in self._taken:
            problem = tr("There is already a model of that name.")
        self.problem.setText(problem)
        self._remove.setEnabled(self._texts.currentRow() >= 0)
        self._build.setEnabled(not problem and self._texts.count() > 0)
