"""A document's named styles: what they make text look like, and which of them are headings."""

import re
from collections.abc import Iterator
from functools import cache

from editor.files.formatted import Style
from editor.files.word.markup import Element, add, attribute, child, is_on, number, value
from editor.files.word.package import Package

HEADING_LEVELS = (1, 2, 3)
_HALF_POINTS = {1: 36, 2: 30, 3: 26}
_BODY_OUTLINE_LEVEL = 9


class Styles:
    def __init__(self, package: Package) -> None:
        self._package = package
        part = package.related(package.main).get("styles")
        root = package.tree(part) if part else None
        found = [] if root is None else root.findall("{*}style")
        self._by_id = {attribute(style, "styleId"): style for style in found}
        self._defaults = child(root, "docDefaults", "rPrDefault", "rPr")
        usual = (
            key
            for key, style in self._by_id.items()
            if attribute(style, "type") == "paragraph" and attribute(style, "default") in ("1", "true", "on")
        )
        self._usual = next(usual, "")
        self.inherited = cache(self._inherited)

    def name(self, style_id: str) -> str:
        """Built-in styles have English names, though their ids are in the language of Word."""
        return value(self._by_id.get(style_id), "name").lower()

    def paragraph_property(self, properties: Element | None, *path: str) -> Element | None:
        own = child(properties, *path)
        return self.inherited(self._known(value(properties, "pStyle")), "pPr", *path) if own is None else own

    def heading(self, properties: Element | None) -> int:
        if named := re.fullmatch(r"heading ([1-9])", self.name(value(properties, "pStyle"))):
            return int(named[1])
        level = number(attribute(self.paragraph_property(properties, "outlineLvl")), _BODY_OUTLINE_LEVEL)
        return level + 1 if level < _BODY_OUTLINE_LEVEL else 0

    def is_on(self, switch: str, properties: Element | None, paragraph_style: str) -> bool:
        """For a run with these properties."""
        if (own := child(properties, switch)) is not None:
            return is_on(own)
        of_run = self.inherited(value(properties, "rStyle"), "rPr", switch)
        of_paragraph = self.inherited(self._known(paragraph_style), "rPr", switch)
        if of_run is None and of_paragraph is None:
            return is_on(child(self._defaults, switch))
        if switch == "u":
            return is_on(of_paragraph if of_run is None else of_run)
        return is_on(of_run) != is_on(of_paragraph)  # In Word, an italic style within another is upright.

    def look(self, properties: Element | None, paragraph_style: str) -> Style:
        b, i, u, strike, double = (
            self.is_on(switch, properties, paragraph_style) for switch in ("b", "i", "u", "strike", "dstrike")
        )
        script = value(properties, "vertAlign") or attribute(
            self.inherited(value(properties, "rStyle"), "rPr", "vertAlign")
        )
        return Style(b, i, u, strike or double, {"superscript": 1, "subscript": -1}.get(script, 0))

    def heading_looks(self) -> dict[int, Style]:
        """By level, with 0 for body text."""
        looks = {0: self.look(None, "")}
        for level in HEADING_LEVELS:
            found = self._named(f"heading {level}")
            looks[level] = self.look(None, found) if found else looks[0]._replace(bold=True)
        return looks

    def heading_style(self, level: int) -> str:
        """Adds it, if the document lacks it."""
        if found := self._named(f"heading {level}"):
            return found
        style_id = f"Heading{level}"
        while style_id in self._by_id:
            style_id += "a"
        style = add(self._package.editing_related("styles"), "style", type="paragraph", styleId=style_id)
        add(style, "name", val=f"heading {level}")
        if self._usual:
            add(style, "basedOn", val=self._usual)
            add(style, "next", val=self._usual)
        add(style, "qFormat")
        paragraph, run = add(style, "pPr"), add(style, "rPr")
        add(paragraph, "keepNext")
        add(paragraph, "spacing", before=240, after=80)
        add(paragraph, "outlineLvl", val=level - 1)
        add(run, "b")
        add(run, "bCs")
        for size in ("sz", "szCs"):
            add(run, size, val=_HALF_POINTS.get(level, 24))
        self._by_id[style_id] = style
        self.inherited.cache_clear()
        return style_id

    def _named(self, name: str) -> str:
        return next((style_id for style_id in self._by_id if self.name(style_id) == name), "")

    def _known(self, paragraph_style: str) -> str:
        return paragraph_style if paragraph_style in self._by_id else self._usual

    def _inherited(self, style_id: str, *path: str) -> Element | None:
        found = (child(style, *path) for style in self._ancestry(style_id))
        return next((element for element in found if element is not None), None)

    def _ancestry(self, style_id: str) -> Iterator[Element]:
        seen = set()
        while style_id in self._by_id and style_id not in seen:
            seen.add(style_id)
            yield self._by_id[style_id]
            style_id = value(self._by_id[style_id], "basedOn")
