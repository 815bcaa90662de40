"""Scores, as a table and as JSON."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, fields
from itertools import groupby
from pathlib import Path
from statistics import fmean, geometric_mean

from lmbuild.errors import BuildError
from predictor.malformed import MALFORMED, require

_FORMAT, _VERSION = "foreword-evaluation", 1
HEADINGS = ("Words", "Perplexity", "Unknown %", "Top-1 %", "Top-3 %", "Savings %", "Median ms", "p99 ms")
MODEL_HEADINGS = ("MB", "Load s", "Build s")
MEAN = "(mean)"


@dataclass(frozen=True)
class Scores:
    """One model's figures on one text."""

    words: int
    perplexity: float | None
    """None where the model's scores are not probabilities of the text."""
    unknown: float
    top1: float
    top3: float
    savings: float
    median_ms: float
    p99_ms: float

    def cells(self) -> list[str]:
        shares = (f"{share:.1f}" for share in (self.unknown, self.top1, self.top3, self.savings))
        perplexity = "–" if self.perplexity is None else f"{self.perplexity:,.1f}"
        return [f"{self.words:,}", perplexity, *shares, f"{self.median_ms:.2f}", f"{self.p99_ms:.2f}"]


@dataclass(frozen=True)
class Result:
    """One model's figures on every text."""

    model: str
    bytes: int
    load_seconds: float
    sources: dict[str, Scores]
    question: str = ""
    """In a study, what this model is one answer to."""
    build_seconds: float | None = None

    def mean(self) -> Scores:
        """Every source counts the same."""
        columns = {
            field.name: [vars(each)[field.name] for each in self.sources.values()] for field in fields(Scores)
        }
        words, perplexities = sum(columns.pop("words")), columns.pop("perplexity")
        perplexity = None if None in perplexities else geometric_mean(perplexities)
        return Scores(words, perplexity, **{name: fmean(values) for name, values in columns.items()})

    def cells(self) -> list[str]:
        built = "–" if self.build_seconds is None else f"{self.build_seconds:.1f}"
        return [f"{self.bytes / 1e6:.1f}", f"{self.load_seconds:.2f}", built]


def by_question(results: Sequence[Result]) -> list[tuple[str, list[Result]]]:
    return [(question, list(group)) for question, group in groupby(results, lambda result: result.question)]


def verdict(results: Sequence[Result]) -> str:
    best, *others = sorted(results, key=lambda result: -result.mean().savings)
    if not others:
        return ""
    lead = best.mean().savings - others[0].mean().savings
    if lead < 0.05:
        return f"Most keys saved: {best.model}, level with {others[0].model}."
    return f"Most keys saved: {best.model}, {lead:.1f} points ahead of {others[0].model}."


def as_table(results: Sequence[Result]) -> str:
    tables = []
    for question, answers in by_question(results):
        rows = [["Source", "Model", *HEADINGS, *MODEL_HEADINGS]]
        for source in answers[0].sources:
            rows += [[source, each.model, *each.sources[source].cells(), *each.cells()] for each in answers]
        if len(answers[0].sources) > 1:
            rows += [[MEAN, each.model, *each.mean().cells(), *each.cells()] for each in answers]
        # Only a study knows how long its models took to build.
        rows = rows if question else [row[:-1] for row in rows]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines = (
            "  ".join(cell.rjust(widths[n]) if n > 1 else cell.ljust(widths[n]) for n, cell in enumerate(row))
            for row in rows
        )
        tables.append("\n".join(filter(None, [question, *lines, verdict(answers)])))
    return "\n\n".join(tables)


def as_json(results: Sequence[Result]) -> str:
    records = [{**asdict(result), "mean": asdict(result.mean())} for result in results]
    return json.dumps({"format": _FORMAT, "version": _VERSION, "results": records}, indent=2)


def read_results(path: Path) -> list[Result]:
    try:
        saved = json.loads(path.read_bytes())
        require(saved["format"] == _FORMAT)
        if saved["version"] > _VERSION:
            raise BuildError(f"{path} was written by a newer Foreword. Upgrade to use it.")
        results = [
            Result(
                str(record["model"]),
                record["bytes"],
                record["load_seconds"],
                {source: Scores(**scores) for source, scores in record["sources"].items()},
                str(record["question"]),
                record["build_seconds"],
            )
            for record in saved["results"]
        ]
        as_table(results)  # Fails on any value that is missing or of the wrong kind.
    except MALFORMED as error:
        raise BuildError(f"{path} is not the JSON that `lmbuild evaluate --out` saves.") from error
    return results
