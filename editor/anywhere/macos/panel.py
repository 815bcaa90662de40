"""Makes one of Qt's tool windows a panel that leaves the other program active when it is clicked."""

import AppKit
import objc
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget


def keep_from_focus(window: QWidget) -> None:
    window.setAttribute(Qt.WidgetAttribute.WA_MacAlwaysShowToolWindow)
    if QGuiApplication.platformName() != "cocoa":  # Only there is a window's number an NSView.
        return
    panel = objc.objc_object(c_void_p=int(window.winId())).window()
    panel.setStyleMask_(panel.styleMask() | AppKit.NSWindowStyleMaskNonactivatingPanel)
    # AppKit acts on that style only as it creates a panel, and Qt gives no way to set it by then.
    if panel.respondsToSelector_("_setPreventsActivation:"):
        panel._setPreventsActivation_(True)
    panel.setHidesOnDeactivate_(False)
    panel.setCollectionBehavior_(
        AppKit.NSWindowCollectionBehaviorCanJoinAllSpaces
        | AppKit.NSWindowCollectionBehaviorFullScreenAuxiliary
    )
