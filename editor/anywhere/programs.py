"""Programs and fields that are known by their names alone."""

import re

from editor.anywhere.snapshot import Obstacle
from predictor.secrets.labels import Kind, find_labels

_TERMINALS = re.compile(
    r"term(inal|inator|inology|ius|ite)?(\d|\b)|rxvt|konsole|yakuake|guake|tilix|tilda|alacritty|ghostty|ptyxis"
    r"|putty|mintty|conemu|cmder|powershell|conhost|console\b|ttermpro|securecrt|mstsc|msrdc|remmina"
    r"|\b(cmd|pwsh|wt|wsl|kitty|foot|footclient|st|kgx|warp|hyper|tabby|sakura|contour|rio|blackbox)\b"
)
_PASSWORD_MANAGERS = re.compile(
    r"keepass|password|passwd|bitwarden|lastpass|dashlane|enpass|nordpass|roboform|proton.?pass|keeweb|keychain"
    r"|kwallet|seahorse|pinentry|askpass|polkit|gcr-prompter|qtpass|macpass|strongbox|buttercup|authenticator"
    r"|credentialui|securityagent|loginwindow|veracrypt|\b(secrets|keeper|pwsafe|authy|consent|logonui)\b"
)
_BROWSERS = re.compile(r"firefox|thunderbird|librewolf|chrom|brave|vivaldi|opera\b|edge\b")
_LONGEST_LABEL = 60
"""A longer name is a title or a subject, such as "Reply to: I forgot my password again…"."""


def obstacle_in(program: str) -> Obstacle | None:
    if _PASSWORD_MANAGERS.search(program.lower()):
        return Obstacle.PASSWORD_MANAGER
    return Obstacle.TERMINAL if _TERMINALS.search(program.lower()) else None


def obstacle_in_label(label: str) -> Obstacle | None:
    """For a password that is being shown, and a terminal inside a web page or a code editor."""
    if label.lower().startswith("terminal"):
        return Obstacle.TERMINAL
    found = find_labels(label.lower()) if len(label) <= _LONGEST_LABEL else ()
    is_password = any(word.kind is not Kind.AMBIGUOUS for word in found)
    return Obstacle.PASSWORD if is_password else None


def is_browser(program: str) -> bool:
    """They look only once, as they start, at whether accessibility is on."""
    return bool(_BROWSERS.search(program.lower()))
