"""The converter's labels and buttons."""

import re
from collections.abc import Callable

from PySide6.QtWidgets import QLabel, QPushButton, QSizePolicy

from gm_companion.ui.theme.style import digits, px
from gm_companion.ui.widgets.basics import button, label

_SHORT_AMOUNT = re.compile(r"(?<![0-9,])[0-9]{1,3} [A-Z][a-z']+( of [A-Z][a-z]+| Bars?)?")
_LONG_NUMBER = re.compile(r"[0-9,]{12,}")


def answer_label(role: str = "", tone: str = "") -> QLabel:
    """A label that wraps in the width it is given, and never asks for more."""
    widget = label(role=role, tone=tone, wrap=True)
    policy = widget.sizePolicy()
    policy.setHorizontalPolicy(QSizePolicy.Policy.Ignored)
    widget.setSizePolicy(policy)
    return widget


def show_amounts(widget: QLabel, text: str) -> None:
    """Lines break between amounts, not inside them, except that a very long number may break at its commas."""
    text = _SHORT_AMOUNT.sub(lambda amount: amount[0].replace(" ", "\N{NO-BREAK SPACE}"), text)
    text = _LONG_NUMBER.sub(lambda number: number[0].replace(",", ",\N{ZERO WIDTH SPACE}"), text)
    widget.setText(text)


def step_button(text: str, name: str, pressed: Callable[[], object]) -> QPushButton:
    """A large plus or minus, which repeats while it is held."""
    step = button(text, pressed)
    if len(text) > 1:
        step.setFixedSize(px(24) + 20, px(16) + 16)
        step.setFont(digits(13))
    else:
        step.setFixedSize(px(16) + 22, px(16) + 16)
        step.setFont(digits(20))
    step.setStyleSheet("QPushButton { padding: 0; }")
    step.setAutoRepeat(True)
    step.setAccessibleName(name)
    return step
