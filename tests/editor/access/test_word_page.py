"""Speech, corrections and the access modes in a Word document."""

import docx
import pytest
from PySide6.QtCore import Qt

from editor.assist.access.presets import apply_preset
from editor.assist.access.speech.speaker import Speaker

pytestmark = pytest.mark.qt_log_ignore("pipewire", "Text-to-speech plug-in", extend=True)


@pytest.fixture
def essay(writer, tmp_path):
    document = docx.Document()
    document.add_heading("Roman roads", 1)
    opening = document.add_paragraph("They were straight ", "List Bullet")
    opening.add_run("becos").bold = True
    opening.add_run(" that was quick.")
    document.add_table(1, 1).cell(0, 0).text = "The invashun"
    document.add_paragraph()
    document.save(path := tmp_path / "essay.docx")
    writer.window.files.open(path)
    writer.qtbot.waitUntil(lambda: "invashun" in writer.page.lines.text())
    writer.press("Ctrl+End")
    writer.settle()
    return path


def test_corrections_keep_their_look_and_their_cell(writer, essay):
    writer.press("Shift+F7")
    for _ in range(2):
        writer.qtbot.keyClick(writer.menu(), Qt.Key.Key_Return)
    writer.settle()
    writer.window.activateWindow()
    writer.qtbot.waitUntil(writer.window.isActiveWindow)
    writer.press("Ctrl+S")
    saved = docx.Document(essay)
    assert saved.paragraphs[1].text == "They were straight because that was quick."
    assert [run.text for run in saved.paragraphs[1].runs if run.bold] == ["because"]
    assert saved.tables[0].cell(0, 0).text == "The invasion"


def test_headings_lists_and_cells_are_read_aloud(writer, essay, qtbot):
    apply_preset(writer.settings, "hear_it")
    speaker = writer.window.assistant.access.running[Speaker]
    qtbot.waitUntil(lambda: bool(speaker.voice.speech))
    said, say = [], speaker.voice.say
    speaker.voice.say = lambda text, *how: (said.append(text), say(text, *how))
    writer.press("Ctrl+R")
    qtbot.waitUntil(lambda: speaker.reader.target is None)
    assert " ".join(" ".join(said).split()) == (
        "Roman roads They were straight becos that was quick. The invashun"
    )


@pytest.mark.parametrize("way", ["pointer", "switches"])
def test_an_answer_is_written_and_saved_with_no_keyboard(writer, essay, way, request):
    user = request.getfixturevalue("pointer") if way == "pointer" else request.getfixturevalue(way)()
    user.choose("I")
    user.choose(word := writer.window.chips.words()[0])
    user.choose("Save")
    assert docx.Document(essay).paragraphs[-1].text == f"I {word} "
