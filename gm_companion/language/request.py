"""What somebody asks of the open campaign: from the command bar, a button, a script or anywhere else."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from gm_companion.campaign.history import Line

if TYPE_CHECKING:
    from gm_companion.language.call import Call


class Permit(Protocol):
    """What a sender who isn't the GM may do. The checks raise `Forbidden`."""

    def check_name(self, command: str) -> None:
        """Given a command's declared name."""

    def check(self, call: "Call", command: str, values: Sequence[Any]) -> None:
        """Before each command is run, even one that is only being tried."""

    def last_call(self, call: "Call") -> Line:
        """The one that `undo` and "that" mean to them. It raises a refusal if there is none."""


class Request(NamedTuple):
    """Either a declared `command` with its `values`, as `Command.request` makes, or a typed `line`.

    A line is turned into values only when it is judged, since who "Guy" is depends on the campaign at that moment.
    """

    line: str = ""
    command: str = ""
    values: Mapping[str, Any] = {}  # By the names of the handler's parameters.
    overruling: bool = False  # As `overrule` before a line.
    author: str = ""  # The referee who reported it, as `via` after a line.
    phone: str = ""  # The referee whose phone sent it, and who is its author. Empty for this computer.
    made: int | None = None  # The instant on the campaign's timeline. None: it is being made now.
    key: str = ""  # For one that may be sent twice. The same phone and key give one entry, and the same reply.
    permit: Permit | None = None  # None: it is the GM's, who may do anything.
    # The window adds these two: see session/hurry.py.
    alarms_seen: frozenset[str] | None = None  # By their keys. None: all of them.
    follows_a_waiting_line: bool = False  # One that was typed since the latest entry is in the tray.

    def made_by(self, instant: int) -> "Request":
        """For one that will have to wait: it counts from then, if it doesn't say when it was made."""
        return self._replace(made=instant) if self.made is None else self


class AsTyped(NamedTuple):
    text: str


def as_typed(text: str) -> Any:
    """In place of one value: what the user typed into that value's own box, such as a sum, a time or dice.

    Its argument reads it alone, so it can never be taken for another part of the command.
    """
    return AsTyped(text)
