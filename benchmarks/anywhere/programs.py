"""Opens real programs on local files, each with an empty field that has the focus."""

import os
import shutil
import sys
from collections.abc import Callable
from typing import NamedTuple

from benchmarks.anywhere.desktop import Desktop

_QT = """
from PySide6.QtWidgets import *
app = QApplication(["sample"]); window = QWidget(windowTitle="Sample"); column = QVBoxLayout(window)
column.addWidget(QPlainTextEdit(tabChangesFocus=True))
column.addWidget(QLineEdit(echoMode=QLineEdit.EchoMode.Password))
window.resize(800, 500); window.show(); app.exec()
"""
_PAGE = '<!doctype html><meta charset="utf-8"><title>Sample</title>{field}<br><input type="password">'
_FIELDS = {
    "textarea": '<textarea autofocus rows="9" cols="70"></textarea>',
    "contenteditable": '<div autofocus contenteditable style="height: 9em; border: solid"><p><br></p></div>',
}
_FIREFOX_OFF = """
app.normandy.enabled app.update.enabled browser.aboutwelcome.enabled browser.newtabpage.enabled
browser.newtab.preload browser.region.update.enabled browser.preonboarding.enabled browser.search.update
browser.safebrowsing.malware.enabled browser.safebrowsing.phishing.enabled browser.topsites.contile.enabled
browser.safebrowsing.downloads.enabled browser.safebrowsing.blockedURIs.enabled
browser.shell.checkDefaultBrowser datareporting.healthreport.uploadEnabled
datareporting.policy.dataSubmissionEnabled dom.push.connection.enabled extensions.update.enabled
extensions.getAddons.cache.enabled extensions.systemAddon.update.enabled media.gmp-manager.updateEnabled
network.captive-portal-service.enabled network.connectivity-service.enabled toolkit.telemetry.enabled
messaging-system.rsexperimentloader.enabled
"""
_CHROMIUM = """
--disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update
--disable-sync --password-store=basic --window-size=1000,700
"""
_WRITER_SETTINGS = """<?xml version="1.0"?><oor:items xmlns:oor="http://openoffice.org/2001/registry">
<item oor:path="/org.openoffice.Office.Common/Misc"><prop oor:name="ShowTipOfTheDay">
<value>false</value></prop></item>
</oor:items>"""


class Program(NamedTuple):
    executable: str
    arguments: Callable[[Desktop], list[str]]
    has_password: bool = False
    """Whether Tab leads from the field to a password field."""

    @property
    def is_installed(self) -> bool:
        return shutil.which(self.executable) is not None


def _text_file(desktop: Desktop) -> list[str]:
    (path := desktop.folder / "Sample.txt").write_text("")
    return [str(path)]


def _writer(desktop: Desktop) -> list[str]:
    (profile := desktop.folder / "writer" / "user").mkdir(parents=True)
    (profile / "registrymodifications.xcu").write_text(_WRITER_SETTINGS)
    desktop.environment["SAL_USE_VCLPLUGIN"] = "gtk3"
    options = [f"-env:UserInstallation={profile.parent.as_uri()}", "--nologo", "--norestore", "--writer"]
    return [*options, *_text_file(desktop)]


def _page(desktop: Desktop, field: str) -> str:
    (path := desktop.folder / "sample.html").write_text(_PAGE.format(field=_FIELDS[field]))
    return path.as_uri()


def _firefox(field: str) -> Program:
    def arguments(desktop: Desktop) -> list[str]:
        (profile := desktop.folder / "firefox").mkdir()
        settings = dict.fromkeys(_FIREFOX_OFF.split(), "false") | {
            "browser.startup.homepage_override.mstone": '"ignore"',
            "termsofuse.bypassNotification": "true",
            "network.dns.disabled": "true",
        }
        (profile / "user.js").write_text(
            "".join(f'user_pref("{key}", {to});\n' for key, to in settings.items())
        )
        return ["--offline", "--no-remote", "--profile", str(profile), _page(desktop, field)]

    return Program("firefox" if shutil.which("firefox") else "firefox-esr", arguments, has_password=True)


def _chromium(field: str) -> Program:
    def arguments(desktop: Desktop) -> list[str]:
        as_root = ["--no-sandbox"] * (os.geteuid() == 0)
        return [
            *_CHROMIUM.split(),
            *as_root,
            f"--user-data-dir={desktop.folder / 'chromium'}",
            _page(desktop, field),
        ]

    return Program("chromium", arguments, has_password=True)


PROGRAMS = {
    "Mousepad (GTK 3)": Program("mousepad", _text_file),
    "Qt": Program(sys.executable, lambda _: ["-c", _QT], has_password=True),
    "Text Editor (GTK 4)": Program("gnome-text-editor", _text_file),
    "Writer": Program("soffice", _writer),
    **{f"Firefox {field}": _firefox(field) for field in _FIELDS},
    **{f"Chromium {field}": _chromium(field) for field in _FIELDS},
}
"""Each opens a window whose title has "Sample" in it."""
