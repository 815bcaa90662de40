"""Writing over a file that a running program has mapped would crash it, so files are replaced by renaming."""

import os
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

from predictor import Predictor
from predictor.neural.catalog import WEIGHTS

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows refuses to replace an open file.")
LINUX = Path(__file__).parents[2] / "installers" / "linux"


@pytest.mark.skipif(sys.platform != "linux", reason="It is Linux's installer.")
def test_installing_again_leaves_an_open_model_whole(tmp_path):
    unpacked = shutil.copytree(LINUX, tmp_path / "unpacked")
    (unpacked / "foreword").touch(0o755)
    (unpacked / "foreword.svg").touch()

    def install_with(weights):
        (unpacked / WEIGHTS).write_text(weights)
        environment = {"HOME": str(tmp_path), "PATH": os.environ["PATH"]}
        subprocess.run(["sh", unpacked / "install.sh"], env=environment, check=True)
        return tmp_path / ".local" / "lib" / "foreword" / WEIGHTS

    with install_with("old").open() as in_use:
        assert install_with("new").read_text() == "new"
        assert in_use.read() == "old"


@pytest.mark.skipif(
    not all(map(shutil.which, ("xdg-mime", "update-desktop-database"))), reason="It needs a Linux desktop."
)
def test_word_documents_are_offered_but_keep_their_usual_program(tmp_path):
    word = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"
    unpacked = shutil.copytree(LINUX, tmp_path / "unpacked")
    (unpacked / "foreword").touch(0o755)
    (unpacked / "foreword.svg").touch()
    (entries := tmp_path / "system" / "applications").mkdir(parents=True)
    (entries / "office.desktop").write_text(f"[Desktop Entry]\nType=Application\nExec=sh\nMimeType={word};\n")
    environment = {"HOME": str(tmp_path), "PATH": os.environ["PATH"], "XDG_DATA_DIRS": str(entries.parent)}
    run = partial(subprocess.check_output, env=environment, text=True)
    run(["update-desktop-database", entries])
    run(["sh", unpacked / "install.sh"])
    assert f"{word}=foreword.desktop" in (tmp_path / ".local/share/applications/mimeinfo.cache").read_text()
    assert run(["xdg-mime", "query", "default", word]).strip() == "office.desktop"


def test_preparing_a_neural_model_again_leaves_the_open_one_whole(tmp_path, monkeypatch):
    install = pytest.importorskip("predictor.neural.install")  # Intel Macs cannot import it.
    monkeypatch.setenv("FOREWORD_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(
        install,
        "convert",
        lambda source, target, _: shutil.copyfile(source / "config.json", target / WEIGHTS),
    )

    def prepare_with(weights):
        (tmp_path / "config.json").write_text(weights)
        return install.prepare(str(tmp_path), lambda _: None) / WEIGHTS

    with prepare_with("old").open() as in_use:
        assert prepare_with("new").read_text() == "new"
        assert in_use.read() == "old"


def test_building_again_leaves_an_open_model_whole(build_model):
    folder = build_model("The plum is ripe.\n")
    predictor, before = Predictor(folder), (folder / "index.bin").read_bytes()
    with (folder / "index.bin").open("rb") as in_use:
        build_model("A pear fell.\n")
        assert in_use.read() == before
    assert predictor.suggest("The pl")[0].split()[0] == "plum"
