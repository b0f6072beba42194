"""Which requests pass on what a referee reported, and so take the name in the window's "reported by" chooser."""

from gm_companion.features import field
from gm_companion.language.command import COMMANDS
from gm_companion.language.request import Request
from gm_companion.rules.refusal import Refusal
from gm_companion.session.session import Session

_RULINGS = ("dead", "spare", "doubt", "details", "merge")  # These are decided at the computer.


def reported_by(session: Session, request: Request, referee: str) -> Request:
    """The request with that author, if it is a report. One that has waited keeps the author that it had, or none."""
    has_waited = request.made is not None or bool(request.key)
    if not referee or request.author or has_waited or not _may_be_a_report(session, request):
        return request
    return request._replace(author=referee)


def _may_be_a_report(session: Session, request: Request) -> bool:
    """So may any line that can't be read."""
    try:
        name = request.command or session.preview(request).command
    except Refusal:
        return True
    if name in _RULINGS or name not in COMMANDS:
        return False
    return COMMANDS[name].handler.__module__.startswith(field.__name__)
