"""Word documents for tests and benchmarks, made here so that none has to be kept."""

import io
import random
from collections.abc import Iterable
from pathlib import Path

import docx
from docx.document import Document
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Pt
from PIL import Image

_PARAGRAPHS_A_PAGE, _WORDS_A_PARAGRAPH = 10, 50


def run(text: str, properties: str = "") -> str:
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def field(code: str, result: str) -> str:
    begin, separate, end = (
        f'<w:r><w:fldChar w:fldCharType="{part}"/></w:r>' for part in ("begin", "separate", "end")
    )
    return f"{begin}<w:r><w:instrText>{code}</w:instrText></w:r>{separate}{run(result)}{end}"


def add_paragraph(document: Document, content: str) -> None:
    document.element.body.sectPr.addprevious(parse_xml(f"<w:p {nsdecls('w', 'r')}>{content}</w:p>"))


def document_of(path: Path, *paragraphs: str) -> Path:
    """Each paragraph is given as the XML inside it."""
    document = docx.Document()
    for content in paragraphs:
        add_paragraph(document, content)
    document.save(str(path))
    return path


def worksheet(path: Path) -> Path:
    """Has a little of all that must survive a save."""
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Year 7 science"
    document.add_heading("Plants", 1)
    opening = document.add_paragraph("Read this ")
    opening.add_run("carefully").bold = True
    opening.add_run(" and then ").font.size = Pt(15)
    opening.add_run("answer").italic = True
    document.add_comment(opening.runs[1], text="Take your time", author="Teacher")
    for style, items in (("List Bullet", ("Roots", "Leaves")), ("List Number", ("Water it", "Wait"))):
        for item in items:
            document.add_paragraph(item, style)
    document.add_heading("Results", 2)
    table = document.add_table(2, 2, "Table Grid")
    for (row, column), text in {(0, 0): "Name", (1, 0): "Height", (1, 1): "12 cm"}.items():
        table.cell(row, column).text = text
    picture = io.BytesIO()
    Image.linear_gradient("L").resize((120, 60)).save(picture, "png")
    document.add_paragraph("A seedling ").add_run().add_picture(picture)
    link = document.part.relate_to("https://example.org/plants", RELATIONSHIP_TYPE.HYPERLINK, True)
    change = 'w:author="Teacher" w:date="2024-01-01T00:00:00Z"'
    for content in (
        run("See ") + f'<w:hyperlink r:id="{link}">{run("the guide", "<w:i/>")}</w:hyperlink>',
        run("Plants need ")
        + f'<w:del w:id="90" {change}><w:r><w:delText>dark</w:delText></w:r></w:del>'
        + f'<w:ins w:id="91" {change}>{run("light")}</w:ins>'
        + run(" to grow."),
        '<w:bookmarkStart w:id="92" w:name="due"/>'
        + run("Due on ")
        + field("QUOTE Friday", "Friday")
        + '<w:bookmarkEnd w:id="92"/>',
        '<w:pPr><w:jc w:val="center"/></w:pPr>' + run("The end") + run("secret", "<w:vanish/>"),
    ):
        add_paragraph(document, content)
    document.save(str(path))
    return path


def long_document(path: Path, words: Iterable[str], pages: int) -> Path:
    """500 words a page, with headings and lists, in short runs as Word leaves them."""
    document, chance, supply = docx.Document(), random.Random(0), iter(words)
    looks = ["", "", "", "", "", '<w:lang w:val="en-GB"/>', "<w:b/>", "<w:i/>"]
    for number in range(pages * _PARAGRAPHS_A_PAGE):
        style = {0: "Heading2", 5: "ListNumber", 6: "ListNumber"}.get(number % _PARAGRAPHS_A_PAGE, "Normal")
        texts = ("".join(f"{next(supply)} " for _ in range(5)) for _ in range(_WORDS_A_PARAGRAPH // 5))
        runs = "".join(run(text, chance.choice(looks)) for text in texts)
        add_paragraph(document, f'<w:pPr><w:pStyle w:val="{style}"/></w:pPr>{runs}')
    document.save(str(path))
    return path
