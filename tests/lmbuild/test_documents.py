"""Word documents, web pages, and the other things that lie in a writer's folders."""

import os
import subprocess
import sys
from zipfile import ZipFile

import pytest

from lmbuild.cli import main
from lmbuild.inputs.reading import document_text
from predictor import ForewordError

USUAL = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
STRICT = "http://purl.oclc.org/ooxml/wordprocessingml/main"
KINDS = {
    USUAL: "http://schemas.openxmlformats.org/officeDocument/2006/relationships",
    STRICT: "http://purl.oclc.org/ooxml/officeDocument/relationships",
}


def run(text, properties=""):
    return f"<r><rPr>{properties}</rPr><t>{text}</t></r>"


def paragraph(text):
    return f"<p>{run(text)}</p>"


def table(*rows):
    cells = ("".join(f"<tc>{paragraph(cell)}</tc>" for cell in row) for row in rows)
    return f"<tbl><tr>{'</tr><tr>'.join(cells)}</tr></tbl>"


BOX = f"<txbxContent>{paragraph('Boxed.')}</txbxContent>"
PARTS = {
    "styles": '<style w:styleId="Key"><rPr><vanish/></rPr></style>'
    '<style w:styleId="Answer"><basedOn w:val="Key"/></style>'
    '<style w:styleId="Loop"><basedOn w:val="Loop"/></style>',
    "footnotes": f'<footnote w:id="1">{paragraph("Foot.")}</footnote>'
    f'<footnote w:id="2">{paragraph("Unused.")}</footnote>',
    "endnotes": f'<endnote w:id="1">{paragraph("End.")}</endnote>',
    "header": paragraph("Head."),
}


def write_docx(path, body, namespace=USUAL):
    def relations(targets):
        listed = (
            f'<Relationship Id="{kind}" Type="{KINDS[namespace]}/{kind}" Target="{target}"/>'
            for kind, target in targets.items()
        )
        return f"<Relationships>{''.join(listed)}</Relationships>"

    names = f'xmlns="{namespace}" xmlns:w="{namespace}" xmlns:r="{KINDS[namespace]}" xmlns:mc="urn:mc"'
    with ZipFile(path, "w") as package:
        package.writestr("_rels/.rels", relations({"officeDocument": "/word/document.xml"}))
        package.writestr("word/_rels/document.xml.rels", relations({kind: f"{kind}.xml" for kind in PARTS}))
        for name, content in (PARTS | {"document": f"<body>{body}</body>"}).items():
            package.writestr(f"word/{name}.xml", f"<{name} {names}>{content}</{name}>")
    return path


def lines(path):
    return [line for line in "".join(document_text(path)).splitlines() if line]


def cleaned(*corpus, out):
    assert main(["clean", *map(str, corpus), "--out", str(out), "--quiet"]) == 0
    return (out / "sentences.txt").read_text(encoding="utf-8").lower()


@pytest.mark.parametrize("namespace", [USUAL, STRICT], ids=["usual", "strict"])
@pytest.mark.parametrize(
    ("content", "visible"),
    [
        (
            f"{run('One ')}<r><mc:AlternateContent><mc:Choice>{BOX}</mc:Choice>"
            f"<mc:Fallback>{BOX}</mc:Fallback></mc:AlternateContent></r>{run('line.')}",
            ["One line.", "Boxed."],
        ),
        ('<r><t>page</t><br w:type="page"/><t>Next</t></r>', ["page", "Next"]),
        ("<r><t>un</t><lastRenderedPageBreak/><t>broken</t></r>", ["unbroken"]),
        (
            "<pPr><tabs><tab/></tabs></pPr><r><t>a</t><tab/><t>T</t><noBreakHyphen/><t>shirt</t></r>",
            ["a\tT-shirt"],
        ),
        (
            run("Said.") + '<r><footnoteReference w:id="1"/><endnoteReference w:id="1"/></r>' * 2,
            ["Said.", "Foot.", "End."],
        ),
        (run("Seen") + run("hidden", "<vanish/>") + run(".", '<vanish w:val="0"/>'), ["Seen."]),
        (run("Seen.", '<rStyle w:val="Loop"/>') + run("hidden", '<rStyle w:val="Answer"/>'), ["Seen."]),
        ('<pPr><pStyle w:val="Answer"/></pPr>' + run("hidden"), []),
        (f'<del><r><footnoteReference w:id="2"/></r></del><ins>{run("New.")}</ins>', ["New."]),
        ("<r><instrText>PAGE</instrText></r>" + run("Shown."), ["Shown."]),
        ("<pPr><sectPr>" + '<headerReference r:id="header"/>' * 2 + "</sectPr></pPr>", ["Head."]),
    ],
    ids=range(11),
)
def test_a_word_document_gives_its_visible_text_once(tmp_path, namespace, content, visible):
    assert lines(write_docx(tmp_path / "a.docx", f"<p>{content}</p>", namespace)) == visible


@pytest.mark.parametrize("body", ["<p>", "<sdt>" * 5000 + "</sdt>" * 5000], ids=["cut short", "nested"])
def test_a_damaged_word_document_is_named(tmp_path, body):
    with pytest.raises(ForewordError, match=r"a\.docx is damaged"):
        lines(write_docx(tmp_path / "a.docx", body))


def test_a_password_column_is_left_out_of_documents_and_pages(tmp_path):
    write_docx(tmp_path / "a.docx", table(["Site", "Password"], ["bank", "quokka"], ["shop", "wombat"]))
    (tmp_path / "b.html").write_text("<table><tr><th>Password<th>Site<tr><td><p>numbat<td>school</table>")
    sentences = cleaned(tmp_path / "a.docx", tmp_path / "b.html", out=tmp_path / "out").splitlines()
    assert [line for line in sentences if line not in ("site", "password")] == ["bank", "shop", "school"]


PAGE = """<!DOCTYPE html>
<html><head><title>Tab</title><style>
p { colour: red }
</style><SCRIPT>
if (a < b) { document.write("<p>code</p>") }
</SCRIPT></head>
<body><!-- a
comment --><![if word]><h1>Caf&eacute; news</h1>
<p class="wide"
   id=first>We <b>op</b>en at
   dawn.<br>Come early.
<p hidden>Unseen <i>words</i>
<p>Last.<div style="display: none"><div>Unseen</div> too.</div><template>Unseen.</template></body></html>
"""


@pytest.mark.parametrize("name", ["page.html", "PAGE.HTM", "page.txt", "page"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_web_page_gives_only_its_prose(tmp_path, name, encoding):
    (tmp_path / name).write_text(PAGE, encoding=encoding, newline="\r\n")
    assert lines(tmp_path / name) == ["Café news", "We open at dawn.", "Come early.", "Last."]


@pytest.mark.parametrize(
    "start",
    [
        "--- \ntitle: x \n---\t\n",
        "\n---\n# draft\n\ntitle: x\ntags:\n  - y\n...\n",
        '+++\ntitle = "x"\n+++\n',
        "<script>\nlet x\n</script>\n<!-- y\n-->\n<STYLE>p {}</STYLE>\n",
    ],
)
def test_markdown_gives_only_its_prose(tmp_path, start):
    (tmp_path / "a.md").write_text(f"{start}Prose.\n", newline="\r\n")
    assert lines(tmp_path / "a.md") == ["Prose."]


@pytest.mark.parametrize("given", ["texts", "texts/*", "texts.zip"])
def test_settings_and_code_among_texts_are_left_out(tmp_path, given):
    files = {"a.txt": "we met", "Desktop.ini": "[Shell]\nIcon=folder", "a.css": "body", "a.js": "let it"}
    (tmp_path / "texts").mkdir()
    with ZipFile(tmp_path / "texts.zip", "w") as archive:
        for name, text in files.items():
            (tmp_path / "texts" / name).write_text(text)
            archive.writestr(name, text)
    assert cleaned(tmp_path / given, out=tmp_path / "out") == "we met\n"


@pytest.mark.skipif(os.name == "nt", reason="Windows has no ulimit.")
@pytest.mark.parametrize("given", ["zips", "zips/*"])
def test_more_zips_than_a_process_may_have_open(tmp_path, given):
    (tmp_path / "zips").mkdir()
    for number in range(300):
        with ZipFile(tmp_path / "zips" / f"{number}.zip", "w") as archive:
            archive.writestr("a.txt", "word " * (number + 1))
    command = f'ulimit -n 256 && "$0" -m lmbuild clean {given} --out out --quiet'
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}
    subprocess.run(["sh", "-c", command, sys.executable], cwd=tmp_path, env=environment, check=True)
    assert len((tmp_path / "out" / "sentences.txt").read_text().splitlines()) == 300


def test_a_part_is_found_in_any_case_and_is_limited_whatever_its_name(tmp_path, monkeypatch):
    relation = f'<Relationship Id="1" Type="{KINDS[USUAL]}/officeDocument" Target="/my%20text.bin"/>'
    with ZipFile(path := tmp_path / "odd.docx", "w") as package:
        package.writestr("_rels/.rels", f"<Relationships>{relation}</Relationships>")
        package.writestr("My Text.bin", f"<document><body>{paragraph('Found. ' * 50)}</body></document>")
    assert "".join(document_text(path)).split() == ["Found."] * 50
    monkeypatch.setattr("lmbuild.inputs.word_documents._LARGEST_PART", 300)
    with pytest.raises(ForewordError, match="Split it up"):
        list(document_text(path))
