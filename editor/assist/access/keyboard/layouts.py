"""Which keys the on-screen keyboard has, and where. A key is a character to type, or a `Command`."""

import math
import tomllib
from collections.abc import Mapping
from functools import cache

from editor.assist.commands import Command
from predictor.paths import RESOURCES
from predictor.text.language import language_table

Rows = list[list[str]]
GRID_ORDERS = ("frequency", "likelihood")
"""The orders that are made for scanning."""


_SYMBOLS = [
    [*"1234567890", Command.BACKSPACE],
    [*'!-:;()"/@&', Command.ENTER],
    [*"+=*%#_€$£", Command.CAPS_LOCK, Command.ACCENTS],
]
_ACCENTS = [[*"àáâäãåæçèéêë"], [*"ìíîïñòóôöõøœ"], [*"ùúûüÿßšž«»„“"]]
_EDITING: Rows = [
    [
        Command.LEFT,
        Command.RIGHT,
        Command.UP,
        Command.DOWN,
        Command.WORD_LEFT,
        Command.WORD_RIGHT,
        Command.LINE_START,
        Command.LINE_END,
    ],
    [
        Command.SELECT,
        Command.SELECT_ALL,
        Command.CUT,
        Command.COPY,
        Command.PASTE,
        Command.REDO,
        Command.DELETE,
        Command.BACKSPACE,
    ],
    [Command.MENUS, Command.WORD_MENU, Command.READ_ALOUD, Command.PLACE_CARET, Command.TAB, Command.ESCAPE],
]
_RARER_MARKS = "'?"
_COLUMNS = 8


def layout(code: str, order: str, layer: str = Command.LETTERS, *, in_dialog: bool = False) -> Rows:
    """The rows of one layer: Letters, Symbols, Accents or Edit."""
    code = code if "alphabet" in language_table(code) else "en"
    layers: dict[str, Rows] = {Command.SYMBOLS: _SYMBOLS, Command.ACCENTS: _ACCENTS, Command.EDIT: _EDITING}
    rows = layers.get(layer) or _letters(code, order)
    last: list[str] = [Command.SYMBOLS if layer == Command.LETTERS else Command.LETTERS]
    if layer == Command.ACCENTS:
        last.append(Command.SHIFT)
    if not any(" " in row for row in rows):
        last.append(" ")
    if in_dialog:
        return [
            *rows,
            [*last, Command.DELETE_WORD, Command.LEFT, Command.RIGHT, Command.SELECT_ALL, Command.PAUSE],
        ]
    if layer == Command.LETTERS:
        last += [Command.SAY_SENTENCE, Command.PHRASES]
    last += [
        Command.DELETE_WORD,
        Command.UNDO,
        Command.SAVE,
        Command.COPY_ALL,
        Command.SYMBOLS if layer == Command.EDIT else Command.EDIT,
        Command.PAUSE,
    ]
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
    language = language_table(code)
    letters, marks = language["commonest_letters"], language.get("own_marks", "")
    # Slips are common with a switch, so Backspace is as near as a common letter.
    if order == "frequency":
        near = [
            " ",
            *letters[:12],
            Command.BACKSPACE,
            Command.SHIFT,
            *letters[12:19],
            ".",
            ",",
            Command.ENTER,
        ]
        return _nearest_first([*near, *letters[19:22], *marks, *_RARER_MARKS, *letters[22:]])
    if order == "likelihood":  # The wanted letter is mostly in the first cells, so the marks come nearer.
        near = [
            " ",
            *letters[:4],
            Command.SHIFT,
            *letters[4:7],
            ".",
            *letters[7:9],
            ",",
            Command.BACKSPACE,
            Command.ENTER,
        ]
        return _nearest_first([*near, *letters[9:13], *marks, *_RARER_MARKS, *letters[13:]])
    if order == "alphabet":
        ordered = language["alphabet"]
        size = math.ceil((len(ordered) + 2) / 3)
        top, middle, bottom = ("".join(ordered[start : start + size]) for start in (0, size, 2 * size))
    else:
        path = RESOURCES / "spelling" / f"{code}.toml"
        basic = tomllib.loads(path.read_text(encoding="utf-8"))["keyboard"]
        top, middle, bottom = (row + end for row, end in zip(basic, language["row_ends"], strict=True))
    return [
        [*top, *marks[1:], Command.BACKSPACE],
        [*middle, "'", Command.ENTER],
        [Command.SHIFT, *bottom, ",", ".", *marks[:1], "?"],
    ]


def _nearest_first(keys: list[str]) -> Rows:
    """Fills a grid from its corner, in the order of the steps that a scan takes to each cell."""
    height = 5
    width = max(_COLUMNS, math.ceil(len(keys) / height))
    rows: Rows = [[] for _ in range(height)]
    cells = sorted((row + column, row) for row in range(height) for column in range(width))
    for key, (_, row) in zip(keys, cells, strict=False):
        rows[row].append(key)
    return rows
