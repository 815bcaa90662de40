"""Lays out the report."""

from collections.abc import Sequence

import numpy as np

from lmbuild.evaluation.results import HEADINGS, MODEL_HEADINGS, Result, by_question, verdict
from lmbuild.report.charts import COVERAGES, bars, coverage_curve, histogram, short_number
from lmbuild.report.cloud import word_cloud
from lmbuild.report.markup import Markup, figure, table, tag
from lmbuild.report.profile import Profile, Ranked
from lmbuild.report.style import STYLE

_BARS = 15
_LONG_WORD = 15
_NGRAM_NAMES = ("Words", "2-grams", "3-grams", "4-grams")
_METHOD = (
    "Words are counted without regard to case, before duplicate sentences are removed. Numbers, links and "
    "punctuation are not words, and no n-gram crosses one, or the end of a sentence."
)
_MEASURES = (
    "Savings is the share of characters that a typist need not type, with five chips. Top-1 and top-3 are "
    "how often the next word is offered before its first letter. Perplexity leaves out unknown words, so "
    "it compares only models that know the same ones."
)


def render(title: str, profiles: Sequence[Profile], results: Sequence[Result], sample: float) -> str:
    """The first profile is of the whole corpus."""
    links = [tag("a", each.name, href=f"#source{number}") for number, each in enumerate(profiles)]
    sampled = f" Bytes, lines and characters are of all the text; the rest, of a {sample:g}% sample."
    head = tag(
        "head",
        tag("meta", charset="utf-8"),
        tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        tag(
            "meta",
            http_equiv="Content-Security-Policy",
            content="default-src 'none'; style-src 'unsafe-inline'",
        ),
        tag("title", title),
        tag("style", Markup(STYLE)),
    )
    main = tag(
        "main",
        tag("h1", title),
        tag("p", _summary(profiles[0])),
        tag("nav", links, [tag("a", "Evaluation", href="#evaluation")] if results else []),
        _overview([*profiles[1:], profiles[0]]),
        tag("p", _METHOD + sampled * (sample < 100), class_="quiet"),
        (_source(number, profile) for number, profile in enumerate(profiles)),
        [_evaluation(results)] if results else [],
    )
    return "<!doctype html>\n" + tag("html", head, tag("body", main), lang="en") + "\n"


def _summary(profile: Profile) -> str:
    half, most = map(profile.words_needed, COVERAGES)
    return (
        f"{profile.words:,} words in {profile.sentences:,} sentences. Of the {len(profile.counts):,} "
        f"distinct words, {half:,} make up half of the text and {most:,} make up 90% of it, while "
        f"{np.mean(profile.counts == 1):.0%} occur only once."
    )


def _overview(profiles: Sequence[Profile]) -> Markup:
    def row(profile: Profile) -> list[str]:
        extent = profile.extent
        sizes = (extent.bytes, extent.lines, extent.longest_line, extent.characters, profile.words)
        numbers = (*sizes, len(profile.counts), *map(profile.words_needed, COVERAGES))
        return [profile.name, *(f"{number:,}" for number in numbers)]

    headings = ("Source", "Bytes", "Lines", "Longest line", "Characters", "Words", "Distinct words")
    return table([*headings, *(f"For {share:.0%}" for share in COVERAGES)], map(row, profiles))


def _source(number: int, profile: Profile) -> Markup:
    switch = []
    for kind in ("without", "with"):
        checked = "" if kind == "without" else None
        key = f"{kind}{number}"
        switch.append(
            tag("input", type="radio", name=f"stop{number}", id=key, class_=f"show-{kind}", checked=checked)
        )
        switch.append(tag("label", f"{kind.title()} stop words", for_=key))
    plots = (
        figure("Coverage of the text", coverage_curve(profile)),
        figure("Running words, by length", histogram(_lengths(profile), "Letters", "words")),
        figure("Distinct words, by frequency", histogram(_frequencies(profile), "Times seen, from", "words")),
    )
    return tag(
        "section",
        tag("h2", profile.name),
        [tag("p", _summary(profile))] if number else [],
        switch,
        tag("div", _commonest(profile.top_content), class_="without"),
        tag("div", _commonest(profile.top), class_="with"),
        tag("div", plots, class_="grid plots"),
        id=f"source{number}",
    )


def _commonest(top: list[Ranked]) -> list[Markup]:
    charts = (figure(name, bars(entries[:_BARS])) for name, entries in zip(_NGRAM_NAMES, top, strict=True))
    cloud = [tag("figure", word_cloud(top[0]))] if top[0] else []
    return [*cloud, tag("div", charts, class_="grid ngrams")]


def _lengths(profile: Profile) -> Ranked:
    lengths = np.pad(profile.lengths, (0, _LONG_WORD))
    columns = [(str(length), int(lengths[length])) for length in range(1, _LONG_WORD)]
    return [*columns, (f"{_LONG_WORD}+", int(lengths[_LONG_WORD:].sum()))]


def _frequencies(profile: Profile) -> Ranked:
    lowest = [low for low in (1, 2, 3, 5, 10, 30, 100, 300, 1000, 10_000) if low <= profile.counts[0]]
    tally = np.bincount(np.searchsorted(lowest, profile.counts, side="right") - 1)
    return list(zip(map(short_number, lowest), tally.tolist(), strict=True))


def _evaluation(results: Sequence[Result]) -> Markup:
    parts = [tag("h2", "Evaluation"), tag("p", _MEASURES, class_="quiet")]
    for question, answers in by_question(results):
        parts += [tag(kind, text) for kind, text in (("h3", question), ("p", verdict(answers))) if text]
        means = ([each.model, *each.mean().cells(), *each.cells()] for each in answers)
        parts.append(table(["Model", *HEADINGS, *MODEL_HEADINGS], means))
        if len(answers[0].sources) > 1:
            rows = (
                [f"{source}: {each.model}", *each.sources[source].cells()]
                for source in answers[0].sources
                for each in answers
            )
            detail = table(["Source and model", *HEADINGS], rows)
            parts.append(
                tag("details", tag("summary", "For each source"), detail, open=None if question else "")
            )
    return tag("section", parts, id="evaluation")
