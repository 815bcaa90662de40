import io
import json
import random
import re
import zipfile

import docx
import pytest
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from lxml import etree
from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QApplication, QFileDialog

from benchmarks.window.word_edits import appearance, edit_at_random
from benchmarks.window.word_samples import add_paragraph, document_of, field, run, worksheet
from editor.assist.suggestions.options import AUTOMATIC
from editor.documents.saving import FILTERS
from editor.files.contents import Kind
from editor.files.list_labels import list_labels
from editor.files.word.file import read_word
from editor.page.clipboard import hand_over_clipboard

pytestmark = pytest.mark.usefixtures("as_typed")


@pytest.fixture
def sheet(tmp_path):
    return worksheet(tmp_path / "sheet.docx")


@pytest.fixture
def save_as(monkeypatch):
    def save(writer, path, *answers, kind=None):
        monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), FILTERS[kind]))
        if answers:
            writer.answer(*answers)
        writer.press("Ctrl+Shift+S")
        return path

    return save


def select(writer, text, *, after=False):
    start = writer.page.lines.text().index(text)
    writer.page.setTextCursor(writer.page.lines.cursor(start + len(text) * after, start + len(text)))


def parts(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def xml_of(path):
    root = etree.fromstring(parts(path)["word/document.xml"])
    return [etree.tostring(one, method="c14n", exclusive=True).decode() for one in root.iter("{*}p")]


def outline(path):
    """As another library reads it, with Markdown's marks for emphasis."""

    def marked(one):
        marks = "**" * bool(one.bold) + "*" * bool(one.italic) + "_" * bool(one.underline)
        return marks + one.text + marks[::-1]

    def kind(paragraph):
        return "item" if paragraph._p.xpath("w:pPr/w:numPr") else paragraph.style.name

    return [(kind(one), "".join(map(marked, one.runs))) for one in docx.Document(path).paragraphs]


def test_a_pupil_writes_a_document_with_a_heading_bold_and_a_list(writer, tmp_path, save_as):
    writer.press("Ctrl+Alt+1")
    writer.type("My pet\nShe is ")
    writer.press("Ctrl+B")
    writer.type("ver")
    writer.take("very")
    writer.press("Ctrl+B", "Ctrl+U")
    writer.type("old")
    writer.press("Ctrl+U")
    writer.type(".\n")
    writer.window.formatting.numbers.trigger()
    writer.type("Eats\nSleeps\n\nThe end")
    assert writer.page.formatting.paragraphs.labels == ["", "", "1.", "2.", ""]
    save_as(writer, tmp_path / "pet v1.2", kind=Kind.WORD)
    assert outline(tmp_path / "pet v1.2.docx") == [
        ("Heading 1", "My pet"),
        ("Normal", "She is **very **_old_."),
        ("item", "Eats"),
        ("item", "Sleeps"),
        ("Normal", "The end"),
    ]
    assert not writer.window.isWindowModified()


def test_automatic_capitals_and_spaces_keep_the_formatting(start, tmp_path):
    writer = start(path := tmp_path / "a.docx")
    for setting in AUTOMATIC.values():
        writer.settings[setting] = setting.default
    writer.press("Ctrl+Alt+2")
    writer.type("tom")
    writer.take("Tomorrow")
    writer.type("\n")
    writer.press("Ctrl+B")
    writer.type("see you tom")
    writer.take("tomorrow")
    writer.press("Ctrl+B")
    writer.type(".it is late")
    writer.press("Ctrl+S")
    assert outline(path) == [("Heading 2", "Tomorrow"), ("Normal", "**See you tomorrow**. It is late")]


def test_an_edit_changes_one_paragraph_and_nothing_else(start, sheet):
    before, paragraphs, data = parts(sheet), xml_of(sheet), sheet.read_bytes()
    writer = start(sheet)
    writer.press("Ctrl+S")
    assert sheet.read_bytes() == data
    select(writer, "12 cm")
    writer.type("15 cm")
    writer.press("Ctrl+S")
    assert [name for name, part in parts(sheet).items() if part != before[name]] == ["word/document.xml"]
    assert sum(old != new for old, new in zip(paragraphs, xml_of(sheet), strict=True)) == 1
    assert docx.Document(sheet).tables[0].cell(1, 1).text == "15 cm"


@pytest.mark.parametrize(
    ("after", "expected"),
    [
        ("carefully", r"carefullyX</w:t></w:r><w:commentRangeEnd|commentReference.*>X<"),
        ("the guide", r"guide</w:t></w:r></w:hyperlink><w:r>.*>X<"),
        ("the gu", r"<w:hyperlink.*the guXide.*</w:hyperlink>"),
        ("Plants need ", r"need <.*<w:del .*dark.*</w:del><w:r><w:t [^>]*>X<.*<w:ins .*light"),
        ("Friday", r'bookmarkStart.*"begin".*QUOTE Friday.*>Friday<.*"end".*>X<'),
        ("The end", r'"center".*The end.*vanish.*secret'),
        ("A seedling ", r"seedling X<.*<w:drawing>"),
    ],
)
def test_what_is_not_shown_stays_in_its_place_in_an_edited_paragraph(start, sheet, after, expected):
    writer = start(sheet)
    select(writer, after, after=True)
    writer.type("X")
    writer.press("Ctrl+S")
    assert any(re.search(expected, paragraph) for paragraph in xml_of(sheet))


def test_deleting_never_joins_the_cells_of_a_table(start, sheet):
    writer = start(sheet)
    select(writer, "Height")
    writer.press("Left", "Backspace", "End", "Delete", "Left", "Shift+Down", "Shift+End", "Delete")
    writer.press("Shift+Tab")
    writer.type("Fern")
    writer.press("Ctrl+S")
    rows = docx.Document(sheet).tables[0].rows
    assert [[cell.text for cell in row.cells] for row in rows] == [["Name", "Fern"], ["Heigh", ""]]


def test_a_save_asks_before_it_loses_a_picture_and_then_leaves_none_of_it(start, sheet):
    writer, data = start(sheet), sheet.read_bytes()
    select(writer, "\ufffc")
    writer.press("Delete")
    writer.answer("Cancel")
    writer.press("Ctrl+S")
    assert (sheet.read_bytes(), "Pictures" in writer.questions[0]) == (data, True)
    writer.answer("Save Without Them")
    writer.press("Ctrl+S")
    assert not any("media" in name for name in parts(sheet))
    writer.press("Ctrl+Z", "Ctrl+S")
    assert len(docx.Document(sheet).inline_shapes) == 1


def test_a_picture_that_is_cut_and_pasted_moves(start, sheet):
    writer = start(sheet)
    select(writer, "\ufffc")
    writer.press("Ctrl+X", "Ctrl+End", "Ctrl+V", "Ctrl+S")
    assert ["<w:drawing" in paragraph for paragraph in xml_of(sheet)][-5:] == [False] * 4 + [True]


def test_words_typed_into_a_field_or_a_form_are_not_replaced_by_word(start, tmp_path):
    control = (
        '<w:sdt><w:sdtPr><w:showingPlcHdr/><w:dataBinding w:xpath="/a"/></w:sdtPr>'
        f"<w:sdtContent>{run('Click here')}</w:sdtContent></w:sdt>"
    )
    path = document_of(tmp_path / "form.docx", field("DATE", "1 May"), run("Name: ") + control)
    writer = start(path)
    for old, new in (("1 May", "Today"), ("Click here", "Ada")):
        select(writer, old)
        writer.type(new)
    writer.answer("Save Without Them")
    writer.press("Ctrl+S")
    date, name = xml_of(path)
    assert ("Today" in date, "DATE" in date) == (True, False)
    assert re.search(r"<w:sdtPr></w:sdtPr><w:sdtContent>.*>Ada<", name)


@pytest.mark.parametrize("seed", range(4))
def test_after_random_edits_the_file_holds_what_the_page_shows(start, sheet, seed):
    writer, chance = start(sheet), random.Random(seed)
    document, shown = writer.window.tabs.current, writer.page.formatting.paragraphs
    for _ in range(8):
        for _ in range(10):
            edit_at_random(writer.window, chance)
        saved, file = read_word(document.contents().encode()[0])
        labels = list(list_labels([one.shape for one in saved], file.lists))
        assert appearance(saved, labels) == appearance(shown.all, shown.labels)
        assert [one.text for one in shown.all] == writer.page.lines.all
    while writer.page.document().isUndoAvailable():
        writer.page.undo()
    assert document.contents().encode()[0] == sheet.read_bytes()


def test_replace_all_and_corrections_keep_each_words_formatting(start, tmp_path):
    path = document_of(tmp_path / "a.docx", run("a cat ") + run("cat", "<w:b/>") + run(" teh", "<w:i/>"))
    writer = start(path)
    bar = writer.window.find_bar
    bar.open(replacing=True)
    bar.query.setText("cat")
    bar.replacement.setText("dog")
    bar.replace_all()
    bar.dismiss()
    writer.page.correct(10, 13, "the")
    writer.press("Ctrl+S")
    assert outline(path) == [("Normal", "a dog **dog*** the*")]


@pytest.mark.parametrize("name", ["new.docx", "new.md"])
def test_a_word_that_was_formatted_is_still_learnt(start, tmp_path, name):
    writer = start(tmp_path / name)
    writer.type("We met Zorblat today. ")
    select(writer, "Zorblat")
    writer.press("Ctrl+B", "Ctrl+I", "Ctrl+Z", "Ctrl+Alt+2")
    passages = writer.window.host.target.typed.take(0, 100, 0, finished=True)
    assert "Zorblat" in " ".join(passage.text for passage in passages)


def test_unsaved_formatting_comes_back_even_if_the_file_has_gone(start, sheet, home):
    writer = start(sheet)
    writer.press("Ctrl+End")
    writer.type("\nMine")
    writer.window.tabs.current.recovery.flush()
    select(writer, "Mine")
    writer.press("Ctrl+I")
    shown = writer.window.tabs.current.contents().paragraphs
    writer.quit()
    assert json.loads(next(home.glob("recovery/*.jsonl")).read_text().split("\n")[0])["version"] == 2
    sheet.unlink()
    writer = start()
    assert writer.window.tabs.current.contents().paragraphs == shown
    writer.answer("Save")
    writer.press("Ctrl+S")
    assert (outline(sheet)[-1][1], len(docx.Document(sheet).inline_shapes)) == ("*Mine*", 1)


def test_copying_gives_formatted_text_also_after_quitting(start, sheet):
    writer = start(sheet)
    writer.press("F12")
    copied = QApplication.clipboard().mimeData()
    for expected in ("<b>carefully</b>", "<h1", "<ul><li", "<table", "data:image/png"):
        assert expected in copied.html()
    assert "1. Water it\n2. Wait\nResults\nName\t\nHeight\t12 cm" in copied.text()
    hand_over_clipboard()
    assert "font-weight" in QApplication.clipboard().mimeData().html()


def test_pasting_keeps_the_formatting_that_each_kind_has(start, tmp_path):
    source = QMimeData()
    source.setText("Trip\nBring a hat\nTent")
    source.setHtml("<h2>Trip</h2><p style='color:red'>Bring a <b>hat</b></p><ul><li>Tent</li></ul>")
    writer = start(*(tmp_path / name for name in ("a.docx", "a.md", "a.txt")))
    for document in writer.window.tabs.documents:
        document.page.insertFromMimeData(source)
        writer.window.files.saver.save(document)
    writer.window.files.saver.finish()
    assert outline(tmp_path / "a.docx") == [
        ("Heading 2", "Trip"),
        ("Normal", "Bring a **hat**"),
        ("item", "Tent"),
    ]
    assert (tmp_path / "a.md").read_text() == "## Trip\n\nBring a **hat**\n\n- Tent"
    assert (tmp_path / "a.txt").read_text() == "Trip\nBring a hat\nTent"


def test_save_as_says_what_would_be_lost_and_converts_between_the_three(start, sheet, tmp_path, save_as):
    writer, data = start(sheet), sheet.read_bytes()
    assert not save_as(writer, tmp_path / "a.txt", "Cancel").exists()
    for thing in ("Bold", "Tables", "Pictures", "Links", "Comments", "Tracked changes", "Headers"):
        assert thing in writer.questions[0]
    markdown = save_as(writer, tmp_path / "a.md", "Save Without Them").read_text()
    assert markdown.startswith("# Plants\n\nRead this **carefully** and then *answer*\n\n- Roots\n- Leaves\n")
    assert (writer.page.lines.text(), sheet.read_bytes()) == (markdown, data)
    assert outline(save_as(writer, tmp_path / "b.docx"))[:3] == [
        ("Heading 1", "Plants"),
        ("Normal", "Read this **carefully** and then *answer*"),
        ("item", "Roots"),
    ]
    plain = save_as(writer, tmp_path / "b.txt", "Save Without Them").read_text()
    assert plain.startswith("Plants\nRead this carefully and then answer\n• Roots")
    writer.press("Ctrl+Home")
    writer.type("My ")
    assert outline(save_as(writer, tmp_path / "c.docx"))[0] == ("Normal", "My Plants")
    assert not writer.window.isWindowModified()


def test_choosing_another_kind_in_the_dialog_changes_the_ending(start, tmp_path, save_as):
    (path := tmp_path / "a.txt").write_text("Hello")
    save_as(start(path), path, kind=Kind.WORD)
    assert (outline(tmp_path / "a.docx"), path.read_text()) == ([("Normal", "Hello")], "Hello")


def test_a_text_file_is_not_formatted_and_loses_no_line_to_the_key(start, tmp_path):
    (path := tmp_path / "a.txt").write_text("Hello")
    writer = start(path)
    writer.press("Ctrl+U")
    assert writer.text == "|Hello"
    assert "A plain text file cannot hold formatting." in writer.window.notices.texts()


def test_a_pdf_has_the_formatting(start, sheet, tmp_path, qtbot):
    writer, pdf = start(sheet), tmp_path / "a.pdf"
    writer.window.printing.export(writer.window.tabs.current, pdf)
    qtbot.waitUntil(pdf.exists)
    assert re.search(rb"/FontName /\S*Bold", pdf.read_bytes())
    assert b"/Subtype /Image" in pdf.read_bytes()
    assert any("header and footer are left out" in text for text in writer.window.notices.texts())


def test_opening_tells_of_words_that_would_be_sent_on_unseen(start, sheet, tmp_path):
    writer = start(document_of(tmp_path / "a.docx", run("Plain", '<w:vanish w:val="0"/>')))
    usual = writer.window.notices.texts()
    assert not any("is shown" in text for text in usual)
    settings = parts(sheet)["word/settings.xml"].replace(b"<w:zoom", b"<w:trackRevisions/><w:zoom")
    sheet.write_bytes(with_part(sheet, "word/settings.xml", settings))
    writer.window.files.open(sheet)
    (notice,) = set(writer.window.notices.texts()) - set(usual)
    assert "Comments; Tracked changes; Hidden text. Track Changes is on" in notice


def with_part(path, name, data):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for part, content in (parts(path) | {name: data}).items():
            archive.writestr(part, content)
    return output.getvalue()


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda path: path.read_bytes()[:3000], "damaged"),
        (lambda path: b"\xd0\xcf\x11\xe0" + bytes(500), "password"),
        (lambda path: with_part(path, "word/document.xml", b"<workbook/>"), "not a Word document"),
        (lambda path: with_part(path, "word/document.xml", b"<a>" * 3_000_001), "far larger"),
        (lambda path: with_part(path, "word/media/x.png", bytes(300_000_001)), "far larger"),
        (
            lambda path: with_part(path, "word/styles.xml", b'<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'),
            "damaged",
        ),
    ],
)
def test_a_file_that_cannot_be_opened_gets_the_reason(start, sheet, spoil, reason):
    sheet.write_bytes(spoil(sheet))
    assert any(reason in text for text in start(sheet).window.notices.texts())


@pytest.mark.parametrize("text", ["", "Once plain"])
def test_an_empty_or_plain_file_under_the_ending_becomes_a_real_one(start, tmp_path, text):
    (path := tmp_path / "a.docx").write_text(text)
    writer = start(path)
    writer.type("A ")
    writer.press("Ctrl+S")
    assert outline(path) == [("Normal", f"A {text}")]


def test_a_section_break_stays_at_the_end_of_its_section(start, tmp_path):
    path = document_of(
        tmp_path / "a.docx", run("One"), "<w:pPr><w:sectPr/></w:pPr>" + run("Two"), run("Three")
    )
    writer = start(path)
    select(writer, "Two")
    writer.press("Left", "Backspace", "End")
    writer.type("\nMore")
    writer.press("Ctrl+S")
    assert [text for _, text in outline(path)] == ["OneTwo", "More", "Three"]
    assert ["sectPr" in paragraph for paragraph in xml_of(path)] == [False, True, False]


def test_strict_open_xml_stays_strict(start, tmp_path):
    path = document_of(tmp_path / "a.docx", run("One"))
    usual = b"http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    for name in ("word/document.xml", "word/styles.xml", "word/numbering.xml"):
        strict = parts(path)[name].replace(usual, b"http://purl.oclc.org/ooxml/wordprocessingml/main")
        path.write_bytes(with_part(path, name, strict))
    start(path).press("Ctrl+Shift+8", "Ctrl+Alt+1", "Ctrl+S")
    (paragraph,), _ = read_word(path.read_bytes())
    assert (paragraph.text, paragraph.shape.heading, paragraph.shape.marker) == ("One", 1, "bullet")
    assert usual not in parts(path)["word/document.xml"] + parts(path)["word/numbering.xml"]


def box(content):
    return f"<w:txbxContent><w:p>{content}</w:p></w:txbxContent>"


def equation(parts):
    """Each letter or digit between two tags is a run."""
    inside = re.sub(r">([^<]+)<", r"><r><t>\1</t></r><", f">{parts}<")[1:-1]
    return f'<oMath xmlns="http://schemas.openxmlformats.org/officeDocument/2006/math">{inside}</oMath>'


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (box(run("1 High Street") + "<w:r><w:br/></w:r>" + run("Leeds")), "1 High Street Leeds"),
        (box(run("Roots")) + box(run("Leaves")), "Roots Leaves"),
        (box(run("Name it") + run("a fern", "<w:vanish/>")), "Name it"),
        ('<docPr descr="A leaf&#10;&#10;It is green"/>', "A leaf It is green"),
        (equation("1<f><num>1</num><den>2</den></f>"), "1(1/2)"),
        (equation("<sSup><e><d><e>x+1</e></d></e><sup>2</sup></sSup>"), "(x+1)^2"),
        (equation("<rad><deg/><e>2x</e></rad>"), "√(2x)"),
    ],
)
def test_the_words_of_an_object_become_one_readable_line(start, tmp_path, save_as, content, words):
    inside = content if content.startswith("<oMath") else f"<w:r><w:drawing>{content}</w:drawing></w:r>"
    writer = start(document_of(tmp_path / "a.docx", inside, run("End")))
    assert save_as(writer, tmp_path / "a.txt", "Save Without Them").read_text() == f"[{words}]\nEnd"
    assert writer.page.lines.all == [f"[{words}]", "End"]


def test_a_deleted_link_or_chart_leaves_nothing_in_the_file(start, tmp_path):
    document, path = docx.Document(), tmp_path / "a.docx"
    package, link = document.part.package, RELATIONSHIP_TYPE.HYPERLINK
    chart, figures = (
        Part(PackURI(f"/word/{name}"), "application/xml", b"<salaries/>", package)
        for name in ("c.xml", "d.xml")
    )
    chart.relate_to(figures, RELATIONSHIP_TYPE.PACKAGE)
    for name in ("kept", "private"):
        address = document.part.relate_to(f"https://example.org/{name}", link, is_external=True)
        add_paragraph(document, f'<w:hyperlink r:id="{address}">{run(name)}</w:hyperlink>')
    shown = document.part.relate_to(chart, RELATIONSHIP_TYPE.CHART)
    add_paragraph(document, f'<w:r><w:drawing><chart r:id="{shown}"/></w:drawing></w:r>')
    document.save(path)
    writer = start(path)
    select(writer, "t\nprivate\n\ufffc")
    writer.answer("Save Without Them")
    writer.press("Delete", "Ctrl+S")
    everything = b"".join(parts(path).values())
    assert [word for word in (b"/kept", b"/private", b"salaries", b"/c.xml") if word in everything] == [
        b"/kept"
    ]
    assert docx.Document(path).paragraphs[0].text == "kep"


def test_save_as_warns_that_crossed_out_words_would_look_like_the_rest(start, tmp_path, save_as):
    writer = start(document_of(tmp_path / "a.docx", run("Come on ") + run("Monday", "<w:dstrike/>")))
    save_as(writer, tmp_path / "a.md", "Cancel")
    assert "crossed-out words" in writer.questions[0]
