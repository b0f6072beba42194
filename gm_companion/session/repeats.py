"""Knowing a request that is sent again by its key, so that it is carried out only once."""

from collections.abc import Iterable

from gm_companion.campaign.history import History, Line, Receipt
from gm_companion.campaign.state import Campaign
from gm_companion.language.request import Request
from gm_companion.rules.refusal import Refusal
from gm_companion.session.outcome import Outcome
from gm_companion.storage.copies.later import Later

MOST_UNRECORDED = 1000


class Repeats:
    """A request that changed something has its receipt in the journal. The latest of the others are remembered here.

    A phone may send one again after a restart, so the phones' server journals those too, with `Session.keep_reply`.
    """

    def __init__(self) -> None:
        self._unrecorded: dict[tuple[str, str], Line] = {}

    def note(self, outcome: Outcome) -> None:
        """A `go` that found play running left no line, but must not end a later halt when it comes again."""
        request = outcome.request
        if outcome.kind or not request.key:
            return
        self._unrecorded[request.phone, request.key] = Line(
            0,
            "aside",
            outcome.at,
            words=outcome.words,
            message=outcome.message,
            command=outcome.command,
            receipt=Receipt(request.key, outcome.data, outcome.offers),
        )
        if len(self._unrecorded) > MOST_UNRECORDED:
            oldest = next(iter(self._unrecorded))
            del self._unrecorded[oldest]

    def reply_to(
        self, request: Request, campaign: Campaign, history: History, waiting: Iterable[Later]
    ) -> Outcome | None:
        """The first reply again, if it has been carried out already. Its line may be waiting for `catch up`."""
        if not request.key:
            return None
        if line := line_left_by(request, history, waiting):
            if line.receipt and line.receipt.refused:
                raise Refusal(line.message, *line.receipt.offers)
            return _repeat_of(line, request, campaign)
        if line := self._unrecorded.get((request.phone, request.key)):
            outcome = _repeat_of(line, request, campaign)
            outcome.kind = None
            return outcome
        return None


def line_left_by(request: Request, history: History, waiting: Iterable[Later]) -> Line | None:
    if line := history.answered(request.phone, request.key):
        return line
    for later in waiting:
        for line in later.lines:
            if line.receipt and (line.receipt.phone, line.receipt.key) == (request.phone, request.key):
                return line
    return None


def _repeat_of(line: Line, request: Request, campaign: Campaign) -> Outcome:
    receipt = line.receipt or Receipt(request.key)
    return Outcome(
        request=request,
        command=line.command,
        words=line.words,
        message=line.message,
        at=line.at,
        entry=line.entry,
        before=campaign,
        campaign=campaign,
        kind=line.kind,
        author=line.author,
        happened=line.happened,
        overruled=line.overruled,
        gist=line.gist,
        data=receipt.data,
        is_read_back=receipt.is_read_back,
        offers=receipt.offers,
        repeated=True,
    )
