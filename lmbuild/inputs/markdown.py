"""Leaves out the parts of a Markdown file that are not prose."""

import re
from collections.abc import Iterable, Iterator

# YAML or TOML. Without a first key, the lines are a rule and ordinary text.
_FRONT_MATTER = re.compile(
    r"""\A\s*+(---|\+\+\+)[ \t]*\n
    (?:[ \t]*(?:\#.*)?\n)*+ ["']?[\w-]+["']?[ \t]*[:=].*\n
    (?:.*\n){0,1000}? (?:\1|\.\.\.)[ \t]*\n""",
    re.VERBOSE,
)
_FENCE = re.compile(r" {0,3}(```+|~~~+)[^`]*")
_HTML_START = re.compile(r" {0,3}<(script\b|style\b|!--)", re.IGNORECASE)


def without_code(blocks: Iterable[str]) -> Iterator[str]:
    """Front matter, fenced code, and blocks of script, style or comment."""
    fence = html_end = ""
    for number, block in enumerate(blocks):
        kept = []
        for line in (block if number else _FRONT_MATTER.sub("", block)).split("\n")[:-1]:
            if not fence and not html_end and (start := _HTML_START.match(line)):
                html_end = "-->" if start[1] == "!--" else f"</{start[1]}>"
            if html_end:
                end = re.search(html_end, line, re.IGNORECASE)
                line, html_end = (line[end.end() :], "") if end else ("", html_end)
            found = _FENCE.fullmatch(line)
            if found and found[1].startswith(fence):
                fence = "" if fence else found[1]
            kept.append("\n" if found or fence else line + "\n")
        yield "".join(kept)
