"""The settings for other programs. The editor imports this at start, so it stays light."""

from editor.settings.store import Setting

ANYWHERE = Setting("anywhere/on", False)
LEARN_ANYWHERE = Setting("anywhere/learn", False)
TURNED_OFF: Setting[list[str]] = Setting("anywhere/turned_off", [])
"""The names of the programs that are left alone."""
BAR_PLACE: Setting[list[int]] = Setting("anywhere/bar_place", [])
"""The corner that the bar was dragged to. Empty while it follows the caret."""
