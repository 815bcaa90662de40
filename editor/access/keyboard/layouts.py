"""Which keys the on-screen keyboard has, and where. A key is a character to type, or a command's name."""

import tomllib
import unicodedata
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from predictor.paths import RESOURCES

Rows = list[list[str]]
GRID_ORDERS = ("frequency", "likelihood")
"""The orders that are made for scanning."""


class Alphabet(NamedTuple):
    commonest_first: str
    row_ends: Sequence[str] = ("", "", "")
    """The letters that follow each row of the language's basic ones."""


_ALPHABETS = {
    "en": Alphabet("etoainsrhldumcywgfpbvkjxqz"),
    "de": Alphabet("enisrtahdulcgmobwfkzvpüäößjyxq", ("ü", "öä", "ß")),
    "fi": Alphabet("aitneslokuämvrjhypdögbfcwzxqå", ("å", "öä", "")),
    "fr": Alphabet("esaitnruolcdmpévqfbghjàxèyêzçkw", ("éè", "à", "çê")),
    "ru": Alphabet("оеаинтсрвлкмдпуяыьгзбчйхжшюцщэфёъ", ("", "ё", "")),
}
_SYMBOLS = [
    [*"1234567890", "Backspace"],
    [*'!-:;()"/@&', "Enter"],
    [*"+=*%#_€$£", "Caps Lock", "Accents"],
]
_ACCENTS = [[*"àáâäãåæçèéêë"], [*"ìíîïñòóôöõøœ"], [*"ùúûüÿßšž«»„“"]]
_EDITING = [
    ["Left", "Right", "Up", "Down", "Word Left", "Word Right", "Line Start", "Line End"],
    ["Select", "Select All", "Cut", "Copy", "Paste", "Redo", "Delete", "Backspace"],
    ["Menus", "Word Menu", "Read Aloud", "Place Caret", "Tab", "Escape"],
]
_RARER_MARKS = "'?"
_COLUMNS = 8


def layout(code: str, order: str, layer: str = "Letters", *, in_dialog: bool = False) -> Rows:
    """The rows of one layer: Letters, Symbols, Accents or Edit."""
    code = code if code in _ALPHABETS else "en"
    rows = {"Symbols": _SYMBOLS, "Accents": _ACCENTS, "Edit": _EDITING}.get(layer) or _letters(code, order)
    last = ["Symbols" if layer == "Letters" else "Letters"]
    if layer == "Accents":
        last.append("Shift")
    if not any(" " in row for row in rows):
        last.append(" ")
    if in_dialog:
        return [*rows, [*last, "Delete Word", "Left", "Right", "Select All", "Pause"]]
    last += ["Delete Word", "Undo", "Save", "Copy All", "Symbols" if layer == "Edit" else "Edit", "Pause"]
    return [*rows, last]


def likeliest_first(rows: Rows, chances: Mapping[str, float]) -> Rows:
    """Moves the likeliest letters into the nearest cells. Marks and commands keep their places."""
    cells = sorted(
        (number + column, number, column)
        for number, row in enumerate(rows)
        for column, key in enumerate(row)
        if len(key) == 1 and (key.isalpha() or key == " ")
    )
    letters = sorted(
        (rows[number][column] for _, number, column in cells), key=lambda key: -chances.get(key, 0)
    )
    moved = [list(row) for row in rows]
    for letter, (_, number, column) in zip(letters, cells, strict=True):
        moved[number][column] = letter
    return moved


@cache
def _letters(code: str, order: str) -> Rows:
    alphabet = _ALPHABETS[code]
    letters = alphabet.commonest_first
    # Slips are common with a switch, so Backspace is as near as a common letter.
    if order == "frequency":
        near = [" ", *letters[:12], "Backspace", "Shift", *letters[12:19], ".", ",", "Enter"]
        return _nearest_first([*near, *letters[19:22], *_RARER_MARKS, *letters[22:]])
    if order == "likelihood":  # The wanted letter is mostly in the first cells, so the marks come nearer.
        near = [" ", *letters[:4], "Shift", *letters[4:7], ".", *letters[7:9], ",", "Backspace", "Enter"]
        return _nearest_first([*near, *letters[9:13], *_RARER_MARKS, *letters[13:]])
    if order == "alphabet":
        # Finnish puts its own letters after z; the others sort beside their plain ones.
        ordered = sorted(letters, key=lambda letter: _alphabetical(code, letter))
        size = -(-(len(ordered) + 2) // 3)
        top, middle, bottom = ("".join(ordered[start : start + size]) for start in (0, size, 2 * size))
    else:
        basic = tomllib.loads((RESOURCES / "spelling" / f"{code}.toml").read_text(encoding="utf-8"))[
            "keyboard"
        ]
        top, middle, bottom = (row + end for row, end in zip(basic, alphabet.row_ends, strict=True))
    return [[*top, "Backspace"], [*middle, "'", "Enter"], ["Shift", *bottom, ",", ".", "?"]]


def _alphabetical(code: str, letter: str) -> str:
    if code == "fi":
        return {"å": "zz"}.get(letter, letter)
    return unicodedata.normalize("NFD", letter.casefold())


def _nearest_first(keys: list[str]) -> Rows:
    """Fills a grid from its corner, in the order of the steps that a scan takes to each cell."""
    height = 5
    width = max(_COLUMNS, -(-len(keys) // height))
    rows: Rows = [[] for _ in range(height)]
    cells = sorted((row + column, row) for row in range(height) for column in range(width))
    for key, (_, row) in zip(keys, cells, strict=False):
        rows[row].append(key)
    return rows
