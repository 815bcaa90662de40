"""How fast the writer writes, and so how long the chips may wait for the neural model."""

import time
from collections import deque
from statistics import median

from editor.settings.store import Setting, Settings

PACE = Setting("typing/pace", 0, range(10_001))
"""The usual milliseconds between two keys, or 0 until that is known. Nothing else about them is kept."""

_BRISK = 0.25
# Shorter gaps come from a key that is held down, and longer ones are breaks.
_SHORTEST_GAP, _LONGEST_GAP = 0.06, 10.0
_FEWEST_GAPS, _MOST_GAPS = 8, 40
# Chips are due 50 ms after a brisk writer's key, and handling the key and painting take up to 14 of those.
_SHORTEST_WAIT, _LONGEST_WAIT = 0.035, 0.6


def wait_for_chips(seconds_a_key: float) -> float:
    """Half of the time that a writer takes beyond a brisk one's. The rest is for reading the chips.

    >>> wait_for_chips(0.2), round(wait_for_chips(1.0), 2), wait_for_chips(5.0)
    (0.035, 0.41, 0.6)
    """
    return min(_SHORTEST_WAIT + max(0.0, seconds_a_key - _BRISK) / 2, _LONGEST_WAIT)


class Pace:
    """The time between the writer's last few keys. Taking a chip counts as a key."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._gaps: deque[float] = deque(maxlen=_MOST_GAPS)
        self._last_key = 0.0
        self.choosing = 0.0
        """The seconds that the access mode takes over any choice, such as the dwell time."""

    @property
    def seconds_a_key(self) -> float:
        usual = median(self._gaps) if len(self._gaps) >= _FEWEST_GAPS else self._settings[PACE] / 1000
        return max(usual or _BRISK, self.choosing)

    @property
    def shortest_gap(self) -> float:
        """Even a slow writer may type some pairs of keys quickly, such as a full stop and its space."""
        return min(self._gaps) if len(self._gaps) >= _FEWEST_GAPS else self.seconds_a_key

    @property
    def is_known(self) -> bool:
        return len(self._gaps) >= _FEWEST_GAPS or bool(self._settings[PACE] or self.choosing)

    @property
    def wait(self) -> float:
        return wait_for_chips(self.seconds_a_key)

    def note_key(self, now: float | None = None) -> None:
        now = now or time.monotonic()
        if _SHORTEST_GAP < now - self._last_key < _LONGEST_GAP:
            self._gaps.append(now - self._last_key)
        self._last_key = now

    def keep(self) -> None:
        """For the next start."""
        if len(self._gaps) >= _FEWEST_GAPS:
            self._settings[PACE] = round(1000 * median(self._gaps))
