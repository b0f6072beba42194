"""Taking a phone's call, on the session's thread: once for its key, as of its tap, and on disk before the reply.

Whatever comes of a call leaves a receipt in the journal, even a refusal. The reply is made from that receipt alone, so
it is the same after any restart.
"""

from collections.abc import Iterable
from http import HTTPStatus
from typing import Any, NamedTuple
from urllib.parse import unquote

from gm_companion.campaign.history import ENTRY_KINDS, Line, Receipt, Refused
from gm_companion.campaign.state import Campaign
from gm_companion.features.chronicle.commands import undo
from gm_companion.features.safety.typed_lines import may_hold_a_note
from gm_companion.language.call import Call
from gm_companion.language.request import Request
from gm_companion.phones.permit import PhonePermit, last_call, why_it_stays
from gm_companion.phones.sent import Sent, TakeBack, request_for, stored_key, words_for
from gm_companion.phones.veil import veiled
from gm_companion.rules.refusal import Forbidden, Offer, Refusal
from gm_companion.rules.time_grades import HOUR
from gm_companion.session.computer.errors import unexpected
from gm_companion.session.live import LiveSession
from gm_companion.session.outcome import Outcome
from gm_companion.session.script import offers_data
from gm_companion.session.session import Session
from gm_companion.storage.disk import Unreadable, Unsaved

# All in seconds since the tap.
AS_IT_HAPPENS = 1  # A call that is younger is no late report.
OUT_OF_RANGE = 5  # The referee who made one this old has moved on, and may never see its refusal.
OLDEST = 24 * HOUR  # It may be from another event, or from a phone whose clock has been set.

NOT_SAVED = "The laptop can't save just now, so this call is NOT SAVED yet. It will be sent again."


class Reply(NamedTuple):
    status: int
    body: dict[str, Any]


def refusing(status: int, message: str) -> Reply:
    return Reply(status, {"ok": False, "message": message, "data": {}, "offers": []})


class Taken(NamedTuple):
    """A new call, for the laptop to show."""

    request: Request
    outcome: Outcome | None  # None if it was refused, or changed nothing but the tray.
    message: str
    in_tray: bool


class Arrival:
    """One arrival of a call. `waited` is the seconds that it has been on the laptop."""

    def __init__(self, live: LiveSession, phone: str, sent: Sent, waited: float) -> None:
        self._live = live
        self._session = live.session
        self._sent = sent
        self._age = sent.ago + waited
        self._request = Request(sent.line or "", phone=phone, made=self._made(), key=stored_key(sent.key))
        self._outcome: Outcome | None = None
        self.taken: Taken | None = None

    def _made(self) -> int | None:
        if self._age < AS_IT_HAPPENS:
            return None
        timeline = self._session.timeline
        return max(0, timeline.now().at - round(self._age * 1000 * timeline.speed))

    def answer(self) -> Reply:
        session = self._session
        session.tend()
        is_new = not session.answered(self._request)
        if is_new and not session.read_only:
            self._carry_out()
        line = session.answered(self._request)
        if not line or not line.receipt:
            return refusing(HTTPStatus.SERVICE_UNAVAILABLE, NOT_SAVED)
        if self._belongs_in_the_tray(line.receipt):
            self._pass_to_the_tray(line.message)
        in_tray = session.tray.sent_before(self._request) is not None
        if is_new:
            self.taken = Taken(self._request, self._outcome, line.message, in_tray)
        if session.unsaved or (in_tray and not session.tray.is_saved):
            return refusing(HTTPStatus.SERVICE_UNAVAILABLE, NOT_SAVED)
        return _reply_from(session.campaign, line, line.receipt, in_tray)

    def _carry_out(self) -> None:
        try:
            self._submit()
        except (Unsaved, Unreadable):
            return  # That is the laptop's trouble, and the call may do when it comes again.
        except Forbidden as refusal:
            self._keep(refusal.message, "forbidden")
        except Refusal as refusal:
            self._keep(refusal.message, "late" if self._has_waited else "at once", refusal.offers)
        except Exception as error:
            unexpected(error, "taking a call from a phone")
            self._keep("Something went wrong on the laptop, so that wasn't recorded.", "late")

    def _submit(self) -> None:
        button = self._sent.do
        if isinstance(button, TakeBack):
            self._take_back(self._request._replace(key=stored_key(button.key)))
            return
        request = self._request
        if button:
            now = self._session.present()
            values = request_for(button, now, request.made or now.moment.at)
            request = request._replace(command=values.command, values=values.values)
        request = request._replace(permit=PhonePermit())
        if self._age > OLDEST:
            self._session.preview(request._replace(made=None))  # What is forbidden stays out of the tray.
            raise Refusal("That call is more than a day old, so it is for the GM to record.")
        self._go_through_the_door(request)

    def _go_through_the_door(self, request: Request) -> None:
        outcome = self._live.carry_out(request)
        self._outcome = outcome
        self._keep(outcome.message, offers=outcome.offers)

    def _take_back(self, meant: Request) -> None:
        session = self._session
        line = session.answered(meant)
        waiting = session.tray.sent_before(meant)
        if waiting and not waiting.thrown_out:
            if not session.tray.is_waiting(waiting):
                raise Refusal("The GM has settled that call, so only the GM can take it back.")
            session.tray.throw_out(waiting)
            if not session.tray.is_saved:
                session.tray.bring_back(waiting)
                raise Unsaved(NOT_SAVED)
        if line and line.kind in ENTRY_KINDS:
            self._go_through_the_door(self._request._replace(command=undo.name, permit=PhonePermit(line)))
            return
        if not line:
            session.keep_reply("That call was taken back before it arrived.", _receipt(meant, "withdrawn"))
        self._keep("Taken back. It had recorded nothing.")

    def _keep(self, message: str, refused: Refused = "", offers: Iterable[Offer] = ()) -> None:
        """Leave a receipt, unless the call's own entry has one."""
        if may_hold_a_note(self._request.line):
            offers = ()
        if not self._session.answered(self._request):
            self._session.keep_reply(message, _receipt(self._request, refused, offers))

    @property
    def _has_waited(self) -> bool:
        return self._age >= OUT_OF_RANGE

    def _belongs_in_the_tray(self, receipt: Receipt) -> bool:
        """One that was refused at once does too if it comes again later, since its reply was lost."""
        if isinstance(self._sent.do, TakeBack) or self._session.read_only:
            return False
        if receipt.refused == "at once":
            return self._has_waited or self._sent.tray
        return receipt.refused == "late"

    def _pass_to_the_tray(self, reason: str) -> None:
        """It goes without its permit, since whatever is done with it there is the GM's doing."""
        session = self._session
        present = session.present()
        request = self._request._replace(author=self._request.phone)
        button = self._sent.do
        if button and not isinstance(button, TakeBack):
            request = request._replace(line=words_for(button, Call(present, session.history, request)))
        self._request = request
        session.tray.keep(request, reason, present.moment.at)


def _receipt(request: Request, refused: Refused, offers: Iterable[Offer] = ()) -> Receipt:
    return Receipt(request.key, offers=tuple(offers), phone=request.phone, refused=refused)


def _reply_from(campaign: Campaign, line: Line, receipt: Receipt, in_tray: bool) -> Reply:
    """In the shape of `run`'s. No command's `data` goes to a phone."""
    message = veiled(campaign, line.message)
    if receipt.refused == "forbidden":
        return refusing(HTTPStatus.FORBIDDEN, message)
    offers = [] if in_tray else offers_data(_veiled_offers(campaign, receipt.offers))
    body: dict[str, Any] = {"ok": not receipt.refused, "message": message, "data": {}, "offers": offers}
    if receipt.refused:
        body["tray"] = in_tray
    else:
        body["entry"] = _entry_of(line)
    if in_tray:
        body["message"] = f"{message} It has gone to the laptop's tray, for the GM to settle."
    elif receipt.is_read_back and line.kind == "entry":
        body["message"] = f"{message} Entry e{line.entry}."
    return Reply(HTTPStatus.OK, body)


def _entry_of(line: Line) -> str | None:
    return f"e{line.entry}" if line.kind in ENTRY_KINDS else None


def _veiled_offers(campaign: Campaign, offers: Iterable[Offer]) -> list[Offer]:
    plain = [offer for offer in offers if veiled(campaign, offer.line) == offer.line]
    return [each._replace(label=veiled(campaign, each.label), result=veiled(campaign, each.result)) for each in plain]


def own_calls(session: Session, phone: str) -> dict[str, Any]:
    """The part of the field that is one referee's own: their last call, and those that wait in the tray."""
    waiting = [unquote(line.key) for line in session.tray.waiting if line.phone == phone]
    own: dict[str, Any] = {"referee": phone, "last": None, "tray": waiting}
    line = last_call(session.history, phone)
    if line and line.receipt:
        key = unquote(line.receipt.key)
        own["last"] = {
            "key": key,
            "entry": _entry_of(line),
            "message": veiled(session.campaign, line.message),
            "can_take_back": key in waiting or not why_it_stays(session.history, line),
        }
    return own
