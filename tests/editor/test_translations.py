import ast
import json
import os
import re
import subprocess
import sys
from string import Formatter

import polib
import pytest
from PySide6.QtWidgets import QComboBox, QLabel

from editor.settings.language import INTERFACE_LANGUAGE
from editor.settings.store import Settings
from predictor.translation import CATALOGUES, LANGUAGE_VARIABLE, language_names, tr_plural, use_language
from tools.translations import ROOT, plural_count, sources, template

CODES = sorted(path.stem for path in CATALOGUES.glob("*.po"))
QT_TEXT = re.compile(
    r"Q(Action|CheckBox|GroupBox|Label|Menu|PushButton|RadioButton)|add(Action|Button|Menu|Row|Tab)|showMessage"
    r"|set(Accessible(Name|Description)|\w*Text|\w*Title|\w*Tip|Prefix|Suffix)"
    r"|add|add_choice|add_switch|submenu|button|plain_label|heading|switch|tick_box|post|tell"
)
NOT_WORDS = re.compile(r"&?Foreword|Ctrl\+.*")
SHOW_WINDOW = """
import json
from editor.settings.language import choose_language
choose_language()
from PySide6.QtGui import QKeySequence
from editor.app import launch
app, window = launch([])
menus = {"": [action.text() for action in window.menuBar().actions()]}
for menu in window.menuBar().actions():
    menu.menu().aboutToShow.emit()
    menus[menu.text()] = [action.text() for action in menu.menu().actions()]
print(json.dumps([menus, QKeySequence("Ctrl+S").toString(QKeySequence.SequenceFormat.NativeText)]))
window.stopping = True
window.close()
window.workers.close()
"""


@pytest.fixture(scope="module")
def messages():
    return {(entry.msgid, entry.msgid_plural) for entry in template()}


@pytest.fixture(scope="module", params=CODES)
def catalogue(request):
    return polib.pofile(str(CATALOGUES / f"{request.param}.po"))


def placeholders(text):
    return {(name, spec) for _, name, spec, _ in Formatter().parse(text) if name is not None}


def run_python(program, **variables):
    environment = {name: value for name, value in os.environ.items() if name != LANGUAGE_VARIABLE}
    command = [sys.executable, "-c", program]
    return subprocess.check_output(command, env=environment | variables, cwd=ROOT, text=True, timeout=120)


def test_a_catalogue_has_the_messages_of_the_source(catalogue, messages):
    listed = {(entry.msgid, entry.msgid_plural) for entry in catalogue}
    assert not listed ^ messages, "Run python -m tools.translations, and translate what is new."


def test_every_message_is_translated(catalogue):
    assert [entry.msgid for entry in catalogue if not entry.translated()] == []


def test_translations_keep_their_placeholders_and_plural_forms(catalogue):
    for entry in catalogue:
        forms = list(entry.msgstr_plural.values()) or [entry.msgstr]
        assert len(forms) == (plural_count(catalogue) if entry.msgid_plural else 1), entry.msgid
        for form in forms:
            assert placeholders(form) == placeholders(entry.msgid_plural or entry.msgid), form
            assert re.findall(r"\*\.\w+", form) == re.findall(r"\*\.\w+", entry.msgid), form


def test_no_words_reach_qt_untranslated():
    found = []
    for path in (path for path in sources() if path.is_relative_to(ROOT / "editor")):
        for call in ast.walk(ast.parse(path.read_bytes())):
            if not isinstance(call, ast.Call):
                continue
            name = getattr(call.func, "attr", "") or getattr(call.func, "id", "")
            if name in ("tr", "tr_plural") and not isinstance(call.args[0], ast.Constant):
                found.append(f"{path.name}:{call.lineno}")
            if QT_TEXT.fullmatch(name) and (name, path.parent.name) != ("add", "word"):  # That one adds XML.
                found += [
                    f"{path.name}:{call.lineno} {part.value}"
                    for argument in call.args[:2]
                    for part in (argument.values if isinstance(argument, ast.JoinedStr) else [argument])
                    if isinstance(part, ast.Constant)
                    and isinstance(part.value, str)
                    and re.search("[A-Za-z]{2}", part.value)
                    and not NOT_WORDS.fullmatch(part.value)
                ]
    assert not found, " | ".join(found)


def test_the_installer_has_every_language():
    script = (ROOT / "installers" / "windows" / "languages.nsh").read_text(encoding="utf-8")
    blocks = [re.findall(r"LangString (\w+)", block) for block in script.split("MUI_LANGUAGE")[1:]]
    assert blocks == [blocks[0]] * len(language_names())


@pytest.mark.parametrize(
    ("code", "count", "expected"),
    [
        ("de", 1234, "1.234 Wörter"),
        ("fr", 0, "0 mot"),
        ("ru", 21, "21 слово"),
        ("ru", 1023, "1\xa0023 слова"),
        ("ru", 11, "11 слов"),
        ("xx", 1234, "1,234 words"),
    ],
)
def test_numbers_and_plurals_suit_the_language(code, count, expected):
    try:
        use_language(code)
        assert tr_plural("{count:,} word", "{count:,} words", count) == expected
    finally:
        use_language("en")


@pytest.mark.parametrize("code", CODES)
def test_the_window_follows_the_setting_and_its_alt_keys_do_not_clash(qapp, code):
    settings = Settings()
    settings[INTERFACE_LANGUAGE] = code
    settings.sync()
    menus, save_key = json.loads(run_python(SHOW_WINDOW))
    assert menus[""][0] == polib.pofile(str(CATALOGUES / f"{code}.po")).find("&File").msgstr
    for items in menus.values():
        letters = re.findall(r"&(\w)", " ".join(items).lower())
        assert len(letters) == len(set(letters)), items
    if code == "de" and sys.platform != "darwin":
        assert save_key == "Strg+S"


@pytest.mark.skipif(sys.platform != "linux", reason="Only there is the system's language a variable.")
@pytest.mark.parametrize(
    ("system", "expected"), [("de_AT", "de"), ("ja:fi", "fi"), ("en_GB:fr", "en"), ("ja", "en")]
)
def test_the_editor_and_its_jobs_follow_the_system_but_the_library_does_not(system, expected):
    show = "from predictor.translation import current_language; print(current_language(), flush=True)"
    choose = "from editor.settings.language import choose_language; choose_language()"
    job = f"import subprocess, sys; subprocess.run([sys.executable, '-c', {show!r}])"
    shown = run_python("\n".join([show, choose, show, job]), LANGUAGE=system, LC_ALL="", LANG="en_US.UTF-8")
    assert shown.split() == ["en", expected, expected]


def test_the_setting_names_each_language_itself_and_says_when_it_applies(writer):
    dialog = writer.show_settings("Appearance")
    box = next(box for box in dialog.findChildren(QComboBox) if box.accessibleName() == "Menu language")
    box.setCurrentIndex(box.findText("Русский"))
    assert writer.settings[INTERFACE_LANGUAGE] == "ru"
    assert any(
        "next starts" in label.text() and label.isVisibleTo(dialog) for label in dialog.findChildren(QLabel)
    )
