"""What every adapter must do. A system's test file subclasses `Contract`, and gives two fixtures.

`adapter` is started. `program` is another program, real or fake, with:

    name                      as a snapshot gives it
    focus(kind, text, caret)  focuses its "text", "other" or "password" field, or its "button"
    text()                    what the focused field holds
    select_all()
    press(key)                as the writer would, down and up
    received(key)             whether that key has reached it
"""

from concurrent.futures import ThreadPoolExecutor

import pytest
from PySide6.QtCore import Qt

from editor.anywhere.adapter import Key
from editor.anywhere.snapshot import AFTER, BEFORE, Obstacle

F1, F2 = Key(Qt.Key.Key_F1), Key(Qt.Key.Key_F2)
PATIENCE_MS = 20_000


class Contract:
    @pytest.fixture(autouse=True)
    def _set_up(self, qtbot, adapter):
        self.qtbot, self.adapter = qtbot, adapter
        with ThreadPoolExecutor(1) as self.worker:
            yield

    def until(self, condition):
        self.qtbot.waitUntil(condition, timeout=PATIENCE_MS)

    def call(self, method, *arguments):
        future = self.worker.submit(method, *arguments)
        self.until(future.done)
        return future.result()

    def seen(self, gate=lambda program: None, **expected):
        """The first snapshot that is as expected."""
        snapshots = []

        def check():
            snapshots.append(self.call(self.adapter.snapshot, gate))
            assert {name: getattr(snapshots[-1], name) for name in expected} == expected

        self.until(check)
        return snapshots[-1]

    def test_it_reads_around_the_caret(self, program):
        program.focus("text", "one two", 5)
        snapshot = self.seen(obstacle=None, before="one t", after="wo", has_selection=False)
        assert snapshot.program == program.name
        assert snapshot.caret.height() > 0

    def test_emoji_and_line_ends_do_not_shift_the_caret(self, program):
        program.focus("text", "😀 ö\n😀 two", 7)
        self.seen(before="😀 ö\n😀 t", after="wo")

    def test_it_reads_only_the_near_part_of_a_long_text(self, program):
        program.focus("text", "word " * 2000, 5002)
        self.until(lambda: self.seen(obstacle=None).before.endswith("word wo"))
        snapshot = self.seen(obstacle=None)
        assert BEFORE / 2 <= len(snapshot.before) <= BEFORE
        assert AFTER / 2 <= len(snapshot.after) <= AFTER

    def test_it_tells_fields_apart(self, program):
        program.focus("text", "one", 3)
        first = self.seen(before="one")
        assert self.seen(before="one").field_id == first.field_id
        program.focus("other", "two", 3)
        assert self.seen(before="two").field_id != first.field_id

    def test_it_reports_a_selection(self, program):
        program.focus("text", "one", 3)
        program.select_all()
        self.seen(obstacle=None, has_selection=True)

    def test_a_password_is_not_read(self, program):
        program.focus("password", "hunter2", 7)
        self.seen(obstacle=Obstacle.PASSWORD, before="", after="")

    def test_a_button_is_no_field(self, program):
        program.focus("button", "", 0)
        self.seen(obstacle=Obstacle.NO_FIELD, before="", after="")

    def test_a_program_that_the_gate_refuses_is_not_read(self, program):
        program.focus("text", "one", 3)
        self.seen(before="one")
        snapshot = self.seen({program.name: Obstacle.TURNED_OFF}.get, obstacle=Obstacle.TURNED_OFF)
        assert (snapshot.program, snapshot.before) == (program.name, "")

    def test_it_types_any_character_and_deletes(self, program):
        program.focus("text", "one twx", 7)
        self.seen(before="one twx")
        self.call(self.adapter.press, Key(Qt.Key.Key_Backspace), 3)
        self.seen(before="one ")
        self.call(self.adapter.type_text, "Zwölf, я’ 😀 ")
        self.until(lambda: program.text() == "one Zwölf, я’ 😀 ")

    def test_it_tells_of_typing_unless_it_is_polled(self, program):
        program.focus("text", "one", 3)
        self.seen(before="one")
        changes = []
        self.adapter.changed.connect(lambda: changes.append(True))
        self.call(self.adapter.type_text, "s")
        self.seen(before="ones")
        self.until(lambda: bool(changes or self.adapter.poll_ms))

    def test_a_key_is_ours_only_while_it_is_claimed(self, program):
        program.focus("text", "one", 3)
        self.seen(before="one")
        heard = []
        self.adapter.hot_key.connect(lambda key, down: heard.append((key, down)))
        self.adapter.claim_keys(frozenset({F1}))
        program.press(F1)
        program.press(F2)
        self.until(lambda: heard == [(F1, True), (F1, False)] and program.received(F2))
        assert not program.received(F1)
        self.adapter.claim_keys(frozenset())
        program.press(F1)
        self.until(lambda: program.received(F1))
        assert len(heard) == 2

    def test_what_it_types_is_never_a_hot_key(self, program):
        program.focus("text", "one", 3)
        self.seen(before="one")
        heard = []
        self.adapter.hot_key.connect(lambda key, down: heard.append(key))
        self.adapter.claim_keys(frozenset({Key(Qt.Key.Key_Space)}))  # As a switch.
        self.call(self.adapter.type_text, " two")
        self.seen(before="one two")
        assert not heard

    def test_start_at_login_goes_on_and_off(self):
        assert not self.adapter.starts_at_login()
        self.adapter.set_start_at_login(["/my programs/foreword", "--anywhere"])
        assert self.adapter.starts_at_login()
        self.adapter.set_start_at_login(None)
        assert not self.adapter.starts_at_login()
