import docx
import pytest
from PySide6.QtWidgets import QFileDialog, QInputDialog


@pytest.fixture
def dialog(writer):
    opened = writer.window.assistant.learning.show_my_words()
    writer.settle()
    return opened


def listed(dialog):
    return {word: state.split()[0].lower() for word, _, state, _ in dialog.words.table.rows}


def pick_files(monkeypatch, *paths):
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: (list(map(str, paths)), ""))


def finish_learning(writer):
    writer.qtbot.waitUntil(lambda: not writer.window.assistant.learning.job.running, timeout=60_000)
    writer.settle()
    return writer.window.notices.texts()[-1]


def test_words_are_searched_approved_and_recased(writer, learnt, click, monkeypatch):
    writer.type("the café wiht zorblatt ")
    dialog = writer.window.assistant.learning.show_my_words()
    tab = dialog.words
    tab.search.setText("CAFE")
    writer.settle()
    assert (list(listed(dialog)), tab.total.text()) == (["café"], "1 of 4 words")
    tab.search.setText("zorb")
    writer.settle()
    tab.table.selectRow(0)
    monkeypatch.setattr(QInputDialog, "getText", lambda *_, **__: ("ZorBlatt", True))
    click(tab, "Change Case…")
    tab.search.clear()
    tab.state.setCurrentText("Waiting for approval")
    writer.settle()
    assert list(listed(dialog)) == ["wiht"]
    tab.table.selectAll()
    click(tab, "Approve")
    assert listed(dialog) == {}
    assert "ZorBlatt" in learnt.chips(writer, "the zorb")
    tab.search.setText("two words")
    click(tab, "Add")
    assert "is not one word" in dialog.message.text()


def test_export_erase_and_import(writer, learnt, click, monkeypatch, tmp_path):
    export = tmp_path / "mine.json"
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(export), ""))
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(export), ""))
    writer.type("hello Zorblatt unfinish")
    dialog = writer.window.assistant.learning.show_my_words()
    click(dialog, "Export…")
    writer.answer("Erase")
    click(dialog, "Erase Everything…")
    writer.window.copy_whole_text()
    assert learnt.words(writer) == listed(dialog) == {}
    assert b"zorblatt" not in learnt.on_disk()
    click(dialog, "Import…")
    assert set(listed(dialog)) == {"hello", "Zorblatt"}
    export.write_text("{cut")
    click(dialog, "Import…")
    assert "damaged" in dialog.message.text()


def test_erasing_leaves_no_name_of_a_closed_file(writer, click, monkeypatch, tmp_path, home):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "Zorblatt.txt"), ""))
    writer.type("hello ")
    writer.press("Ctrl+S")
    writer.press("Ctrl+W")
    writer.settings.sync()
    assert "Zorblatt" in (home / "settings.ini").read_text()
    writer.answer("Erase")
    click(writer.window.assistant.learning.show_my_words(), "Erase Everything…")
    writer.settings.sync()
    assert "Zorblatt" not in (home / "settings.ini").read_text()


@pytest.mark.parametrize("keys", [["Tab"], ["Shift+Tab"] * 4], ids=["whole", "word by word"])
def test_a_snippet_expands_and_is_not_learnt(writer, dialog, learnt, click, keys):
    dialog.snippets.trigger.setText("addr")
    dialog.snippets.text.setPlainText("Walrus House\nPelican Road")
    click(dialog, "Save Snippet")
    dialog.close()
    writer.window.activateWindow()
    writer.qtbot.waitUntil(writer.window.isActiveWindow)
    writer.type("visit addr")
    writer.press(*keys)
    writer.type("soon")
    assert writer.text == "Visit Walrus House\nPelican Road soon|"
    assert learnt.kept(writer) == {"visit": 1, "soon": 1}


def test_a_snippet_is_renamed_and_deleted_and_a_draft_is_not_lost(writer, dialog, learnt, click):
    tab = dialog.snippets
    tab.text.setPlainText("Walrus House")
    for trigger in ("no good", "addr", "home"):
        tab.trigger.setText(trigger)
        click(tab, "Save Snippet")
    assert writer.loader.predictor.my_words.snippets() == {"home": "Walrus House"}
    tab.text.setPlainText("Changed")
    writer.answer("Cancel")
    dialog.close()
    assert dialog.isVisible()
    writer.answer("Delete")
    click(tab, "Delete…")
    assert tab.list.count() == 0
    assert b"walrus" not in learnt.on_disk()


def test_learning_from_files_names_those_that_it_cannot_read(writer, learnt, monkeypatch, tmp_path):
    (tmp_path / "a.txt").write_text("I met Zorblatt.", encoding="utf-16")
    (tmp_path / "b.md").write_text("We saw Quendrith.\n\n```\nwalrus\n```\n")
    word_file = docx.Document()
    word_file.add_paragraph("Ask Velmorix.")
    word_file.save(tmp_path / "c.docx")
    (tmp_path / "d.docx").write_text("cut short")
    pick_files(monkeypatch, *sorted(tmp_path.glob("?.*")))
    writer.choose("Learn from Files", writer.window.host.learning_menu)
    told = finish_learning(writer)
    assert "from 3 files" in told
    assert "d.docx is damaged" in told
    assert {"Zorblatt", "Quendrith", "Velmorix"} <= set(learnt.words(writer)) - {"walrus"}


def test_pausing_stops_learning_from_files(writer, monkeypatch, tmp_path, invented_sentences):
    (tmp_path / "a.txt").write_text(invented_sentences(20_000))
    pick_files(monkeypatch, tmp_path / "a.txt")
    writer.choose("Learn from Files", writer.window.host.learning_menu)
    writer.press("Ctrl+Shift+L")
    assert "Cancelled" in finish_learning(writer)
    writer.choose("Learn from Files", writer.window.host.learning_menu)
    assert "is paused" in writer.window.notices.texts()[-1]


def test_a_topic_is_learnt_switched_and_deleted(writer, dialog, learnt, click, monkeypatch, tmp_path):
    (tmp_path / "a.txt").write_text("The Quendrith cycle. Each Quendrith cell divides.")
    pick_files(monkeypatch, tmp_path / "a.txt")
    monkeypatch.setattr(QInputDialog, "getText", lambda *_: ("Cells & <b>life", True))
    click(dialog, "New Topic…")
    finish_learning(writer)
    assert "Quendrith" in learnt.chips(writer, "the Quend")
    (topics,) = (action.menu() for action in writer.window.host.learning_menu.actions() if action.menu())
    writer.choose("<b>life", topics)
    assert "Quendrith" not in writer.window.chips.words()
    dialog.topics.list.setCurrentRow(0)
    writer.answer("Delete")
    click(dialog.topics, "Delete…")
    assert b"quendrith" not in learnt.on_disk()


def test_quitting_asks_about_an_unsaved_snippet_while_there_is_a_way_back(writer, dialog):
    dialog.snippets.text.setPlainText("Walrus House")
    writer.answer("Cancel")
    assert not writer.window.close()
    assert dialog.snippets.text.toPlainText() == "Walrus House"
    writer.answer("Discard")
    assert writer.window.close()


def test_a_trigger_may_be_retyped_with_a_curly_apostrophe(writer, dialog, click):
    dialog.snippets.text.setPlainText("Walrus House")
    for trigger in ("c'est", "C’est"):
        dialog.snippets.trigger.setText(trigger)
        click(dialog, "Save Snippet")
    assert writer.loader.predictor.my_words.snippets() == {"C'est": "Walrus House"}
