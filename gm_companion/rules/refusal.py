"""How anything says no."""

from typing import Literal, NamedTuple

# reading: what the line may have meant. spelling: the line with a slip mended. overrule: the line, against the rules.
# step: something else to do, first or next, which doesn't take the line's place.
OfferKind = Literal["reading", "spelling", "overrule", "step"]


class Offer(NamedTuple):
    """A command line that would work in place of a refused one, or that could follow an accepted one."""

    label: str
    line: str
    kind: OfferKind = "step"
    result: str = ""  # The reply that it got when it was tried.

    @property
    def replaces_the_line(self) -> bool:
        return self.kind != "step"


class Refusal(Exception):
    """Input that can't be used. The message names the cause, and nothing has changed."""

    def __init__(self, message: str, *offers: Offer) -> None:
        super().__init__(message)
        self.message = message
        self.offers = offers


class Illegal(Refusal):
    """Well-formed, but against a rule of the game, so the referee may overrule it."""


class Forbidden(Refusal):
    """It is not for whoever sent it to ask, however it is worded."""


def require(allowed: bool, overruled: bool, reason: str) -> None:
    if not allowed and not overruled:
        raise Illegal(reason)
