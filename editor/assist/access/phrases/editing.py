"""The dialog in which one category of phrases is made, changed or deleted."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QLineEdit, QPlainTextEdit, QWidget

from editor.assist.access.phrases.bank import Category
from editor.files.limits import FileError
from editor.widgets.plain import plain_label
from editor.widgets.questions import confirm
from predictor.translation import tr

_LONGEST_NAME = 40


class CategoryEditor(QDialog):
    def __init__(self, parent: QWidget, category: Category, keep: Callable[[Category | None], None]) -> None:
        """`keep` stores the result, which is None to delete it. If that fails, the dialog stays open."""
        super().__init__(parent)
        self.setWindowTitle(tr("Edit Phrases"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._before, self._keep = category, keep
        self.name = QLineEdit(category.name, maxLength=_LONGEST_NAME)
        self.name.setObjectName("field")
        self.name.setAccessibleName(tr("Category"))
        self.phrases = QPlainTextEdit(tabChangesFocus=True)
        self.phrases.setAccessibleName(tr("Phrases, one to a line"))
        self.phrases.setPlainText("".join(f"{phrase}\n" for phrase in category.phrases))
        self.phrases.moveCursor(self.phrases.textCursor().MoveOperation.End)
        self.problem = plain_label()
        self.problem.setWordWrap(True)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        save = buttons.addButton(tr("&Save"), QDialogButtonBox.ButtonRole.AcceptRole)
        if category.name:
            delete = buttons.addButton(tr("&Delete Category…"), QDialogButtonBox.ButtonRole.ResetRole)
            delete.setAutoDefault(False)
            delete.clicked.connect(self._delete)
        buttons.accepted.connect(self._save)
        buttons.rejected.connect(self.reject)
        form = QFormLayout(self)
        form.setSpacing(12)
        form.setContentsMargins(24, 20, 24, 16)
        form.addRow(tr("&Category"), self.name)
        for row in (plain_label(self.phrases.accessibleName()), self.phrases, self.problem, buttons):
            form.addRow(row)
        save.setDefault(True)
        self.resize(520, 460)
        (self.phrases if category.name else self.name).setFocus()

    def reject(self) -> None:
        question, detail = tr("These phrases are not saved."), tr("Cancel goes back to them.")
        if self._draft() == self._before or confirm(self, question, detail, danger=tr("Discard")):
            super().reject()

    def _draft(self) -> Category:
        lines = map(str.strip, self.phrases.document().toRawText().splitlines())
        return Category(self.name.text().strip(), list(filter(None, lines)))

    def _save(self) -> None:
        if self._draft().name:
            self._finish(self._draft())
        else:
            self.problem.setText(tr("Give the category a name."))
            self.name.setFocus()

    def _delete(self) -> None:
        if confirm(self, tr("Delete “{name}” and its phrases?", name=self._before.name), danger=tr("Delete")):
            self._finish(None)

    def _finish(self, category: Category | None) -> None:
        try:
            self._keep(category)
        except FileError as error:
            self.problem.setText(tr("The phrases were not saved. {reason}", reason=error))
        else:
            self.accept()
