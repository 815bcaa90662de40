import zipfile

import pytest

from predictor import ForewordError
from predictor.personal.importing import import_file

ROWS = "\tflorbin\ten-GB\nomw\ton my way\ten-GB\n\tZoë\t\nomw\ton my way\ten-US\nzb\tZorblax\ten\n"
EXPORT = f"# Gboard Dictionary version:1\n{ROWS}"
SECOND = "# Gboard Dictionary version:2\n# Gboard Dictionary format:shortcut\tword\tlanguage_tag\tpos_tag\n"


def zipped(path, **members):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(f"{name}.txt", text)
    return path


def imported(mine):
    return {entry.word for entry in mine.entries()}, mine.snippets()


@pytest.mark.parametrize(
    "data",
    [
        EXPORT.encode(),
        EXPORT.replace("\n", "\r\n").encode("utf-16"),
        EXPORT.encode("cp1252"),
        (SECOND + ROWS.replace("\n", "\t\n")).encode("utf-8-sig"),
        EXPORT.replace("\t", ";").encode(),
        "\n".join(line.strip() for line in EXPORT.splitlines()).encode(),
        "\n".join('"' + line.replace("\t", '"\t"') + '"' for line in EXPORT.splitlines()).encode(),
        None,
    ],
    ids=["plain", "utf-16", "windows", "version 2", "spreadsheet", "trimmed", "quoted", "zip"],
)
def test_words_are_added_and_shortcuts_become_snippets(predictor, tmp_path, data):
    path = zipped(tmp_path / "PersonalDictionary.zip", dictionary=EXPORT)
    if data:
        (path := tmp_path / "dictionary.txt").write_bytes(data)
    for _ in range(2):
        assert import_file(predictor.my_words, path) == "Added 3 words and 2 snippets."
        snippets = {"omw": "on my way", "zb": "Zorblax"}
        assert imported(predictor.my_words) == ({"florbin", "Zoë", "Zorblax"}, snippets)


def test_no_shortcut_replaces_another_or_is_lost_in_silence(predictor, tmp_path):
    predictor.my_words.set_snippet("ty", "mine")
    rows = 'ty\tthank you\ten\nty\t"Ta", ½ a lot\ten\n@@\tme at home\ten\n\tNew York\ten\n'
    path = zipped(tmp_path / "words.zip", dictionary=SECOND + rows)
    for _ in range(2):
        told = import_file(predictor.my_words, path)
        assert "“@@”" in told
        assert "“New York”" in told
        snippets = {"ty": "mine", "ty2": "thank you", "ty3": '"Ta", ½ a lot'}
        assert imported(predictor.my_words) == (set(), snippets)


def test_a_zip_that_cannot_be_used_says_why(predictor, tmp_path):
    path = zipped(tmp_path / "words.zip", one=EXPORT, two=EXPORT)
    with pytest.raises(ForewordError, match="one list"):
        import_file(predictor.my_words, path)
    path.write_bytes(path.read_bytes()[:60])
    with pytest.raises(ForewordError, match="damaged"):
        import_file(predictor.my_words, path)
    assert imported(predictor.my_words) == (set(), {})
