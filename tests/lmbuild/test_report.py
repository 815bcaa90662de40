import pytest
from lxml import html

from lmbuild.cli import main


@pytest.fixture
def report(tmp_path):
    def report(files, *options):
        (tmp_path / "in").mkdir(exist_ok=True)
        for name, text in files.items():
            (tmp_path / "in" / name).write_bytes(text.encode())
        out = tmp_path / "in" / "report.html"
        assert main(["report", str(tmp_path / "in"), "--out", str(out), "--quiet", *options]) == 0
        return html.fromstring(out.read_bytes())

    return report


def chart(page, view, caption):
    rows = page.xpath(f'//section[1]/div[@class="{view}"]//figure[figcaption="{caption}"]//li')
    return {row[0].text: int(row[1].text) for row in rows}


def test_the_figures_are_right(report):
    files = {"a.txt": "The green tea, green tea\r\nthe café\r\n", "b.txt": "Green tea. Tea 42 time\n"}
    page = report(files)
    assert [[cell.text for cell in row] for row in page.xpath("//tbody/tr")] == [
        ["a", "37", "2", "24", "32", "7", "4", "2", "4"],
        ["b", "23", "1", "22", "22", "4", "3", "1", "3"],
        ["All sources", "60", "3", "24", "54", "11", "5", "2", "4"],
    ]
    assert chart(page, "with", "2-grams") == {"green tea": 3, "the café": 1, "the green": 1}
    assert chart(page, "without", "2-grams") == {"green tea": 3}
    assert chart(page, "with", "3-grams") == {"the green tea": 1}
    assert "café" in page.xpath('//svg[@class="cloud"]/text/text()')
    assert html.tostring(report(files)) == html.tostring(page)


def test_text_stays_text_and_the_page_stands_alone(report):
    title = '</title><script src="x.js"></script>'
    page = report({"a&b 'c'.txt": f"it's &lt;img src=x&gt; {title} fine"}, "--title", title)
    assert page.findtext(".//h1") == title
    assert page.findtext(".//h2") == "a&b 'c'"
    assert not page.xpath("//script | //img | //link | //*[@src]")
    assert all(target.startswith("#") for target in page.xpath("//@href"))


def test_an_evaluation_is_included(report, build_model, tmp_path, capsys):
    folder, saved = build_model("the cat sat"), tmp_path / "scores.json"
    assert main(["evaluate", str(folder), "--text", str(tmp_path / "model.txt"), "--out", str(saved)]) == 0
    page = report({"a.txt": "word"}, "--evaluation", str(saved), "--language", "xx")
    assert page.xpath('//section[@id="evaluation"]//tbody//th/text()') == [str(folder)]
    saved.write_text(saved.read_text().replace('"top1"', '"top"'))
    assert main(["report", str(folder), "--out", str(tmp_path / "r.html"), "--evaluation", str(saved)]) == 1
    assert "is not the JSON" in capsys.readouterr().err
