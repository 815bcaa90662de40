"""Small tools for WordprocessingML, which has one namespace in its usual form and another when Strict."""

from collections.abc import Sequence

from lxml import etree
from lxml.etree import _Element

type Element = _Element
XML_SPACE = "{http://www.w3.org/XML/1998/namespace}space"


def name(element: Element) -> str:
    """Without its namespace. An XML comment has none."""
    tag = element.tag
    return tag.rpartition("}")[2] if isinstance(tag, str) else ""


def qualified(beside: Element, local: str) -> str:
    """A name in the namespace of an element."""
    return f"{beside.tag.partition('}')[0]}}}{local}"


def child(element: Element | None, *path: str) -> Element | None:
    for local in path:
        if element is None:
            break
        element = next(element.iterchildren(f"{{*}}{local}"), None)
    return element


def attribute(element: Element | None, local: str = "val") -> str:
    return "" if element is None else str(element.get(qualified(element, local), ""))


def value(element: Element | None, *path: str) -> str:
    return attribute(child(element, *path))


def number(text: str, default: int = 0) -> int:
    return int(text) if text.isdecimal() and len(text) < 10 else default


def is_on(switch: Element | None) -> bool:
    return switch is not None and attribute(switch) not in ("0", "false", "off", "none")


def add(parent: Element, local: str, /, **attributes: object) -> Element:
    named = {qualified(parent, key): str(text) for key, text in attributes.items()}
    return etree.SubElement(parent, qualified(parent, local), named)


def remove(parent: Element | None, *names: str) -> None:
    if parent is not None:
        for element in [element for element in parent if name(element) in names]:
            parent.remove(element)


def put(parent: Element, local: str, order: Sequence[str], /, **attributes: object) -> Element:
    """Sets a property. Word refuses a file whose properties are out of the schema's `order`."""
    remove(parent, local)
    earlier = order[: order.index(local)]
    place = max((at + 1 for at, other in enumerate(parent) if name(other) in earlier), default=0)
    element = add(parent, local, **attributes)
    parent.insert(place, element)
    return element
