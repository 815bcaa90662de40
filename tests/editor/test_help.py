"""The Help window, and the manual that it shows."""

import re
from pathlib import Path

import pytest
from markdown_it import MarkdownIt
from PySide6.QtCore import QUrl

from editor.window.help.page import MANUAL, anchor

ROOT = Path(__file__).parents[2]
PAGES = sorted(MANUAL.rglob("*.md"))


def parse(page):
    return MarkdownIt("commonmark").enable("table").parse(page.read_text(encoding="utf-8"))


def links(page):
    """Those to pages and pictures, short of the web."""
    inline = (child for token in parse(page) for child in token.children or ())
    addresses = (token.attrGet("href") or token.attrGet("src") for token in inline)
    return [QUrl(address) for address in addresses if address and not address.startswith("https:")]


def target(page, link):
    return (page.parent / link.path()).resolve() if link.path() else page


def anchors(page):
    tokens = parse(page)
    return {anchor(tokens[at + 1].content) for at, token in enumerate(tokens) if token.type == "heading_open"}


def title(page):
    return parse(page)[1].content


@pytest.fixture
def dialog(writer):
    writer.choose("Manual", writer.window.help_menu)
    return writer.window.help_dialog


@pytest.mark.parametrize(
    "page", [*ROOT.glob("*.md"), *PAGES], ids=lambda page: page.relative_to(ROOT).as_posix()
)
def test_every_link_and_anchor_leads_somewhere(page):
    for link in links(page):
        found = target(page, link)
        assert found.is_file(), link
        assert not link.fragment() or link.fragment() in anchors(found), link
        assert page not in PAGES or found.is_relative_to(MANUAL), "An installed manual has nothing else"


def test_the_readme_leads_to_every_page():
    readme = ROOT / "README.md"
    assert {target(readme, link) for link in links(readme)} >= set(PAGES)


def test_the_pages_that_the_source_names_exist():
    kinds = (".py", ".sh", ".toml", ".po", ".nsi", ".yml")
    folders = (".github", "benchmarks", "editor", "installers", "lmbuild", "predictor", "resources", "tools")
    files = (file for folder in (*folders, "tuning") for file in (ROOT / folder).rglob("*"))
    texts = (file.read_text(encoding="utf-8") for file in (*ROOT.iterdir(), *files) if file.suffix in kinds)
    named = {ROOT / name for text in texts for name in re.findall(r"\bdocs/[\w/-]+\.md", text)}
    assert named
    assert named <= set(PAGES)


def test_help_has_the_keys(writer):
    writer.choose("Keys", writer.window.help_menu)
    assert re.search(r"Say the Last Sentence\s+F8", writer.window.help_dialog.page.toPlainText())


def test_help_lists_every_page_with_the_writers_first(dialog):
    titles = [dialog.contents.itemText(row) for row in range(1, dialog.contents.count())]
    line = titles.index("")
    assert dialog.contents.currentText() == titles[0] == "Getting started"
    assert set(titles[:line]) == {title(page) for page in MANUAL.glob("*.md") if page.stem != "figures"}
    assert sorted(filter(None, titles)) == sorted(map(title, PAGES))


def test_help_follows_links_between_folders_and_to_headings(dialog):
    for link, name in (
        ("building/editor.md#secrets", "The editor in detail"),
        ("#files", "The editor in detail"),
        ("../access.md#switches", "Access"),
    ):
        dialog.page.anchorClicked.emit(QUrl(link))
        assert dialog.contents.currentText() == name
        assert dialog.page.verticalScrollBar().value() > 0


def test_help_shows_a_bar_in_a_table_as_it_is(dialog):
    dialog.page.open(MANUAL / "building" / "editor.md")
    assert "see you tom|" in dialog.page.toPlainText()
