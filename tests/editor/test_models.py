import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QApplication, QFileDialog, QProgressBar, QPushButton

from editor.background.programs import command

GERMAN = "Der Hund schläft im Garten.\nDie Katze schläft im Haus.\n"


def click(parent, name):
    next(b for b in parent.findChildren(QPushButton) if b.text().replace("&", "") == name).click()


def start_building(writer, monkeypatch, path):
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([str(path)], ""))
    writer.choose("Build a Model", writer.window.host.model_menu)
    dialog = QApplication.activeModalWidget()
    click(dialog, "Add Files…")
    click(dialog, "Build")


def finish_building(writer):
    writer.qtbot.waitUntil(lambda: not writer.window.models.building.job.running, timeout=60_000)
    writer.settle()


def test_each_document_keeps_its_model_and_learns_in_its_language(start, build_model, tmp_path):
    build_model(GERMAN, "--language", "de", "--name", "Hunde").rename(models := tmp_path / "hunde")
    (tmp_path / "home" / "models").mkdir(parents=True)
    models.rename(tmp_path / "home" / "models" / "hunde")
    paths = [tmp_path / "english.txt", tmp_path / "deutsch.txt"]
    for path in paths:
        path.touch()
    writer = start(*paths)
    writer.choose("Hunde", writer.window.host.model_menu)
    writer.type("Die Kat")
    writer.take("Katze")
    writer.press("Ctrl+S", "Ctrl+PgUp")
    writer.settle()
    assert writer.window.status.model.text() == "English"
    assert writer.loader.predictor.my_words.entries() == []
    writer.press("Ctrl+PgDown")
    assert "Katze" in [entry.word for entry in writer.loader.predictor.my_words.entries()]
    writer.quit()
    again = start()
    assert again.window.status.model.text() == "Hunde"
    again.press("Ctrl+PgUp")
    again.settle()
    assert again.window.status.model.text() == "English"


@pytest.mark.parametrize(("system", "name"), [("nl_BE", "Eigen"), ("ja_JP", "English")])
def test_the_first_default_follows_the_system_language(start, build_model, home, monkeypatch, system, name):
    (home / "models").mkdir(parents=True)
    build_model(GERMAN, "--language", "nl", "--name", "Eigen").rename(home / "models" / "nl")
    monkeypatch.setattr(QLocale, "system", lambda: QLocale(system))
    assert start(model="").window.status.model.text() == f"{name}"


def test_a_model_is_built_from_files_and_switched_to(writer, monkeypatch, tmp_path, home):
    (tmp_path / "a.txt").write_text(GERMAN, encoding="utf-8")
    start_building(writer, monkeypatch, tmp_path / "a.txt")
    finish_building(writer)
    assert writer.window.status.model.text() == "My model"
    writer.begin("Die Kat|")
    assert "Katze" in writer.window.chips.words()
    assert not (home / "models" / "My model" / "sentences.txt").exists()


def test_a_cancelled_build_leaves_nothing(writer, monkeypatch, tmp_path, home, invented_sentences):
    (tmp_path / "a.txt").write_text(invented_sentences(40_000))
    start_building(writer, monkeypatch, tmp_path / "a.txt")
    bar = writer.window.notices.findChild(QProgressBar)
    writer.qtbot.waitUntil(lambda: bar.value() > 0, timeout=60_000)
    click(writer.window.notices, "Cancel")
    finish_building(writer)
    assert list(home.glob("models/*")) == []
    assert writer.window.status.model.text() == "English"


def test_a_failed_build_says_why(writer, monkeypatch, tmp_path):
    start_building(writer, monkeypatch, tmp_path / "gone.txt")
    finish_building(writer)
    assert "gone.txt does not exist" in writer.window.notices.texts()[-1]


def test_a_packaged_editor_looks_beside_itself_and_reports_a_missing_program(writer, monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(sys, "executable", str(tmp_path / "foreword"))
    assert Path(*command("lmbuild")).with_suffix("") == tmp_path / "lmbuild"
    start_building(writer, monkeypatch, tmp_path / "a.txt")
    finish_building(writer)
    assert "could not be started" in writer.window.notices.texts()[-1]
