"""The converter's labels and buttons."""

import re

from PySide6.QtWidgets import QLabel, QPushButton, QSizePolicy

from gm_companion.ui.theme.style import digits, px
from gm_companion.ui.widgets.basics import label


def answer_label(role: str = "", tone: str = "") -> QLabel:
    """A label that wraps in the width it is given, and never asks for more."""
    widget = label(role=role, tone=tone, wrap=True)
    policy = widget.sizePolicy()
    policy.setHorizontalPolicy(QSizePolicy.Policy.Ignored)
    widget.setSizePolicy(policy)
    return widget


def _unbroken(amount: re.Match[str]) -> str:
    return amount[0].replace(" ", "\u00a0")


def show_amounts(widget: QLabel, text: str) -> None:
    """Lines break between amounts, not inside them, except that a very long number may break at its commas."""
    text = re.sub(r"(?<![0-9,])[0-9]{1,3} [A-Z][a-z']+( of [A-Z][a-z]+| Bars?)?", _unbroken, text)
    widget.setText(re.sub(r"[0-9,]{12,}", lambda number: number[0].replace(",", ",\u200b"), text))


def large(step: QPushButton, name: str) -> QPushButton:
    step.setFixedSize(px(24) + 20 if len(step.text()) > 1 else px(16) + 22, px(16) + 16)
    step.setFont(digits(13 if len(step.text()) > 1 else 20))
    step.setStyleSheet("QPushButton { padding: 0; }")
    step.setAutoRepeat(True)
    step.setAccessibleName(name)
    return step
