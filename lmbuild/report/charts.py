"""Bar charts, histograms and coverage curves."""

import math
from collections.abc import Sequence

import numpy as np

from lmbuild.report.markup import Markup, tag
from lmbuild.report.profile import Profile, Ranked

_WIDTH, _HEIGHT = 480, 250
_LEFT, _RIGHT, _TOP, _BOTTOM = 44, 466, 14, 208
COVERAGES = (0.5, 0.9)


def short_number(value: float) -> str:
    for size, letter in ((1e9, "G"), (1e6, "M"), (1e3, "k")):
        if value >= size:
            return f"{value / size:.3g}{letter}"
    return f"{value:g}"


def bars(entries: Ranked) -> Markup:
    """Plain HTML, so that the words can be found, copied and read aloud."""
    if not entries:
        return tag("p", "None.", class_="quiet")
    rows = (
        tag("li", tag("bdi", text), tag("span", f"{count:,}"), style=f"--share:{count / entries[0][1]:.1%}")
        for text, count in entries
    )
    return tag("ol", rows, class_="bars")


def histogram(columns: Ranked, x_title: str, unit: str) -> Markup:
    highest = max(count for _, count in columns)
    rough = max(highest / 4, 1)
    step = min(
        n * 10 ** int(math.log10(rough)) for n in (1, 2, 5, 10) if n * 10 ** int(math.log10(rough)) >= rough
    )
    top = step * math.ceil(highest / step)
    width = (_RIGHT - _LEFT) / len(columns)
    marks = []
    for number, (label, count) in enumerate(columns):
        left, y = _LEFT + number * width, _y(count / top)
        title = tag("title", f"{label}: {count:,} {unit}")
        marks.append(
            tag("rect", title, x=left + 0.1 * width, y=y, width=0.8 * width, height=_BOTTOM - y, rx=2)
        )
        marks.append(_x_label(label, left + width / 2))
    grid = [(value / top, short_number(value)) for value in range(0, top + 1, step)]
    return _plot(marks, grid, x_title, "; ".join(f"{label}: {count:,}" for label, count in columns))


def coverage_curve(profile: Profile) -> Markup:
    covered = np.cumsum(profile.counts) / profile.words
    decades = max(math.log10(len(covered)), 1)

    def x(rank: int) -> float:
        return _LEFT + (_RIGHT - _LEFT) * math.log10(rank) / decades

    ranks = np.unique(np.geomspace(1, len(covered), 160).round().astype(int)).tolist()
    points = " ".join(f"{x(rank):.1f},{_y(covered[rank - 1]):.1f}" for rank in ranks)
    marks = [tag("polyline", points=points)]
    marks += (_x_label(short_number(10**power), x(10**power)) for power in range(int(decades) + 1))
    needs = []
    for share in COVERAGES:
        rank = profile.words_needed(share)
        needs.append(f"{rank:,} for {share:.0%}")
        left, y = x(rank), _y(covered[rank - 1])
        side, offset = ("end", -9) if left > _WIDTH / 3 else ("start", 9)
        marks.append(tag("circle", cx=left, cy=y, r=4))
        marks.append(tag("text", needs[-1], x=left + offset, y=y - 4, text_anchor=side, class_="strong"))
    grid = [(share / 4, f"{share / 4:.0%}") for share in range(5)]
    return _plot(marks, grid, "Distinct words, commonest first", "Words needed: " + ", ".join(needs))


def _y(share: float) -> float:
    return float(_BOTTOM - (_BOTTOM - _TOP) * share)


def _x_label(text: str, x: float) -> Markup:
    return tag("text", text, x=x, y=_BOTTOM + 16, text_anchor="middle")


def _plot(marks: Sequence[Markup], grid: Sequence[tuple[float, str]], x_title: str, summary: str) -> Markup:
    lines = (tag("line", x1=_LEFT, x2=_RIGHT, y1=_y(share), y2=_y(share)) for share, _ in grid)
    labels = (tag("text", label, x=_LEFT - 6, y=_y(share) + 4, text_anchor="end") for share, label in grid)
    title = tag("text", x_title, x=(_LEFT + _RIGHT) / 2, y=_HEIGHT - 6, text_anchor="middle")
    box = f"0 0 {_WIDTH} {_HEIGHT}"
    return tag("svg", lines, labels, marks, title, viewBox=box, class_="plot", role="img", aria_label=summary)
