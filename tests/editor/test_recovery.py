import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from editor.recovery import writer as recovery


def on_disk(home):
    """Drafts are left out, since they may go at any moment."""
    return b"".join(path.read_bytes() for path in home.glob("recovery/*.jsonl"))


def type_and_delete_a_pin(writer, home):
    recovery = writer.window.tabs.current.recovery
    writer.type("Hello\nMy PIN is 4321")
    recovery.flush()
    assert b"4321" in on_disk(home)
    writer.press(*["Backspace"] * 14)


@contextmanager
def full_disk():
    import resource

    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def test_deleted_text_leaves_the_disk_even_while_typing_goes_on(writer, home, qtbot, monkeypatch):
    assert recovery._COMPACT_MS < 50_000
    monkeypatch.setattr(recovery, "_COMPACT_MS", 300)
    type_and_delete_a_pin(writer, home)

    def is_gone():
        writer.type(" ")
        writer.window.tabs.current.recovery.flush()
        return b"PIN" not in on_disk(home)

    qtbot.waitUntil(is_gone)
    assert b"Hello" in on_disk(home)


def test_deleted_text_is_not_kept_for_later(writer, home, start):
    type_and_delete_a_pin(writer, home)
    writer.quit()
    assert b"PIN" not in on_disk(home)
    assert start().text == "Hello\n|"


@pytest.mark.skipif(sys.platform == "win32", reason="needs a limit on the size of files")
@pytest.mark.parametrize("has_crashed", [False, True])
def test_kept_text_is_shown_on_a_full_disk_and_stays_kept(start, home, has_crashed):
    writer = start()
    writer.type("Keep me")
    writer.quit()
    if has_crashed:
        next(home.glob("recovery/*.jsonl")).with_suffix(".lock").write_text("99999999\npython\n")
    with full_disk():
        writer = start()
        text = writer.text
        writer.quit()
    assert (text, writer.window.isVisible()) == ("Keep me|", False)
    assert start().text == "Keep me|"


def test_a_recovery_folder_that_cannot_be_read_is_named(start, home, monkeypatch):
    def iterdir(path, real=Path.iterdir):
        if path.name == "recovery":
            raise PermissionError(13, "Permission denied")
        return real(path)

    monkeypatch.setattr(Path, "iterdir", iterdir)
    assert any(str(home / "recovery") in text for text in start().window.notices.texts())
