"""What every benchmark shares: its inputs, its processes and its rows."""

from benchmarks.harness.inputs import Inputs
from benchmarks.harness.processes import in_turns, measure, measure_all, time_command
from benchmarks.harness.results import Missing, Result, Row, Target

__all__ = [
    "Inputs",
    "Missing",
    "Result",
    "Row",
    "Target",
    "in_turns",
    "measure",
    "measure_all",
    "time_command",
]
