"""Whose clock a time is on."""

from typing import NamedTuple


class Clock(NamedTuple):
    """A clock that keeps pace with a scene, or with the game. A time means nothing without the clock that it is on.

    Someone who changes scene is given another, set to show the same time, so that they keep what they had left.
    """

    scene: str | None = None
    behind: int = 0  # Milliseconds by which it trails the play time of its scene.
    real: bool = False  # It shows the timeline itself, which nothing halts.


GAME = Clock()
WATCH = Clock(real=True)
