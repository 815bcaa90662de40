"""Every access mode. They are loaded together, once any of them is turned on."""

from editor.assist.access.announcer import Announcer
from editor.assist.access.keyboard.docking import KeyboardDock
from editor.assist.access.pointing.dwell import Dwell
from editor.assist.access.pointing.scanner import Scanner
from editor.assist.access.speech.speaker import Speaker
from editor.assist.access.windows import OwnDialogs

MODES = (Speaker, KeyboardDock, Dwell, Scanner, OwnDialogs, Announcer)
