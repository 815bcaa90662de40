import re
from random import Random

import pytest
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QApplication

from editor.files.formatted import Marker, Paragraph, Run, Shape
from editor.files.list_labels import ListLevel, list_labels
from editor.files.markdown import from_markdown, to_markdown

pytestmark = pytest.mark.usefixtures("as_typed")


@pytest.fixture
def writer(start, tmp_path):
    return start(tmp_path / "notes.md")


def test_it_is_styled_in_place_and_its_bytes_stay(start, tmp_path):
    data = "# Title  \r\n🐢 **bold *both* too** snake_case_name\r\n```\r\n**code**\r\n```\n".encode()
    (path := tmp_path / "a.md").write_bytes(data)
    writer = start(path)

    def bold(number):
        block = writer.page.document().findBlockByNumber(number)
        spans = [one for one in block.layout().formats() if one.format.fontWeight() == QFont.Weight.Bold]
        start = block.position()
        return "".join(
            writer.page.lines.between(start + one.start, start + one.start + one.length) for one in spans
        )

    assert [bold(number) for number in (0, 1, 3)] == ["# Title  ", "**bold *both* too**", ""]
    assert not writer.window.isWindowModified()
    writer.press("Ctrl+S")
    assert path.read_bytes() == data


def test_keys_continue_lists_and_write_marks(writer):
    for before, key, after in [
        ("- one|", "Return", "- one\n- |"),
        ("  9) one|", "Return", "  9) one\n  10) |"),
        ("* [x] done|", "Return", "* [x] done\n* [ ] |"),
        ("- one\n- |", "Return", "- one\n|"),
        ("- one\n    - |", "Return", "- one\n- |"),
        ("- - -|", "Return", "- - -\n|"),
        ("```\n- code|", "Return", "```\n- code\n|"),
        ("a wo|rd here", "Ctrl+B", "a **wo|rd** here"),
        ("a **wo|rd** here", "Ctrl+B", "a wo|rd here"),
        ("a **wo|rd** here", "Ctrl+I", "a ***wo|rd*** here"),
        ("a |", "Ctrl+I", "a *|*"),
        ("a **word |**", "Ctrl+B", "a **word** |"),
        ("Ti|tle", "Ctrl+Alt+2", "## Ti|tle"),
        ("## Ti|tle", "Ctrl+Alt+2", "Ti|tle"),
        ("- on|e", "Ctrl+Shift+7", "1. on|e"),
        ("> - on|e", "Ctrl+Shift+8", "> on|e"),
        ("> - on|e", "Ctrl+]", ">     - on|e"),
    ]:
        writer.begin(before)
        writer.press(key)
        assert writer.text == after
        writer.press("Ctrl+Z")
        assert writer.page.lines.text() == before.replace("|", "")


PIECES = [
    "word",
    "é🐢",
    "שלום",
    " ",
    " ",
    "\n",
    "\n",
    "- ",
    "1. ",
    "# ",
    "    ",
    "**",
    "*",
    "`",
    "```",
    "> ",
    "\t",
]
COMMANDS = [
    "Ctrl+B",
    "Ctrl+I",
    "Ctrl+Alt+1",
    "Ctrl+Shift+N",
    "Ctrl+Shift+7",
    "Ctrl+Shift+8",
    "Ctrl+]",
    "Ctrl+[",
]


@pytest.mark.parametrize("seed", range(2))
def test_random_formatting_changes_only_marks_and_undo_takes_it_back(writer, seed):
    def words():
        return re.sub(r"[-*#.\d\s]", "", writer.page.lines.text())

    chance = Random(seed)
    for _ in range(15):
        pieces = chance.choices(PIECES, k=14)
        writer.begin((text := "".join(pieces)) + "|")
        written = words()
        for command in chance.choices(COMMANDS, k=3):
            writer.press(
                "Ctrl+Home", *["Right"] * chance.randrange(20), *["Shift+Right"] * chance.choice((0, 3, 15))
            )
            writer.press(command)
            assert words() == written, (text, command)
        writer.press(*["Ctrl+Z"] * 3)
        assert writer.page.lines.text() == text


def test_copying_gives_the_marks_as_text_and_their_look_as_html(writer):
    writer.begin("A **big** <script> dog|")
    writer.press("Ctrl+A", "Ctrl+C")
    copied = QApplication.clipboard().mimeData()
    assert copied.text() == "A **big** <script> dog"
    assert "A <strong>big</strong> &lt;script&gt; dog" in copied.html()


@pytest.mark.parametrize(
    "text", ["2 * 3 * 4", "# no", "1. May", "- x", "[a](b)", "_a_ b_c", "<b> &amp; `x`", "---"]
)
def test_text_that_looks_like_marks_stays_text(text):
    paragraphs = [Paragraph((Run(text),))]
    assert from_markdown(to_markdown(paragraphs))[0] == paragraphs


def test_no_word_or_address_is_lost_on_the_way_to_a_word_document():
    lines = [
        "> quoted [link](http://a.example) ![alt](b.png)",
        "",
        "    code",
        "",
        "[spare]: http://c.example",
    ]
    paragraphs, losses = from_markdown(lines)
    assert [one.text for one in paragraphs] == [
        "quoted link (http://a.example) alt (b.png)",
        "code",
        "[spare]: http://c.example",
    ]
    assert losses


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("3. Mai 2024", ["3. Mai 2024"]),
        ("1. Mai\n\n9. Juni", ["1. Mai", "9. Juni"]),
        ("1. one\n1. two\n3.", ["1. one", "2. two", "3. "]),
        ("The answer:\n\n42.", ["The answer:", "42."]),
        ("Yes\n\n[Ann]: Yes\n[Ann]: No", ["Yes", "[Ann]: Yes", "[Ann]: No"]),
        ("[map][m]\n\n[m]: http://a.example", ["map (http://a.example)"]),
        (">" * 30 + " deep", ["deep"]),
    ],
)
def test_a_word_document_shows_the_numbers_and_lines_that_were_written(text, shown):
    paragraphs = from_markdown(text.split("\n"))[0]
    labels = list_labels([one.shape for one in paragraphs], {})
    assert [f"{label} {one.text}".lstrip() for label, one in zip(labels, paragraphs, strict=True)] == shown


@pytest.mark.parametrize(
    ("level", "line"),
    [
        (ListLevel("decimal", "%1.", start=5), "5. Why?"),
        (ListLevel("decimal", "Question %1", start=3), "Question 3 Why?"),
        (ListLevel("lowerLetter", "(%1)", start=2), "(b) Why?"),
        (ListLevel("lowerLetter", "%1."), "1. Why?"),
    ],
)
def test_markdown_keeps_the_numbers_of_a_word_document(level, line):
    item = Paragraph((Run("Why?"),), Shape(marker=Marker.NUMBER, list_id=1))
    assert to_markdown([item], {(1, 0): level}) == [line]
