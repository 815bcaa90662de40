"""What a benchmark reports."""

from dataclasses import dataclass
from math import inf
from pathlib import Path

LONGEST_STALL = 0.05
"""No row may hold the UI thread for longer."""


@dataclass(frozen=True)
class Result:
    value: float
    unit: str = "s"
    """Seconds, unless something is counted."""
    megabytes: float | None = None
    """Peak resident memory, summed over the measured process and its children."""
    stall: float | None = None
    """The longest that the UI thread was held, in seconds."""
    note: str = ""


@dataclass(frozen=True)
class Missing:
    """Stands for an input, peer or result that is not there. Measuring with one gives it back."""

    reason: str
    failed: bool = False


Outcome = Result | Missing


def scaled(outcome: Outcome, factor: float) -> Outcome:
    """The time that a peer would take at the same pace, where it is too slow to be given the whole input."""
    return outcome if isinstance(outcome, Missing) or factor == 1 else Result(outcome.value * factor)


def made(outcome: Outcome, path: Path) -> Path | Missing:
    """The file that a command wrote, if it ran."""
    return outcome if isinstance(outcome, Missing) else path


@dataclass(frozen=True)
class Target:
    """The most that a row may take."""

    value: float = inf
    ratio: float = inf
    """Times the baseline."""
    excess: float = inf
    """More than the baseline."""
    megabytes: float = inf


@dataclass(frozen=True)
class Row:
    feature: str
    interface: str
    size: str
    ours: Outcome
    baseline: str = ""
    theirs: Outcome | None = None
    target: Target = Target()

    def misses(self) -> bool | None:
        """Whether it misses a target, or None if that needs a result which is missing."""
        ours, theirs, target = self.ours, self.theirs, self.target
        if isinstance(ours, Missing):
            return None
        if (
            ours.value > target.value
            or (ours.megabytes or 0) > target.megabytes
            or (ours.stall or 0) > LONGEST_STALL
        ):
            return True
        if isinstance(theirs, Result):
            return ours.value > target.ratio * theirs.value or ours.value > theirs.value + target.excess
        return False if target.ratio == target.excess == inf else None
