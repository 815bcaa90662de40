"""The pages of the settings dialog."""

from collections.abc import Callable
from functools import partial

from editor.anywhere.options import ANYWHERE, LEARN_ANYWHERE
from editor.appearance import options as look
from editor.assist.access import settings_page as access
from editor.assist.access.options import CURRENT_LINE
from editor.assist.access.speech.settings_page import fill_speech
from editor.assist.assistant import Assistant
from editor.assist.languages import SPELLING, SPELLING_NAMES
from editor.assist.suggestions import options as chips
from editor.settings.form import Form
from editor.settings.language import INTERFACE_LANGUAGE, LANGUAGE_NAMES
from predictor.translation import tr


def _suggestions(form: Form) -> None:
    form.number(tr("&Number of chips"), chips.CHIP_COUNT)
    form.number(tr("Chip &size"), chips.CHIP_SIZE, "%")
    form.choice(tr("&Place"), chips.CHIP_PLACE, chips.PLACE_NAMES)
    form.choice(tr("Chip &keys"), chips.CHIP_KEYS, chips.KEY_NAMES)
    form.switch(tr("&Ghost text"), chips.GHOST_TEXT, tr("Shows the best suggestion in grey. Tab takes it."))
    form.switch(
        tr("S&mart spacing"),
        chips.SMART_SPACING,
        tr("Adds a space after a word, but not before punctuation."),
    )
    form.choice(tr("&English spelling"), SPELLING, SPELLING_NAMES)
    add_school(form)
    form.heading(tr("Other programs"))
    add_anywhere(form)
    form.switch(tr("&Learn there too"), LEARN_ANYWHERE, tr("Learns from what you type in other programs."))


def _typing(form: Form) -> None:
    form.heading(tr("Backspace takes any of these back"))
    form.switch(tr("&Sentence capitals"), chips.SENTENCE_CAPITALS, tr("Starts each sentence with a capital."))
    form.switch(tr("&Word capitals"), chips.WORD_CAPITALS, tr("For words such as I, Monday and London."))
    form.switch(tr("&Full stops"), chips.FULL_STOP, tr("Two spaces make a full stop."))
    form.switch(tr("Space after &marks"), chips.KEPT_SPACE, tr("A mark typed after a chip keeps its space."))


def add_anywhere(form: Form) -> None:
    form.switch(tr("Suggest in &other programs"), ANYWHERE, tr("Shows chips in your mail, browser and chat."))


def add_school(form: Form) -> None:
    form.switch(tr("Sc&hool"), chips.SCHOOL, tr("Never suggests words for sex, violence or self-harm."))


def add_interface_language(form: Form) -> None:
    box = form.choice(
        tr("Men&u language"), INTERFACE_LANGUAGE, {"": tr("Follow the system")} | LANGUAGE_NAMES
    )
    note = form.note(tr("The language changes when Foreword next starts."))
    form.rows.setRowVisible(note, False)
    box.currentIndexChanged.connect(lambda: form.rows.setRowVisible(note, True))
    box.setAccessibleDescription(note.text())


def _appearance(form: Form) -> None:
    add_interface_language(form)
    form.choice(tr("&Theme"), look.THEME, look.THEME_NAMES)
    form.font_family(tr("&Font"), look.FONT_FAMILY)
    form.number(tr("Font &size"), look.FONT_SIZE, tr(" pt"))
    form.number(tr("&Zoom"), look.ZOOM, "%")
    form.number(tr("&Line spacing"), look.LINE_SPACING, "%")
    form.number(tr("L&etter spacing"), look.LETTER_SPACING, "%")
    form.number(tr("&Menu and dialog size"), look.MENU_SIZE, "%")
    form.choice(tr("&Page tint"), look.PAGE_TINT, look.TINT_NAMES)
    form.switch(tr("&Wrap long lines"), look.WORD_WRAP)
    form.switch(tr("&Highlight the current line"), CURRENT_LINE)


def pages(assistant: Assistant) -> dict[str, Callable[[Form], None]]:
    """Each page's title, and what fills it."""
    return {
        tr("Suggestions"): _suggestions,
        tr("Appearance"): _appearance,
        tr("Typing"): _typing,
        tr("Presets"): access.fill_presets,
        tr("Speech"): partial(fill_speech, assistant.access),
        tr("Access"): access.fill_access,
    }
