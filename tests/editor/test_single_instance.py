import os
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtWidgets import QDialog

from editor.window.single_instance import SingleInstance

ROOT = Path(__file__).parents[2]


@pytest.fixture
def running(writer):
    instance = SingleInstance()
    assert not instance.hand_over([], "")
    instance.listen(writer.window.take_over)
    yield writer
    instance.stop_listening()
    instance.release()


@pytest.fixture
def foreword(qtbot, tmp_path):
    """Runs the command in another folder, until it ends."""

    def run(*arguments):
        command, environment = [sys.executable, "-m", "editor", *arguments], {"PYTHONPATH": str(ROOT)}
        with subprocess.Popen(command, cwd=tmp_path, env=os.environ | environment) as process:
            try:
                qtbot.waitUntil(lambda: process.poll() is not None)
            finally:
                process.kill()
        assert process.returncode == 0

    return run


def test_a_second_start_opens_a_tab_in_the_running_window(running, foreword, tmp_path, qtbot):
    name = "caf\udce9.txt" if sys.platform == "linux" else "café.txt"
    (tmp_path / name).write_text("Other")
    running.type("Unsaved")
    foreword(name)
    foreword(name)
    qtbot.waitUntil(lambda: running.window.tabs.current.path == tmp_path / name)
    assert [document.page.lines.text() for document in running.window.tabs.documents] == ["Unsaved", "Other"]


def test_its_model_is_for_its_files_alone(running, foreword, qtbot):
    running.type("Mine")
    foreword("--model", "de", "brief.txt")
    qtbot.waitUntil(lambda: running.loader.in_use == "de")
    running.press("Ctrl+PgUp")
    qtbot.waitUntil(lambda: running.loader.in_use == "en")
    assert running.text == "Mine|"


def test_the_tab_waits_for_a_dialog(running, foreword, qtbot):
    dialog = QDialog(running.window)
    dialog.open()
    foreword("new.txt")
    assert running.window.tabs.current.path is None
    dialog.close()
    qtbot.waitUntil(lambda: running.window.tabs.current.name == "new.txt")


def test_another_personal_folder_gets_its_own_window(running, tmp_path, monkeypatch):
    monkeypatch.setenv("FOREWORD_HOME", str(tmp_path / "another"))
    instance = SingleInstance()
    assert not instance.hand_over([tmp_path / "a.txt"], "")
    instance.release()
    assert running.window.tabs.current.path is None
