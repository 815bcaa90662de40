"""The words of a note, a text box or an equation, as one line."""

from editor.files.word.markup import Element, attribute, child, is_on, name

_CHARACTERS = {"noBreakHyphen": "\u2011", **dict.fromkeys(("tab", "ptab", "br", "cr"), " ")}
_UNSEEN = ("del", "moveFrom")
_OPERATORS = {"den": "/", "num": "", "sup": "^", "sub": "_"}
"""What stands before each part of an equation. Without them, a half would read as 12."""


def flat_text(element: Element) -> str:
    return " ".join(_text(element).split())


def _text(element: Element) -> str:
    tag = name(element)
    if tag == "t":
        return str(element.text or "")
    if tag in _UNSEEN or (tag == "r" and is_on(child(element, "rPr", "vanish"))):
        return ""
    parts = list(map(_text, element))
    if tag == "AlternateContent":  # The same thing, for newer and for older programs.
        return next(filter(str.strip, parts), "")
    text = _CHARACTERS.get(tag) or "".join(parts)
    return f" {text} " if tag == "p" else _in_equation(element, tag, text)


def _in_equation(element: Element, tag: str, text: str) -> str:
    if tag in _OPERATORS and text:
        return _OPERATORS[tag] + _grouped(text) + " " * (tag in ("sup", "sub"))
    if tag == "rad":
        degree, inside = ("".join(map(_text, element.findall(part))) for part in ("{*}deg", "{*}e"))
        return f"{_grouped(inside)}^(1/{degree})" if degree else f"√{_grouped(inside)}"
    if tag == "f":  # So that one and a half does not read as 11/2.
        return f"({text})"
    if tag == "nary":
        return (attribute(child(element, "naryPr", "chr")) or "∫") + text
    if tag == "d":
        start, end = (child(element, "dPr", side) for side in ("begChr", "endChr"))
        return ("(" if start is None else attribute(start)) + text + (")" if end is None else attribute(end))
    return text


def _grouped(text: str) -> str:
    return text if len(text) == 1 or text.isdecimal() else f"({text})"
