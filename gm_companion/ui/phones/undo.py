"""Undo, saying whose call it would take back when that came from a phone."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton

from gm_companion.campaign.subjects import Subject
from gm_companion.session.tray.cautions import phone_call_to_undo
from gm_companion.ui.controller import Controller
from gm_companion.ui.keys import Key
from gm_companion.ui.theme.style import px
from gm_companion.ui.widgets.basics import button, literal, set_tip

_USUAL_TIP = f"Take back the latest change ({Key.UNDO})"
_WIDEST_NAME = 70


def undo_button(controller: Controller, undo: Callable[[], object]) -> QPushButton:
    """Once it has grown to hold a name it stays as wide, so that its neighbours don't move with each call."""
    widget = button("Undo", undo, tip=_USUAL_TIP)

    def follow(subjects: frozenset[Subject]) -> None:
        if Subject.CHRONICLE not in subjects:
            return
        call = phone_call_to_undo(controller.session.history)
        if not call:
            widget.setText("Undo")
            set_tip(widget, _USUAL_TIP)
            return
        name = widget.fontMetrics().elidedText(call.phone, Qt.TextElideMode.ElideRight, px(_WIDEST_NAME))
        widget.setText(literal(f"Undo {name}'s"))
        widget.setMinimumWidth(max(widget.minimumWidth(), widget.sizeHint().width()))
        set_tip(widget, f"The latest change, e{call.entry}, is {call.phone}'s call by phone. Undo asks first.")

    controller.changed.connect(follow)
    follow(frozenset([Subject.CHRONICLE]))
    return widget


def undo_in_a_menu(controller: Controller) -> str:
    if call := phone_call_to_undo(controller.session.history):
        return f"&Undo {literal(call.phone)}'s call…"
    return "&Undo"
