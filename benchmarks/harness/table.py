"""Sets rows out as a Markdown table, a line at a time, so that a long run shows what it has."""

from collections.abc import Iterable
from math import floor, inf, log10

from benchmarks.harness.results import LONGEST_STALL, Missing, Outcome, Result, Row

_COLUMNS = {
    "Feature": 28,
    "Interface": 16,
    "Input": 18,
    "Time": 9,
    "Memory": 8,
    "Stall": 7,
    "Beside": 44,
    "Ratio": 5,
    "Target": 20,
    "Note": 4,
}


def heading() -> str:
    return f"{_line(_COLUMNS)}\n{_line('-' * width for width in _COLUMNS.values())}"


def line(row: Row) -> str:
    ours = row.ours if isinstance(row.ours, Result) else None
    theirs = row.theirs if isinstance(row.theirs, Result) else None
    beside = row.baseline
    if row.theirs:
        beside += f": {_value(row.theirs)}"
    if theirs and theirs.megabytes:
        beside += f", {_memory(theirs.megabytes)}"
    notes = (
        outcome.note if isinstance(outcome, Result) else outcome.reason
        for outcome in (row.ours, row.theirs)
        if outcome
    )
    return _line(
        (
            row.feature,
            row.interface,
            row.size,
            _value(row.ours),
            _memory(ours.megabytes) if ours and ours.megabytes else "",
            _amount(ours.stall, "s") if ours and ours.stall is not None else "",
            beside,
            _rounded(ours.value / theirs.value) if ours and theirs and theirs.value else "",
            _target(row),
            "; ".join(dict.fromkeys(filter(None, notes))),
        )
    )


def _line(cells: Iterable[str]) -> str:
    padded = (
        cell.replace("|", r"\|").ljust(width) for cell, width in zip(cells, _COLUMNS.values(), strict=True)
    )
    return f"| {' | '.join(padded)} |"


def _target(row: Row) -> str:
    target, ours = row.target, row.ours if isinstance(row.ours, Result) else Result(0)
    limits = [
        _amount(target.value, ours.unit) if target.value < inf else "",
        f"{target.ratio:g}x" if target.ratio < inf else "",
        f"+{_amount(target.excess, ours.unit)}" if target.excess < inf else "",
        _memory(target.megabytes) if target.megabytes < inf else "",
        f"stall {_amount(LONGEST_STALL, 's')}" if ours.stall is not None else "",
    ]
    verdict = {True: "MISSED", False: "met", None: "not judged"}[row.misses()]
    return f"{', '.join(filter(None, limits))}: {verdict}" if any(limits) else ""


def _value(outcome: Outcome) -> str:
    if isinstance(outcome, Missing):
        return "FAILED" if outcome.failed else "not run"
    return _amount(outcome.value, outcome.unit)


def _amount(value: float, unit: str) -> str:
    if unit == "s" and abs(value) < 1:
        value, unit = 1000 * value, "ms"
    return f"{_rounded(value)} {unit}".strip()


def _rounded(value: float) -> str:
    """Three significant figures, or the whole number."""
    if value == int(value):
        return f"{value:,.0f}"
    return f"{value:,.{max(0, 2 - floor(log10(abs(value))))}f}".rstrip(".")


def _memory(megabytes: float) -> str:
    return f"{megabytes:,.0f} MB"
