"""The assistant's view of the program that it works in."""

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QApplication, QMenu, QMenuBar, QWidget

from editor.assist.languages import ParagraphLanguages
from editor.assist.model_loader import ModelLoader
from editor.assist.text.target import TextTarget
from editor.background.worker import Workers
from editor.settings.store import Settings
from editor.widgets.notices import Notices
from predictor.translation import tr


class Host(QObject):
    """Gives the features the current target, and places for their messages and commands.

    The program shows `notices` and `menu_bar`, says which targets there are, and answers the requests.
    """

    target_opened = Signal(TextTarget)
    target_switched = Signal(TextTarget)
    target_closed = Signal(TextTarget)
    activated = Signal()
    """The writer has come back from another program."""
    erased = Signal(QWidget)
    """The writer has chosen Erase Everything in that window. What else keeps their words should follow."""

    # Requests to the program.
    told = Signal(str)
    """Confirm an action, for a few seconds."""
    commanded = Signal(object)
    """Carry out a `Command`, such as Save."""
    dock_requested = Signal(QWidget, float)
    """Show a keyboard, with that share of the height. A share of 0 removes it."""
    edit_commands_requested = Signal(QMenu)
    """Add commands such as Copy to a context menu."""

    # Requests to the speech mode, which are dropped while it is off.
    say_requested = Signal(str)
    hint_requested = Signal(str)
    """Say it only if chips are spoken."""

    def __init__(self, settings: Settings, loader: ModelLoader, workers: Workers, window: QWidget) -> None:
        """`window` is the parent of dialogs and menus. It need not hold any target."""
        super().__init__(window)
        self.settings, self.loader, self.workers, self.window = settings, loader, workers, window
        self.target = TextTarget()
        self.languages = ParagraphLanguages(settings, loader, self)
        self.target_opened.connect(self.languages.watch)
        self.target_switched.connect(self.languages.switch_to)
        self.activated.connect(self.languages.follow_soon)
        self.notices = Notices(window)
        self.menu_bar = QMenuBar(window)
        self.learning_menu = QMenu(tr("&Spelling"), window)
        self.model_menu = QMenu(tr("&Language"), window)
        self.speech_menu = QMenu(tr("S&peech"), window)
        for menu in (self.learning_menu, self.model_menu, self.speech_menu):
            self.menu_bar.addMenu(menu)
        settings.changed.connect(self.notices.withdraw)  # An offer ends when its setting changes.

    def owns(self, widget: QWidget) -> bool:
        """False for the windows of another host in this process, which has access modes of its own."""
        while parent := widget.parentWidget():
            widget = parent
        return widget.findChild(Host, options=Qt.FindChildOption.FindDirectChildrenOnly) in (self, None)

    def front_window(self) -> QWidget | None:
        """The menu, dialog or window that a key would go to."""
        app = QApplication
        front = app.activePopupWidget() or app.activeModalWidget() or app.activeWindow()
        return front if front and self.owns(front) else None

    def open(self, target: TextTarget) -> None:
        self.target_opened.emit(target)

    def switch_to(self, target: TextTarget) -> None:
        """Makes an open target the one that is written in."""
        self.target = target
        self.target_switched.emit(target)

    def close(self, target: TextTarget) -> None:
        """Call it while the text can still be read: what `typed` holds by then is learnt."""
        if target is self.target:
            self.switch_to(TextTarget())
        self.target_closed.emit(target)
