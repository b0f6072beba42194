"""What the duels' boards share: two sides facing each other, with the first on the left."""

from PySide6.QtWidgets import QHBoxLayout, QWidget

from gm_companion.ui.widgets.basics import row


def facing(first: QWidget, second: QWidget) -> QHBoxLayout:
    """Two sides, each with half of the width."""
    layout = row(first, second)
    layout.setStretch(0, 1)
    layout.setStretch(1, 1)
    return layout


def margin_tone(margin: int) -> str:
    """The colour of a chart's bar for this margin, which is positive for the first side."""
    if margin > 0:
        return "accent"
    if margin < 0:
        return "warning"
    return "muted"
