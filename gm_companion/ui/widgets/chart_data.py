"""What a chart of chances can show."""

from typing import NamedTuple

# A tone, pyqtgraph's name for a symbol, and the same symbol as a letter for the legend.
LINE_STYLES = (
    ("accent", "o", "●"),
    ("danger", "s", "■"),
    ("good", "t1", "▲"),
    ("warning", "d", "◆"),
    ("muted", "t", "▼"),
)


class Bars(NamedTuple):
    xs: tuple[int, ...]
    chances: tuple[float, ...]
    tones: tuple[str, ...]
    labels: tuple[str, ...] | None


class Lines(NamedTuple):
    series: dict[str, tuple[float, ...]]
    ticks: tuple[str, ...] | None
    mark: tuple[str, int] | None
