"""Follows the writer into menus and dialogs, so that no mode ends at the text."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from editor.assist.access.modes import Access, Mode
from editor.assist.access.options import POINTER_MODES


class OwnDialogs(Mode):
    """The system's file and print dialogs are out of our reach, so Qt's and our own are used."""

    switched_by = POINTER_MODES

    def __init__(self, access: Access) -> None:
        super().__init__(access)
        QApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs, True)

    def stop(self) -> None:
        QApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs, False)
