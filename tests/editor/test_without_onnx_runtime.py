"""Intel Macs have no ONNX Runtime."""

import subprocess
import sys

import pytest
from PySide6.QtWidgets import QCheckBox

from editor.assist.neural.switch import NEURAL_MODEL
from editor.window.welcome.panel import Welcome
from predictor.neural.catalog import DEFAULT_NEURAL

REASON = "The neural model needs ONNX Runtime, which is not made for Intel Macs."


def predict(*arguments):
    code = "import sys; sys.modules['onnxruntime'] = None; from predictor.cli import main; sys.exit(main())"
    return subprocess.run([sys.executable, "-c", code, *arguments], capture_output=True, text=True)


@pytest.fixture
def writer_without(monkeypatch, start):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    return start()


def test_the_command_says_so_and_goes_on():
    done = predict("--neural", "See you tom")
    assert "tomorrow" in done.stdout.split()
    assert done.stderr == f"foreword-predict: {REASON} Going on with the n-gram model alone.\n"


def test_nothing_is_downloaded():
    done = predict("--prepare")
    assert (done.returncode, done.stderr) == (1, f"foreword-predict: {REASON}\n")


def test_the_editor_gives_the_reason_in_place_of_the_choices(writer_without):
    window = writer_without.window
    menu = next(action.menu() for action in window.host.model_menu.actions() if "Neural" in action.text())
    menu.aboutToShow.emit()
    assert [(action.text(), action.isEnabled()) for action in menu.actions()] == [(REASON, False)]
    welcome = Welcome(window)
    writer_without.qtbot.addWidget(welcome)
    box = next(box for box in welcome.findChildren(QCheckBox) if box.text() == "Neural model")
    assert (box.isEnabled(), box.accessibleDescription()) == (False, REASON)


@pytest.mark.parametrize("chosen_earlier", ["", DEFAULT_NEURAL])
def test_the_writer_is_not_troubled_with_it(writer_without, chosen_earlier):
    writer_without.window.settings[NEURAL_MODEL] = chosen_earlier
    writer_without.type("I ")
    writer_without.press("Ctrl+1", "Ctrl+1", "Ctrl+1")
    writer_without.settle()
    assert not [text for text in writer_without.window.notices.texts() if "neural" in text]
    assert writer_without.window.status.model.text() == "English"
