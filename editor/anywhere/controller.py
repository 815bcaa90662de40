"""Joins an adapter, the bar and an assistant, and decides what shows and which keys are claimed."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from editor.anywhere.adapter import Adapter, Key
from editor.anywhere.bar import Bar
from editor.anywhere.follower import Follower
from editor.anywhere.host import BarHost, BarSettings
from editor.anywhere.keys import CORRECT, PAUSE, TAKE_BACK, Keys, command_key_name
from editor.anywhere.reasons import WORTH_TELLING, failure, reason
from editor.anywhere.snapshot import Obstacle
from editor.anywhere.typist import Outcome
from editor.assist.assistant import Assistant
from editor.assist.commands import Command
from editor.assist.model_loader import ModelLoader
from editor.background.worker import Workers
from editor.settings.store import Settings
from predictor.translation import tr

LONGEST_SENT = 20_000
_MESSAGE_MS = 7000
_PERMISSION_POLL_MS = 1000
_LASTING_MS = 10_000
"""A browser that is still starting looks like one that needs a restart."""


class Controller(QObject):
    """Suggestions in other programs, from `start` until `stop`."""

    state_changed = Signal()

    def __init__(self, settings: Settings, loader: ModelLoader, workers: Workers, adapter: Adapter) -> None:
        super().__init__()
        self.adapter, self.settings = adapter, BarSettings(settings)
        self.on = self.paused = False
        self.bar = bar = Bar(self.settings)
        self.host = host = BarHost(self.settings, loader, workers, bar)
        host.menu_bar.setNativeMenuBar(False)
        host.menu_bar.hide()
        self.assistant = Assistant(host)
        self.follower = Follower(host, adapter, self.assistant.suggestions.scheduler.pace)
        self._keys = Keys(host, adapter)
        self._obstacle: Obstacle | None = None
        """What stands in the way in every program."""
        self._adapter_started = False
        self._told: set[tuple[str, Obstacle]] = set()
        self._place: tuple[object, ...] = ()
        self._message = QTimer(self, singleShot=True, interval=_MESSAGE_MS)
        self._message.timeout.connect(lambda: host.notices.withdraw(self._message))
        self._retry = QTimer(self, singleShot=True, interval=_PERMISSION_POLL_MS)
        self._retry.timeout.connect(self._follow_when_allowed)
        self._lasting = QTimer(self, singleShot=True, interval=_LASTING_MS)
        self._lasting.timeout.connect(self._tell_obstacle)
        bar.fill(host.notices, self.assistant.chips)
        adapter.keep_from_focus(bar)

        bar.take_back_button.clicked.connect(self.follower.take_back)
        bar.notices_changed.connect(self._update, Qt.ConnectionType.QueuedConnection)
        host.dock_requested.connect(bar.dock)
        host.told.connect(self.tell)
        host.commanded.connect(self._carry_out)
        self.settings.changed.connect(self._update, Qt.ConnectionType.QueuedConnection)
        self.assistant.suggestions.offered.connect(self._update)
        self.follower.updated.connect(self._update)
        self.follower.failed.connect(self._report)
        workers.closing.connect(self._close)
        self.assistant.start()
        self.assistant.learning.store.catch_up()  # The model may have been loaded long ago.

    def start(self) -> None:
        self.on, self.paused = True, False
        self._follow_when_allowed()

    def stop(self) -> None:
        self.on, self._obstacle = False, None
        self._retry.stop()
        self.follower.stop()
        self.follower.worker.submit(self.adapter.step_aside)

    def toggle_pause(self) -> None:
        self.paused = not self.paused
        if self.paused:
            self.follower.stop()
            self.tell(
                tr("Suggestions are paused. {key} resumes them.", key=command_key_name(PAUSE, self.settings))
            )
        else:
            self.host.notices.withdraw(self._message)
            self._follow_when_allowed()

    def status(self) -> str:
        """Whether there are suggestions in the last program, or why not."""
        if self.paused:
            return tr("Suggestions are paused.")
        last = self.follower.last
        return reason(self._obstacle or last.obstacle, last.program)

    def tell(self, text: str) -> None:
        """Shows a message in the bar for a few seconds."""
        self.host.notices.post(text, about=self._message)
        self._message.start()

    def send(self, text: str, report: Callable[[str], object]) -> None:
        """Types a text in the last window. `report` is told if that fails."""
        last = self.follower.last

        def finish(outcome: Outcome | Obstacle) -> None:
            if outcome is Outcome.DONE:
                return
            problem = reason(outcome, last.program) if isinstance(outcome, Obstacle) else ""
            problem = problem or tr("The window did not keep the focus, or has text selected.")
            message = tr("Not all of the text was sent. {reason}", reason=problem)
            report(message)
            self.tell(message)

        if self._obstacle or self.paused:
            report(self.status())
        elif not last.program:
            report(tr("First click where the text should go, in the other program. Then come back here."))
        elif len(text) > LONGEST_SENT:
            report(
                tr("At most {most:,} characters can be sent. Copy and paste longer texts.", most=LONGEST_SENT)
            )
        else:
            self.follower.worker.submit(partial(self.follower.typist.send, last.window, text), finish)

    def _follow_when_allowed(self) -> None:
        before, self._obstacle = self._obstacle, self.adapter.obstacle()
        if self._obstacle is None:
            self.host.notices.withdraw(self)
            if not self._adapter_started:
                self._adapter_started = True
                self.adapter.start()
            if not self.paused:
                self.follower.start()
        elif self._obstacle is Obstacle.NO_PERMISSION:
            self._retry.start()
        if self._obstacle and self._obstacle is not before:
            actions = {tr("Open Settings"): self.adapter.request_permission} if self._retry.isActive() else {}
            self.host.notices.post(reason(self._obstacle), actions, about=self)
        self._update()

    def _update(self, _cause: object = None) -> None:
        bar, follower, suggestions = self.bar, self.follower, self.assistant.suggestions
        field, is_on = follower.target.field, self.on and self._adapter_started
        if field.obstacle not in WORTH_TELLING:
            self._lasting.stop()
        elif not self._lasting.isActive():
            self._lasting.start()
        has_chips = not field.obstacle and any(suggestions.slots)
        # The keyboard stays in every field and between them, since its user has no other.
        has_board = bool(bar.board) and is_on and field.obstacle is not Obstacle.OWN_WINDOW
        has_message = bool(self.host.notices.texts())
        if self.on and (has_chips or has_board or has_message):
            self.assistant.chips.setVisible(not field.obstacle)
            bar.reason.setVisible(bool(field.obstacle))
            bar.reason.setText(self.status() if has_board else "Foreword")
            bar.take_back_button.setEnabled(follower.can_take_back)
            if bar.board:
                bar.board.setVisible(has_board)
            # It moves with each new word and line, and not with each letter.
            place = (field.field_id, suggestions.word_start, field.caret and field.caret.top())
            is_new = place != self._place or not follower.target.run.active or field.before[-1:].isspace()
            bar.show_at(field.caret, follow=is_new, has_message=has_message)
            self._place = place
        else:
            bar.hide()
        commands: dict[int, Callable[[], object]] = {}
        if has_chips or (is_on and self.paused):
            commands[PAUSE] = self.toggle_pause
        if has_chips:
            commands[CORRECT] = self.assistant.spelling.correct_nearest
        if follower.can_take_back:
            commands[TAKE_BACK] = follower.take_back
        self._keys.claim(commands, chips=has_chips, switches=has_board)
        self.state_changed.emit()

    def _tell_obstacle(self) -> None:
        field = self.follower.target.field
        if field.obstacle and (field.program, field.obstacle) not in self._told:
            self._told.add((field.program, field.obstacle))
            self.tell(reason(field.obstacle, field.program))

    def _report(self, outcome: Outcome) -> None:
        self.tell(failure(outcome, command_key_name(TAKE_BACK, self.settings)))

    def _carry_out(self, command: Command) -> None:
        control, press = Qt.KeyboardModifier.ControlModifier, self.follower.target.key_sent.emit
        for code in [Qt.Key.Key_S] if command is Command.SAVE else [Qt.Key.Key_A, Qt.Key.Key_C]:
            press(Key(code, control))
        if command is Command.COPY_ALL:
            press(Key(Qt.Key.Key_Right))  # Or the next key would replace the whole text.

    def _close(self) -> None:
        self.on, self.follower.typist.cancelled = False, True
        self.follower.running = False
        self.follower.worker.drop_waiting()
        self.follower.worker.close()
        self.adapter.stop()
        self.bar.hide()
