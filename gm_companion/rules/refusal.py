"""How anything says no."""

from typing import NamedTuple


class Offer(NamedTuple):
    """A command line that would work in place of the refused one."""

    label: str
    line: str


class Refusal(Exception):
    """Input that can't be used. The message names the cause, and nothing has changed."""

    def __init__(self, message: str, *offers: Offer) -> None:
        super().__init__(message)
        self.message = message
        self.offers = offers


class Illegal(Refusal):
    """Well-formed, but against a rule of the game, so the referee may overrule it."""


def require(allowed: bool, overruled: bool, reason: str) -> None:
    if not allowed and not overruled:
        raise Illegal(reason)
