"""The definitions of a document's lists."""

from editor.files.formatted import DEEPEST_LEVEL
from editor.files.list_labels import ListLevel, usual_level
from editor.files.word.markup import Element, add, attribute, child, name, number, value
from editor.files.word.package import Package

_INDENT, _HANGING = 720, 360
"""In twentieths of a point."""
_LONGEST_PATTERN = 100


def read_lists(package: Package) -> dict[tuple[int, int], ListLevel]:
    if not (part := package.related(package.main).get("numbering")):
        return {}
    root, lists = package.tree(part), {}
    abstracts = {attribute(one, "abstractNumId"): one for one in root.iterchildren("{*}abstractNum")}
    by_style = {value(one, "styleLink"): one for one in abstracts.values() if value(one, "styleLink")}
    for definition in root.iterchildren("{*}num"):
        abstract = abstracts.get(value(definition, "abstractNumId"))
        if (abstract := by_style.get(value(abstract, "numStyleLink"), abstract)) is None:
            continue
        overrides = _by_level(definition, "lvlOverride")
        for depth, level in _by_level(abstract, "lvl").items():
            if (own := child(overrides.get(depth), "lvl")) is not None:
                level = own
            restart = value(overrides.get(depth), "startOverride")
            lists[number(attribute(definition, "numId")), depth] = ListLevel(
                value(level, "numFmt") or "decimal",
                value(level, "lvlText")[:_LONGEST_PATTERN],
                number(restart or value(level, "start")),
                number(attribute(abstract, "abstractNumId")),
                bool(restart),
            )
    return lists


def add_list(package: Package, marker: str) -> int:
    """Defines a list that counts by itself, and gives its id."""
    root = package.editing_related("numbering")
    abstract_id, list_id = _free_id(root, "abstractNum", "abstractNumId"), _free_id(root, "num", "numId")
    abstract = add(root, "abstractNum", abstractNumId=abstract_id)
    add(abstract, "multiLevelType", val="hybridMultilevel")
    for depth in range(DEEPEST_LEVEL + 1):
        usual, level = usual_level(marker, depth), add(abstract, "lvl", ilvl=depth)
        add(level, "start", val=usual.start)
        add(level, "numFmt", val=usual.numerals)
        add(level, "lvlText", val=usual.pattern)
        side = "start" if "purl.oclc.org" in root.tag else "left"  # Strict has only the first.
        add(add(level, "pPr"), "ind", **{side: _INDENT * (depth + 1)}, hanging=_HANGING)
    definition = add(root, "num", numId=list_id)
    add(definition, "abstractNumId", val=abstract_id)
    order = {"numPicBullet": 0, "abstractNum": 1, "num": 2}
    root[:] = sorted(root, key=lambda element: order.get(name(element), len(order)))
    return list_id


def _by_level(parent: Element, tag: str) -> dict[int, Element]:
    return {number(attribute(level, "ilvl")): level for level in parent.iterchildren(f"{{*}}{tag}")}


def _free_id(root: Element, tag: str, key: str) -> int:
    return 1 + max((number(attribute(one, key)) for one in root.iterchildren(f"{{*}}{tag}")), default=0)
