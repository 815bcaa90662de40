"""The page of keys. It is made from the menus and the settings, so it cannot go out of date."""

import re
from html import escape

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from editor.assist.host import Host
from editor.widgets.menus import without_mnemonic
from editor.window.hint import chip_keys
from predictor.translation import tr

_COMMON_KEY = re.compile(r"(.*\+)?(.|F([1-9]|1[0-2])|Tab|Return|Space|PgUp|PgDown)")


def keys_page(host: Host) -> str:
    sections = {
        tr("Suggestions"): [
            (tr("Take a chip"), chip_keys(host.settings)),
            (tr("Take the grey text"), _name(QKeySequence("Tab"))),
            (tr("Take one word of the grey text"), _name(QKeySequence("Shift+Tab"))),
            (tr("Dismiss the grey text or a message, or stop speaking"), _name(QKeySequence("Esc"))),
        ]
    }
    for menu in (action.menu() for action in host.menu_bar.actions()):
        if isinstance(menu, QMenu):
            sections[without_mnemonic(menu.title())] = [
                _row(item) for item in menu.actions() if item.shortcuts()
            ]
    page = f"<h1>{escape(tr('Keys'))}</h1>"
    for title, rows in sections.items():
        cells = (
            f"<tr><td width='60%'>{escape(name)}</td><td><b>{escape(keys)}</b></td></tr>"
            for name, keys in rows
        )
        page += f"<h2>{escape(title)}</h2><table width='100%'>{''.join(cells)}</table>" if rows else ""
    return page


def _row(action: QAction) -> tuple[str, str]:
    """Qt also binds keys that few keyboards have, such as one marked Copy."""
    keys = [key for key in action.shortcuts() if _COMMON_KEY.fullmatch(key.toString())]
    return without_mnemonic(action.text()).rstrip("…"), ",  ".join(map(_name, keys))


def _name(key: QKeySequence) -> str:
    return key.toString(QKeySequence.SequenceFormat.NativeText)
