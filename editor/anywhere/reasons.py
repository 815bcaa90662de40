"""What the writer is told when there are no chips, or a chip was not written."""

from editor.anywhere.snapshot import Obstacle
from editor.anywhere.typist import Outcome
from predictor.translation import tr

WORTH_TELLING = (
    Obstacle.NEEDS_RESTART,
    Obstacle.ELEVATED,
    Obstacle.SECURE_INPUT,
    Obstacle.NO_ACCESSIBILITY,
    Obstacle.INPUT_METHOD,
    Obstacle.UNSUPPORTED_DESKTOP,
)
"""These are told unasked, once for each program. The rest are no surprise, and wait in the menu."""


def reason(obstacle: Obstacle | None, program: str = "") -> str:
    reasons: dict[Obstacle | None, str] = {
        None: tr("Suggestions are on in {program}.", program=program),
        Obstacle.NO_FIELD: tr("Click in a text field to get suggestions."),
        Obstacle.PASSWORD: tr("This is a password field, so Foreword does not read it."),
        Obstacle.TERMINAL: tr("A terminal may hold passwords, so Foreword does not read it."),
        Obstacle.PASSWORD_MANAGER: tr("Foreword never reads a password manager."),
        Obstacle.TURNED_OFF: tr("Suggestions are turned off in {program}.", program=program),
        Obstacle.UNREADABLE: tr(
            "Foreword cannot read this field. Write in the editor, and use Send to the Last Window."
        ),
        Obstacle.NEEDS_RESTART: tr(
            "Close {program} and open it again to get suggestions there.", program=program
        ),
        Obstacle.ELEVATED: tr(
            "Foreword cannot reach {program}, which runs as an administrator.", program=program
        ),
        Obstacle.SECURE_INPUT: tr(
            "A program has turned on Secure Input, as for a password. "
            "Close its password prompt, or turn off Secure Keyboard Entry in Terminal."
        ),
        Obstacle.NO_PERMISSION: tr(
            "Foreword needs your permission to read and type in other programs. In System Settings, open "
            "Privacy & Security, then Accessibility, and turn Foreword on. If it is on already, remove it "
            "from the list and add it again. Suggestions then start by themselves."
        ),
        Obstacle.NO_ACCESSIBILITY: tr(
            "The desktop’s accessibility service is not running. Install at-spi2-core, and log in again."
        ),
        Obstacle.INPUT_METHOD: tr("On Wayland, Foreword cannot work beside another input method."),
        Obstacle.OWN_RESTART: tr("Quit Foreword and start it again to get suggestions in other programs."),
        Obstacle.UNSUPPORTED_DESKTOP: tr(
            "Foreword cannot suggest in other programs on this desktop. "
            "On Linux it needs X11 with libXtst, or GNOME on Wayland with IBus."
        ),
    }
    return reasons[Obstacle.NO_FIELD if obstacle is Obstacle.OWN_WINDOW else obstacle]


def failure(outcome: Outcome, take_back_key: str) -> str:
    if outcome is Outcome.REFUSED:
        return tr("The text or the focus had changed, so nothing was written.")
    return tr(
        "Foreword stopped part way. Check the word, or press {key} there to take it back.", key=take_back_key
    )
