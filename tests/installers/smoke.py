"""Installs what is in dist, and uses it with real keys. `python -m installers --test` runs this file."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack

import docx
import pytest
from PIL import ImageGrab

from benchmarks.anywhere.desktop import Desktop, until
from installers.driving.editor import WatchedEditor, users_environment
from installers.driving.hands import X11Hands
from installers.driving.hands import hands as take_hands
from installers.driving.installation import Installation
from installers.freezing.contents import own_modules
from installers.product import BUILD, ROOT, is_small, program, size_limit
from predictor import Predictor
from predictor.neural.catalog import DEFAULT_NEURAL, prepared_folder, why_it_cannot_run

TEXTS = ["", "Thank you very ", "See you tom", "It is not neccesar", "We met at the caf", "I don’"]


def only_on(*systems):
    return pytest.mark.skipif(sys.platform not in systems, reason="it is for another system")


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    home = tmp_path_factory.mktemp("users") / "Zoë Ж"
    home.mkdir()
    installation = Installation(home)
    if installation.menu_entry.exists():
        pytest.exit("Foreword is installed for this user, and the test would remove it.", 1)
    installation.install()
    yield installation
    if installation.programs.exists():
        installation.remove()


@pytest.fixture(scope="module")
def hands():
    with take_hands() as taken:
        yield taken


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "Zoë Ж").mkdir()
    return tmp_path / "Zoë Ж"


@pytest.fixture
def run(installed, folder):
    def run_one(name, *arguments, given=""):
        command = [program(installed.programs, name), *arguments]
        options = {"env": users_environment(folder), "cwd": folder, "timeout": 600}
        done = subprocess.run(command, input=given, capture_output=True, encoding="utf-8", **options)
        assert done.returncode == 0, done.stderr
        return done.stdout.splitlines()

    return run_one


@pytest.fixture
def screenshot(request):
    (BUILD / "screenshots").mkdir(parents=True, exist_ok=True)
    return lambda: ImageGrab.grab().save(BUILD / "screenshots" / f"{request.node.name}.png")


@pytest.fixture
def start(installed, hands, folder, screenshot):
    def start_one(*arguments, model="en"):
        command = [program(installed.programs, "foreword"), "--watch", f"--model={model}", *arguments]
        editor = editors.enter_context(WatchedEditor(command, users_environment(folder)))
        hands.focus(editor.until(lambda now: now.best).middle)
        editor.until(lambda now: now.active and "loading" not in now.model)
        return editor

    with ExitStack() as editors:
        yield start_one
        screenshot()


def served(run, *options):
    requests = "".join(json.dumps({"text": text}) + "\n" for text in TEXTS)
    replies = run("foreword-predict", "--serve", *options, given=requests)
    return [json.loads(reply)["suggestions"] for reply in replies]


def take_chips(bar, hands):
    """One by its key, and a correction by a click, which must leave the focus alone. Returns the text."""

    def offered(text):
        return bar.until(lambda now: now.read == len(text) and now.chips and not now.waiting)

    hands.type("See you tom")
    hands.press(f"F{offered('See you tom').chips.index('tomorrow') + 1}")
    offered("See you tomorrow ")
    hands.type("if neccesar")
    shown = offered("See you tomorrow if neccesar")
    hands.click(*shown.centres[shown.chips.index("necessary")])
    offered("See you tomorrow if necessary ")
    hands.type("to")
    offered(written := "See you tomorrow if necessary to")
    return written


def test_the_installer_is_within_its_size(installed):
    assert installed.file.stat().st_size <= size_limit(installed.file)


def test_typing_a_chip_and_saving(start, hands, folder):
    letter = folder / "letter ü.txt"
    editor = start(letter)
    hands.type("See you tom")
    shown = editor.until(lambda now: now.text == "See you tom" and not now.waiting)
    hands.click(*shown.centres[shown.chips.index("tomorrow")])
    editor.until(lambda now: now.text == "See you tomorrow ")
    hands.type("at t")
    first = editor.until(lambda now: now.text.endswith("at t") and not now.waiting).chips[0]
    hands.shortcut("1")
    written = editor.until(
        lambda now: now.text.startswith(f"See you tomorrow at {first}") and now.unsaved
    ).text
    hands.shortcut("s")
    assert "went wrong" not in str(editor.until(lambda now: not now.unsaved).notices)
    assert letter.read_text(encoding="utf-8") == written


def test_a_new_word_document_is_saved(start, hands, folder):
    letter = folder / "letter.docx"
    editor = start(letter)
    hands.type("Dear all")
    editor.until(lambda now: now.text == "Dear all" and now.unsaved)
    hands.shortcut("s")
    editor.until(lambda now: not now.unsaved)
    assert [paragraph.text for paragraph in docx.Document(letter).paragraphs] == ["Dear all"]


@only_on("win32", "darwin")
def test_taking_chips_in_notepad_or_textedit(installed, hands, folder, screenshot):
    note = folder / "note.txt"
    note.touch()
    name, opener = (
        ("notepad", ["notepad"]) if sys.platform == "win32" else ("textedit", ["open", "-W", "-n", "-e"])
    )
    command = [program(installed.programs, "foreword"), "--watch", "--anywhere", "--model=en"]
    with WatchedEditor(command, users_environment(folder)) as bar, ExitStack() as cleanup:
        bar.until(lambda now: now.ready)
        other = cleanup.enter_context(subprocess.Popen([*opener, note]))
        cleanup.callback(other.kill)
        bar.until(lambda now: now.program == name and now.chips)
        written = take_chips(bar, hands)
        screenshot()
        hands.shortcut("s")
        until(lambda: note.stat().st_size)
        if sys.platform == "darwin":
            hands.shortcut("q")
    assert note.read_text(encoding="utf-8-sig") == written


@only_on("linux")
def test_taking_chips_in_a_gtk_program(installed, monkeypatch):
    from tests.editor.anywhere.test_x11 import Sample

    command = [program(installed.programs, "foreword"), "--watch", "--anywhere", "--model=en"]
    with Desktop() as desktop:
        monkeypatch.setenv("DISPLAY", desktop.environment["DISPLAY"])
        with WatchedEditor(command, desktop.environment | {"PYTHONPATH": ""}) as bar:
            bar.until(lambda now: now.ready)
            other = Sample(desktop, "gtk")
            other.focus("text")
            bar.until(lambda now: now.program == other.name and now.chips)
            other.comes_to_hold(take_chips(bar, X11Hands()))


@only_on("linux")
def test_dead_keys(start, hands):
    editor = start()
    hands.press("dead_acute", "e", "t")
    editor.until(
        lambda now: len(now.text) == 2
    )  # On a busy machine, Qt lets a composed letter overtake a key.
    hands.press("dead_circumflex", "e")
    assert editor.until(lambda now: len(now.text) >= 3).text == "Étê"


def test_the_neural_model_is_on_if_it_came_with_the_editor_and_quitting_is_clean(start, hands):
    editor = start()
    assert editor.state.model.endswith("+ neural") != is_small()
    hands.shortcut("q")
    assert editor.process.wait(60) == 0


def test_suggestions_are_those_of_the_source(run):
    source = Predictor("en", personal=False)
    assert served(run) == [source.suggest(text) for text in TEXTS]
    russian = Predictor("ru", personal=False).suggest("Доброе ут")
    assert run("foreword-predict", "--model=ru", "Доброе ут") == russian


@pytest.mark.skipif(bool(why_it_cannot_run()), reason=why_it_cannot_run())
def test_neural_suggestions_are_those_of_the_source(run, folder, monkeypatch):
    """The small edition downloads the model, as it would for a user."""
    suggested = served(run, "--neural")
    assert (folder / "cache").exists() == is_small()
    if is_small():
        monkeypatch.setenv("FOREWORD_CACHE", str(folder / "cache"))
    assert prepared_folder(DEFAULT_NEURAL).is_dir()
    source = Predictor("en", personal=False).with_neural()
    assert suggested == [source.suggest(text) for text in TEXTS]


def test_building_a_model_and_writing_with_it(run, start, hands, folder, invented_sentences):
    # Enough text to start the worker processes, and a file of each kind that needs a library.
    (folder / "many.txt").write_text(invented_sentences(200_000), encoding="utf-8")
    (folder / "old.txt").write_bytes("Le café est très bon, n’est-ce pas ?\r\n".encode("cp1252") * 9)
    document = docx.Document()
    for number in range(20):
        document.add_paragraph(f"The quokka met {number} wombats.")
    document.save(folder / "animals.docx")
    run("lmbuild", "build", "many.txt", "old.txt", "animals.docx", "--out", folder / "model")
    assert "très" in (folder / "model" / "sentences.txt").read_text(encoding="utf-8")
    editor = start(model=folder / "model")
    hands.type("The quo")
    shown = editor.until(lambda now: now.text == "The quo" and not now.waiting)
    assert any(chip.startswith("quokka") for chip in shown.chips)
    assert shown.model.startswith("model")


def test_learning_from_files(run, folder):
    (folder / "diary.txt").write_text("I met Zorblax today.\nThen Zorblax left.\n", encoding="utf-8")
    request = {"files": [str(folder / "diary.txt")], "model": "en", "topic": None}
    assert "Learnt" in run("foreword", "--learn", given=json.dumps(request))[-1]
    assert run("foreword-predict", "I met Zor")[0].startswith("Zorblax")


def test_every_part_loads(run, hands):
    parts = json.loads(run("foreword", "--parts")[-1])
    assert {name for name in own_modules() if "." in name} == set(parts["modules"])
    assert "svg" in parts["images"]
    assert set(parts["voices"]) - {"mock"}
    assert any("metrics_cpp" in name for name in parts["scorers"])


def test_what_is_bundled(installed):
    top = installed.programs.parent if sys.platform == "darwin" else installed.programs
    names = " ".join(path.name for path in top.rglob("*"))
    assert not [
        unused
        for unused in ("Qml", "Quick", "WebEngine", "Pdf", "avcodec", "icuuc.dll", "enchant")
        if unused in names
    ]
    if sys.platform == "linux":
        assert all(plugin in names for plugin in ("libcompose", "libibus", "libcups", "libqwayland"))
    for file in (
        *ROOT.glob("docs/**/*.md"),
        *ROOT.glob("docs/images/*"),
        *ROOT.glob("resources/translations/*"),
    ):
        assert any(top.glob(f"**/resources/**/{file.parent.name}/{file.name}")), file
    licences = next(top.rglob("LICENCES.txt")).read_text(encoding="utf-8")
    for text in (
        "GNU LESSER GENERAL PUBLIC",
        "Apache License",
        "CC BY-SA",
        "PYTHON SOFTWARE",
    ):
        assert text in licences
    assert "libssl" in licences or sys.platform != "linux"
    assert "onnxruntime 1" in licences or why_it_cannot_run()


@only_on("darwin")
def test_finder_opens_a_file_in_the_running_editor(installed, start, folder):
    (folder / "note.txt").write_text("From Finder", encoding="utf-8")
    editor = start()
    subprocess.run(["open", "-a", installed.menu_entry, folder / "note.txt"], check=True)
    assert editor.until(lambda now: now.text).text == "From Finder"


@only_on("linux")
def test_the_desktop_entry(installed):
    subprocess.run(["desktop-file-validate", installed.menu_entry], check=True)
    assert f'Exec="{installed.programs}/foreword" %F' in installed.menu_entry.read_text(encoding="utf-8")


@only_on("win32")
def test_open_with(installed):
    import winreg

    with winreg.OpenKey(winreg.HKEY_CURRENT_USER, r"Software\Classes") as classes:
        with winreg.OpenKey(classes, r".txt\OpenWithProgids") as offered:
            assert winreg.QueryValueEx(offered, "Foreword.Text")
        command = winreg.QueryValue(classes, r"Foreword.Text\shell\open\command")
    assert command == f'"{program(installed.programs, "foreword")}" "%1"'


@only_on("linux", "win32")
def test_an_open_editor_is_not_replaced(installed, start, hands):
    editor = start()
    with pytest.raises(subprocess.CalledProcessError):
        installed.install()
    hands.type("Still here")
    assert editor.until(lambda now: now.text == "Still here").best


@only_on("linux", "win32")
def test_upgrading_and_removing_keep_the_words(installed, run):
    installed.words.mkdir(parents=True, exist_ok=True)
    kept, stale = installed.words / f"kept-{os.getpid()}", installed.programs / "_internal" / "stale"
    kept.touch()
    stale.touch()
    installed.install()
    assert not stale.exists()
    assert installed.menu_entry.exists()
    assert "tomorrow" in run("foreword-predict", "See you tom")
    installed.remove()
    assert not installed.programs.exists()
    assert not installed.menu_entry.exists()
    assert kept.exists()
    kept.unlink()
