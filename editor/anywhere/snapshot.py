"""What an adapter reports about the field that has the focus."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from enum import Enum, auto

from PySide6.QtCore import QRect

BEFORE = 2000
"""How many characters are read before the caret, at most."""
AFTER = 200


class Obstacle(Enum):
    """Why there can be no chips."""

    NO_FIELD = auto()
    """The focus is on a button, a page or nothing."""
    OWN_WINDOW = auto()
    PASSWORD = auto()
    SECURE_INPUT = auto()
    """On macOS, some program has asked that all keys be kept secret."""
    TERMINAL = auto()
    PASSWORD_MANAGER = auto()
    TURNED_OFF = auto()
    """By the writer, for this program."""
    UNREADABLE = auto()
    """The program does not say what the field is, or does not answer."""
    NEEDS_RESTART = auto()
    """A browser that started before accessibility was on."""
    ELEVATED = auto()
    """The program runs as an administrator."""
    NO_PERMISSION = auto()
    NO_ACCESSIBILITY = auto()
    """The system's accessibility service is missing."""
    INPUT_METHOD = auto()
    """On Wayland, the writer's own input method holds the place that Foreword needs."""
    OWN_RESTART = auto()
    """On Wayland, Foreword has to start through XWayland."""
    UNSUPPORTED_DESKTOP = auto()


@dataclass(frozen=True)
class Snapshot:
    """With an obstacle, it holds no text. Line ends are "\\n"."""

    obstacle: Obstacle | None = None
    program: str = ""
    """The name of its executable or bundle, with no folder or extension, such as "firefox"."""
    window: Hashable = None
    """What `Adapter.activate` takes."""
    field_id: Hashable = None
    """Equal for as long as the same field has the focus."""
    before: str = field(default="", repr=False)
    after: str = field(default="", repr=False)
    has_selection: bool = False
    multiline: bool = False
    """Whether Shift+Enter starts a new line there. If not, line ends are typed as spaces."""
    caret: QRect | None = field(default=None, compare=False)
    """In Qt's screen coordinates (see `screens.from_pixels`). None if it is unknown or doubtful."""
