"""Builds HTML in which every plain string is escaped, so that a corpus can only ever be text."""

from collections.abc import Iterable
from html import escape


class Markup(str):
    """HTML that `tag` made."""


Child = str | Iterable[str]


def tag(element: str, /, *children: Child, **attributes: object) -> Markup:
    """In an attribute's name, `_` stands for `-`, and one at the end is dropped, as in `class_`."""
    written = "".join(
        f' {name.rstrip("_").replace("_", "-")}="{escape(_shortened(value))}"'
        for name, value in attributes.items()
        if value is not None
    )
    if element in ("input", "meta"):
        return Markup(f"<{element}{written}>")
    parts = (part for child in children for part in ([child] if isinstance(child, str) else child))
    inner = "".join(part if isinstance(part, Markup) else escape(part) for part in parts)
    return Markup(f"<{element}{written}>{inner}</{element}>")


def _shortened(value: object) -> str:
    return f"{value:.1f}" if isinstance(value, float) else str(value)


def table(headings: Iterable[str], rows: Iterable[list[str]]) -> Markup:
    """The first cell of a row is its heading."""
    head = tag("thead", tag("tr", (tag("th", heading, scope="col") for heading in headings)))
    body = (
        tag("tr", tag("th", first, scope="row"), (tag("td", cell) for cell in rest)) for first, *rest in rows
    )
    return tag("div", tag("table", head, tag("tbody", body)), class_="scroll")


def figure(caption: str, *content: Child) -> Markup:
    return tag("figure", tag("figcaption", caption), *content)
