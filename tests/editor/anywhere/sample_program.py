"""A Qt or a GTK window with two text fields, a password field and a button, which obeys lines of JSON."""

import ctypes
import json
import os
import sys
from ctypes import byref, c_char_p, c_int, c_void_p

KINDS = ("text", "other", "password", "button")


class Qt:
    def __init__(self):
        from PySide6 import QtCore, QtGui, QtWidgets

        self.core, self.app, self.keys = QtCore, QtWidgets.QApplication(["sample"]), []
        self.window = QtWidgets.QWidget(windowTitle="Sample qt")
        password = QtWidgets.QLineEdit(echoMode=QtWidgets.QLineEdit.EchoMode.Password)
        parts = QtWidgets.QTextEdit(), QtWidgets.QLineEdit(), password, QtWidgets.QPushButton("Send")
        self.fields = dict(zip(KINDS, parts, strict=True))
        column = QtWidgets.QVBoxLayout(self.window)
        for part in parts:
            column.addWidget(part)
        for name in ("F1", "F2"):
            QtGui.QShortcut(name, self.window).activated.connect(lambda name=name: self.keys.append(name))
        self.window.resize(600, 400)
        self.window.show()

    def run(self, obey):
        notifier = self.core.QSocketNotifier(0, self.core.QSocketNotifier.Type.Read)
        notifier.activated.connect(lambda: obey())
        self.app.exec()

    def focus(self, kind, text, caret):
        self.kind, self.field = kind, self.fields[kind]
        self.field.setFocus()
        caret = len(text[:caret].encode("utf-16-le")) // 2
        if kind == "text":
            self.field.setPlainText(text)
            cursor = self.field.textCursor()
            cursor.setPosition(caret)
            self.field.setTextCursor(cursor)
        elif kind != "button":
            self.field.setText(text)
            self.field.setCursorPosition(caret)

    def text(self):
        return self.field.toPlainText() if self.kind == "text" else self.field.text()

    def select_all(self):
        self.field.selectAll()


class Gtk:
    def __init__(self):
        self.gtk, self.keys = ctypes.CDLL("libgtk-3.so.0"), []
        self.gtk.g_set_prgname(b"sample")
        self.gtk.gtk_init(None, None)
        window, column = self.call("window_new", 0), self.call("box_new", 1, 4)
        parts = [self.call(f"{name}_new") for name in ("text_view", "entry", "entry", "button")]
        self.fields = dict(zip(KINDS, parts, strict=True))
        self.call("entry_set_visibility", parts[2], 0)
        self.call("text_view_set_wrap_mode", parts[0], 2)
        self.buffer = self.call("text_view_get_buffer", parts[0])
        scroller = self.call("scrolled_window_new", None, None)
        self.call("container_add", scroller, parts[0])
        for part in (scroller, *parts[1:]):
            self.call("box_pack_start", column, part, part is scroller, 1, 0)
        self.call("container_add", window, column)
        self.call("window_set_title", window, b"Sample gtk")
        self.call("window_set_default_size", window, 600, 400)
        self.on_key = ctypes.CFUNCTYPE(c_int, c_void_p, c_void_p, c_void_p)(self.note_key)
        self.gtk.g_signal_connect_data(window, b"key-press-event", self.on_key, None, None, 0)
        self.call("widget_show_all", window)

    def call(self, name, *arguments):
        function = getattr(self.gtk, f"gtk_{name}")
        function.restype = c_void_p
        return c_void_p(function(*arguments))

    def note_key(self, _window, event, _data):
        self.gtk.gdk_event_get_keyval(c_void_p(event), byref(key := c_int()))
        self.gtk.gdk_keyval_name.restype = c_char_p
        self.keys.append(self.gtk.gdk_keyval_name(key).decode())
        return 0

    def run(self, obey):
        on_line = ctypes.CFUNCTYPE(c_int, c_int, c_int, c_void_p)(lambda *_: obey() or 1)
        self.gtk.g_unix_fd_add(0, 1 | 16, on_line, None)
        self.call("main")

    def place(self, offset):
        self.call("text_buffer_get_iter_at_offset", self.buffer, place := (c_void_p * 20)(), offset)
        return place

    def focus(self, kind, text, caret):
        self.kind, self.field = kind, self.fields[kind]
        self.call("widget_grab_focus", self.field)
        if kind == "text":
            self.call("text_buffer_set_text", self.buffer, text.encode(), -1)
            self.call("text_buffer_place_cursor", self.buffer, self.place(caret))
        elif kind != "button":
            self.call("entry_set_text", self.field, text.encode())
            self.call("editable_set_position", self.field, caret)

    def text(self):
        if self.kind == "text":
            text = self.call("text_buffer_get_text", self.buffer, self.place(0), self.place(-1), 1)
        else:
            text = self.call("entry_get_text", self.field)
        return ctypes.string_at(text).decode()

    def select_all(self):
        self.call("text_buffer_select_range", self.buffer, self.place(0), self.place(-1))


def obey():
    if not (line := sys.stdin.readline()):
        os._exit(0)
    name, *arguments = json.loads(line)
    print(json.dumps(program.keys if name == "keys" else getattr(program, name)(*arguments)), flush=True)
    if name == "focus":
        program.keys.clear()


if __name__ == "__main__":
    program = {"qt": Qt, "gtk": Gtk}[sys.argv[1]]()
    program.run(obey)
