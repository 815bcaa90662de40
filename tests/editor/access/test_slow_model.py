"""Someone who dwells or scans, with a neural model that takes its time."""

import threading
from types import SimpleNamespace

import pytest

from editor.assist.access import options
from editor.assist.neural import switch
from editor.assist.neural.recommending import Machine
from editor.assist.suggestions import pace
from predictor.neural.catalog import MODELS


@pytest.fixture
def answer(writer, monkeypatch):
    """Lets the neural model answer, which it then does in time."""
    monkeypatch.setattr(pace, "wait_for_chips", lambda _: 30)
    may_answer = threading.Event()

    def suggest(*_):
        assert may_answer.wait(30)
        return ["Icelandic", "Irish"]

    writer.window.suggestions.scheduler.neural = SimpleNamespace(
        suggest=suggest, read_ahead=lambda *_: iter(())
    )
    yield may_answer.set
    may_answer.set()


def test_a_dwell_starts_only_once_its_chip_is_final(pointer, answer, writer):
    writer.type("I")
    chip = writer.window.chips.chips[0]
    point = chip.mapToGlobal(chip.rect().center())
    pointer.rest(point, 3000)
    assert (writer.text, pointer.dwell.progress) == ("I|", 0)
    answer()
    writer.settle()
    word = chip.word
    pointer.rest(point, 1000)
    assert (word, writer.text) in (("Icelandic", "Icelandic |"), ("Irish", "Irish |"))


def test_the_scan_waits_for_the_chips(switches, answer, writer, qtbot):
    writer.type("I")
    user = switches("one_switch")
    writer.settings[options.SCAN_TIME] = 200
    steps = []
    writer.window.assistant.access.scanned.connect(steps.append)
    qtbot.wait(2000)
    assert steps == []
    answer()
    qtbot.waitUntil(lambda: bool(steps))
    assert set(writer.window.chips.words()) == {"Icelandic", "Irish", ""}
    assert user.names()


def test_chips_do_not_change_once_a_switch_has_moved_the_scan(switches, answer, writer):
    user = switches()
    writer.type("I")
    user.step()
    chips = writer.window.chips.words()
    answer()
    writer.settle()
    assert writer.window.chips.words() == chips
    assert all(chip.startswith("I") for chip in chips)


@pytest.mark.parametrize("way", ["pointer", "switches"])
def test_a_model_is_chosen_with_no_keyboard(way, request, writer, monkeypatch, qtbot):
    user = request.getfixturevalue(way) if way == "pointer" else request.getfixturevalue(way)()
    neural, chosen = writer.window.assistant.neural, []
    monkeypatch.setattr(switch, "this_machine", lambda: Machine(16_000, 20e9))
    monkeypatch.setattr("editor.assist.neural.dialog.is_prepared", lambda _: True)
    monkeypatch.setattr(neural, "choose", chosen.append)
    neural._offer()
    user.settle()
    user.in_dialog("Compare Models…", "Medium model: Turn On")
    assert chosen == list(MODELS)[1:2]
