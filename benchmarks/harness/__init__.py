"""What every benchmark shares: its inputs, its processes and its rows."""

from benchmarks.harness.inputs import Inputs
from benchmarks.harness.processes import in_turns, measure, measure_all, time_command, timed
from benchmarks.harness.results import Missing, Outcome, Result, Row, Target, made, scaled

__all__ = [
    "Inputs",
    "Missing",
    "Outcome",
    "Result",
    "Row",
    "Target",
    "in_turns",
    "made",
    "measure",
    "measure_all",
    "scaled",
    "time_command",
    "timed",
]
