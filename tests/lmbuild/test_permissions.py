import os
import stat

import pytest

from lmbuild.cli import main

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows has no file modes.")
ARPA = "\\data\\\nngram 1=2\n\n\\1-grams:\n-0.4 plum\n-0.2 pear\n\n\\end\\"
COMMANDS = [
    "build given.txt --split 80/10/10 --out out",
    "build given.txt open.txt --per-source --out out",
    "build open.txt --block-list given.txt --out out",
    "clean given.txt --out out",
    "estimate given.txt --out out",
    "import given.txt --out out",
    "report given.txt --out out/report.html",
    "evaluate en --text given.txt --words 20 --out out/results.json",
]


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch, invented_sentences):
    monkeypatch.chdir(tmp_path)
    earlier = os.umask(0o022)
    for name in ("given.txt", "open.txt"):
        (tmp_path / name).write_text(invented_sentences(60))
    yield
    os.umask(earlier)


def modes(command, folder):
    assert main([*command.split(), "--quiet"]) == 0
    return {stat.S_IMODE(path.stat().st_mode) for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize("mode", [0o600, 0o640, 0o644], ids=oct)
@pytest.mark.parametrize("command", COMMANDS)
def test_no_output_is_more_open_than_the_input(tmp_path, command, mode):
    if command.startswith("import"):
        (tmp_path / "given.txt").write_text(ARPA)
    elif "--block-list" in command:
        (tmp_path / "given.txt").write_text("plum\n")
    (tmp_path / "given.txt").chmod(mode)
    assert modes(command, tmp_path / "out") == ({mode, 0o644} if "--per-source" in command else {mode})


def test_an_open_model_becomes_private_when_private_text_goes_in(tmp_path):
    assert modes("build open.txt --out out", tmp_path / "out") == {0o644}
    (tmp_path / "given.txt").chmod(0o600)
    assert modes("build open.txt given.txt --out out", tmp_path / "out") == {0o600}


def test_a_private_folder_makes_its_files_private(tmp_path):
    (tmp_path / "diary").mkdir(mode=0o700)
    (tmp_path / "given.txt").rename(tmp_path / "diary" / "given.txt")
    assert modes("build diary --out out", tmp_path / "out") == {0o600}
