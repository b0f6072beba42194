"""Which requests pass on what a referee reported, and so take the name in the window's "reported by" chooser."""

from gm_companion.features import field
from gm_companion.language.command import COMMANDS
from gm_companion.language.request import Request

_RULINGS = ("dead", "spare", "doubt", "details", "merge")  # These are decided at the computer.


def reported_by(request: Request, referee: str) -> Request:
    """The request with that author, if it may be a report, as any typed line may until it has been read.

    One that has waited keeps the author that it had, or none.
    """
    has_waited = request.made is not None or bool(request.key)
    if not referee or request.author or has_waited:
        return request
    if request.command and not is_a_report(request.command):
        return request
    return request._replace(author=referee)


def is_a_report(name: str) -> bool:
    """Given a command's declared name."""
    if name in _RULINGS or name not in COMMANDS:
        return False
    return COMMANDS[name].handler.__module__.startswith(field.__name__)
