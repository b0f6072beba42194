"""One command being worked out. It builds a new state and touches nothing, so a preview is a call thrown away."""

from collections.abc import Iterable, Sequence
from copy import copy
from random import Random
from typing import Any

from msgspec.structs import replace

from gm_companion.campaign.groundwork import Groundwork
from gm_companion.campaign.history import History, Kind
from gm_companion.campaign.moment import Moment
from gm_companion.campaign.present import Present
from gm_companion.campaign.queries.outlook import outlook
from gm_companion.campaign.records import Anyone, Change, Character, Person, Record, address, after_all_at
from gm_companion.campaign.sealing import is_sealed
from gm_companion.campaign.settled import keeping_the_past, may_be_regraded, settled_until
from gm_companion.campaign.state import Campaign
from gm_companion.campaign.subjects import Subject
from gm_companion.campaign.tables.baselines import Sealed
from gm_companion.language.effects import Effect
from gm_companion.language.request import Request
from gm_companion.rules.lace.condition import Condition
from gm_companion.rules.lace.facts import AnyFact
from gm_companion.rules.refusal import Illegal, Offer

_UNSEEN = Random()  # Dice for calls that are only being tried.


class Call:
    """What a handler works on: the campaign as it is changing, and all that the reply will say."""

    def __init__(
        self, present: Present, history: History, request: Request | None = None, chance: Random | None = None
    ) -> None:
        self.before = present
        self.present = present
        self.history = history
        self.request = request or Request()
        self.author = self.request.phone or self.request.author  # The referee who reported it, if one is named.
        self.line = ""  # As typed, or as it would have been.
        self.now = present.moment.at
        self.made = self.now
        if self.request.made is not None:
            self.made = min(self.request.made, self.now)
        self.entry = history.last_entry + 1
        self.overruling = self.request.overruling
        self.overruled: list[str] = []  # The rules that this has set aside.
        self.provisional = False
        self._chance = chance or _UNSEEN
        self.groundwork = Groundwork()
        self.rolled = False
        self.odds = ""  # What a preview can say of a roll that has yet to be made.
        self.kind: Kind | None = None  # Becomes "entry" at the first change.
        self.data: dict[str, Any] | None = None
        self.about: Subject | None = None  # For an answer whose subject its declaration can't know.
        self.brief = ""  # One line for an answer that the window shows whole elsewhere.
        self.effect: Effect | None = None
        self.happened: int | None = None
        self.remarks: list[str] = []
        self.offers: list[Offer] = []  # Lines that may be wanted once this one has been accepted.
        self.reported: list[str] = []  # Characters whose new state the message gives.
        self.gists: tuple[str, ...] = ()  # Each report, up to its arrow.
        self.is_read_back = False  # The reply is to give its entry.
        self._changes: dict[tuple[str, str], Change] = {}
        self._ids = 0

    @property
    def campaign(self) -> Campaign:
        return self.present.campaign

    @property
    def late(self) -> int | None:
        """When the request was made, if it has waited since."""
        return self.made if self.made < self.now else None

    @property
    def moment_made(self) -> Moment:
        """What "now" and "4 minutes ago" are counted from."""
        waited = self.now - self.made
        return Moment(self.made, self.present.moment.utc - waited)

    @property
    def changes(self) -> list[Change]:
        return [change for change in self._changes.values() if change.before != change.after]

    @property
    def chance(self) -> Random:
        """For rolling dice. A preview of this call would show a roll that won't be made, so it shows none."""
        self.rolled = True
        return self._chance

    def new_id(self) -> str:
        self._ids += 1
        if self._ids == 1:
            return f"e{self.entry}"
        return f"e{self.entry}.{self._ids}"

    def require_unsealed(self, changes: Sequence[Change]) -> None:
        if any(change.table == "seal" for change in changes):  # Another copy's sealing comes and goes whole.
            return
        if self.campaign.seal:
            self.require_within_reach(record for change in changes for record in (change.before, change.after))

    def require_within_reach(self, records: Iterable[Record | None]) -> None:
        if sealed := [record for record in records if is_sealed(self.campaign, record)]:
            raise Sealed(lambda campaign: any(is_sealed(campaign, record) for record in sealed))

    def apply(self, changes: Sequence[Change]) -> None:
        self.require_unsealed(changes)
        if self.present is self.before:
            campaign = self.groundwork.applied(self.campaign, changes)
        else:
            campaign = self.campaign.applied(changes)
        for change in changes:
            first = self._changes.get((change.table, change.id))
            self._changes[change.table, change.id] = change._replace(before=first.before) if first else change
        self.present = Present(campaign, self.present.moment)

    def put(self, *records: Record) -> None:
        before = self.campaign
        self.apply([self._change(record, record) for record in records])
        self.keep_the_past(before, [record.id for record in records if isinstance(record, Person)])

    def keep_the_past(self, before: Campaign, changed: Iterable[str]) -> None:
        """These people's sheets may have changed, which must not regrade what is settled."""
        regraded = [who for who in changed if may_be_regraded(before, self.campaign, who)]
        if not regraded:
            return
        settled = settled_until(before, self.now)
        changes = []
        for who in regraded:
            old_sheet = before.characters[who].sheet
            old_facts = before.facts_of.get(who, ())
            changes += keeping_the_past(old_sheet, old_facts, self.campaign, who, settled, self.new_id())
        self.apply(changes)

    def drop(self, *records: Record) -> None:
        self.apply([self._change(record, None) for record in records])

    def _change(self, record: Record, after: Record | None) -> Change:
        table, record_id = address(record)
        return Change(table, record_id, self.campaign.tables[table].get(record_id), after)

    def record(self, kind: type[AnyFact], who: Anyone, at: int | None = None, **fields: Any) -> str:
        """Add a fact, judged by the same rules that will replay it, and give its id."""
        fact = kind(id=self.new_id(), at=self.dated(at), who=who.id, **fields)
        self.put(fact)
        refusal = self.campaign.conditions.void(who.id).get(fact.id)
        if isinstance(refusal, Illegal):
            self.overrule(refusal.message)
            self.put(replace(fact, overruled=True))
            refusal = self.campaign.conditions.void(who.id).get(fact.id)
        if refusal:
            raise type(refusal)(refusal.message)
        return fact.id

    def trial(self) -> "Call":
        """A copy to try changes on, and throw away."""
        trial = copy(self)
        trial._changes = dict(self._changes)
        trial.remarks = []
        trial.overruled = []
        return trial

    def overrule(self, reason: str, *offers: Offer) -> None:
        """Refuse by the rules, unless the referee has said otherwise."""
        if not self.overruling:
            raise Illegal(reason, *offers)
        self.overruled.append(reason)
        self.remarks.append(f"Overruled by the referee: {reason}")

    def dated(self, at: int | None) -> int:
        """The instant of something that this call records. With no time of its own, it is when the request was made."""
        if at is None:
            at = self.made
        if at >= self.now:
            return self.now
        if after_all_at(at) < self.campaign.horizon:
            raise Sealed(lambda campaign: after_all_at(at) < campaign.horizon)
        self.happened = min(at, self.happened or at)
        return at

    def then(self, who: Character, at: int | None = None) -> Condition:
        """How they stood at this instant, or else now."""
        if at is None:
            at = self.now
        return self.campaign.conditions.then(who.id, at)

    def when(self, at: int | None) -> str:
        """` at 14:04` for a late report, and nothing for one made as it happens."""
        if at is None:
            at = self.made
        if at >= self.now:
            return ""
        return f" at {self.present.moment.watch(at)}"

    def read_back(self, who: Anyone) -> str:
        """`17 Odile`, for a reply that the referee may read back over the radio."""
        self.is_read_back = True
        name = self.campaign.name_of(who.id)
        if name == f"No. {who.number}":  # A stranger, who is known by nothing else.
            return name
        return f"{who.number} {name}"

    def report(self, who: Character, what: str, lead: str = "") -> str:
        """`17 Odile: Triple body → 2 HP, knocked out.`"""
        self.reported.append(who.id)
        gist = f"{self.campaign.name_of(who.id)}: {what}"
        self.gists = (*self.gists, gist)
        return f"{self.read_back(who)}: {what} → {lead}{outlook(self.present, who.id)}."

    def answer(self, message: str, data: dict[str, Any]) -> str:
        self.data = data
        return message

    def offer(self, label: str, more_words: str) -> Offer:
        """The same line with more words. Flags may follow a WHEN, so they can go on the end."""
        return Offer(label, f"{self.line} {more_words}", "reading")


def sentences(messages: Sequence[str], most: int = 6) -> str:
    """The messages as one. A batch of a hundred needn't fill the screen."""
    if len(messages) <= most:
        return " ".join(messages)
    shown = messages[: most - 1]
    return " ".join([*shown, f"…and {len(messages) - len(shown)} more."])
