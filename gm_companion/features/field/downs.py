"""A bare `down`, and the wounds that turn out to be its details.

All of this acts when a call is entered, by changing facts. Nothing here is consulted when they are replayed.
"""

from collections.abc import Sequence
from itertools import groupby

from msgspec.structs import replace

from gm_companion.campaign.records import Character, entered, order
from gm_companion.features.field import corrections
from gm_companion.language.blows import Reported
from gm_companion.language.call import Call
from gm_companion.language.entries import records_of
from gm_companion.language.when import when_words
from gm_companion.rules.lace.condition import STATUS_WORDS, Condition
from gm_companion.rules.lace.facts import Heal, Hit, Resist, Treat
from gm_companion.rules.lace.wounds import Blow, severity
from gm_companion.rules.refusal import Offer, Refusal
from gm_companion.rules.text import listed

MINUTE = 60_000


class Casualties:
    """Records one line's wounds, a person at a time, and then makes the offers that they call for."""

    def __init__(self, call: Call) -> None:
        self._call = call
        self._knocked_out: dict[int | None, list[Character]] = {}  # By when they were said to be down.
        self._loose: list[Hit] = []  # New hits that may yet prove to be details.

    def wound(self, who: Character, reports: Sequence[Reported]) -> str:
        """Says what was recorded."""
        call = self._call
        said = []
        hits = []
        reports = [self._dated(who, report) for report in reports]
        for at, together in groupby(reports, key=lambda report: report.at):
            words = []
            # In `17 down 3b` the wound is why they are down, so it comes first.
            for report in sorted(together, key=lambda each: each.blow.grade is None):
                if report.blow.grade is None:
                    words.append(self._down(who, at))
                else:
                    hits.append(_record(call, who, report))
                    words.append(str(report.blow))
            said.append(", ".join(words) + call.when(at))
        return ", ".join(said) + self._as_details(who, hits)

    def _dated(self, who: Character, report: Reported) -> Reported:
        """One with no time is as of when its request was made. A time would keep it from being a `down`'s details."""
        late = self._call.late
        if report.at is not None or late is None:
            return report
        down = bare_down(self._call, who)
        if report.blow.grade and down and down.at <= late:
            return report
        return report._replace(at=late)

    def dying(self, who: Character, at: int | None) -> str:
        """At 0 HP, whatever they were before."""
        then = self._call.then(who, at)
        if then.hp <= 0 or then.dead:
            return f"{STATUS_WORDS[then.status]} already{self._call.when(at)}"
        if not self._moved_back(who, at):
            self._fall(who, at)
        return f"at 0 HP, no details{self._call.when(at)}"

    def make_offers(self) -> None:
        call = self._call
        for at, people in self._knocked_out.items():
            numbers = ",".join(str(who.number) for who in people)
            names = listed([who.name for who in people], most=3)
            call.offers.append(Offer(f"{names} at 0 HP", f"dying {numbers}{when_words(call, at)}"))
        if self._loose:
            entries = " ".join(corrections.part_id(hit) for hit in dict.fromkeys(self._loose))
            call.offers.append(Offer("They are the details", f"details {entries}"))

    def _down(self, who: Character, at: int | None) -> str:
        call = self._call
        then = call.then(who, at)
        now = call.then(who)
        if then.status == "standing" and now.status == "standing":
            self._fall(who, at)
            return str(Blow(None))
        if then.status == "standing" and self._moved_back(who, at):
            return str(Blow(None))
        if then.hp > 0 and not then.dead:
            self._offer_more(who, then, now, at)
        return "down confirmed, nothing added"

    def _fall(self, who: Character, at: int | None) -> None:
        """Hits that were entered first, but are dated later, may be why they fell."""
        call = self._call
        call.record(Hit, who, at)
        hits = (fact for fact in call.campaign.facts_of[who.id] if isinstance(fact, Hit) and fact.grade)
        self._loose += [hit for hit in hits if at is not None and hit.at > at]

    def _offer_more(self, who: Character, then: Condition, now: Condition, at: int | None) -> None:
        """`down` was only a confirmation. Perhaps it meant that they are worse off, or fell sooner, than is known."""
        call = self._call
        if then.status == "standing" and now.hp <= 0 and now.felled and now.felled.wound in call.campaign.facts:
            fell = call.campaign.facts[now.felled.wound]
            call.remarks.append(f"The record has {who.name} dying only since {call.present.moment.watch(fell.at)}.")
            entry = entered(fell.id)[0]
            if all(getattr(each, "who", "") == who.id for each in records_of(call, entry)):
                call.offers.append(Offer(f"{who.name} was hit then", f"retime e{entry}{when_words(call, at)}"))
        else:
            self._knocked_out.setdefault(at, []).append(who)

    def _moved_back(self, who: Character, at: int | None) -> bool:
        """A second report of one fall, with an earlier time, moves the first: they have less time than was thought."""
        call = self._call
        down = bare_down(call, who)
        if not down or at is None or at >= down.at:
            return False
        call.put(replace(down, at=call.dated(at)))
        call.remarks.append(f"That is the fall already entered for {who.name} ({down.id}), which now dates from then.")
        return True

    def _as_details(self, who: Character, hits: list[Hit]) -> str:
        """Settles what these new hits are to the bare `down` that someone is dying of, and says so."""
        call = self._call
        down = _bare_down_before(call, who) or bare_down(call, who)
        if not down or not hits:
            return ""
        fell = call.present.moment.watch(down.at)
        loose = _after(call, down)
        later = [hit for hit in hits if hit.at >= down.at and hit not in loose]
        self._loose += later
        if len(later) == len(hits):
            return ""
        survivable = [hit for hit in loose if not _is_critical(who, hit)]
        for details in (loose, survivable):
            if _explains(call, who, down, details, hits):
                make_details(call, who, down, details, hits[0])
                self._loose += [hit for hit in hits if hit in loose and hit not in details]
                return f" (the details of the “down” at {fell})"
        if not any(hit in loose for hit in hits):
            return ""
        self._loose += loose
        return f" (counted on top of the “down” at {fell})"


def bare_down(call: Call, who: Character) -> Hit | None:
    """The report with no details that has them at 0 HP or less, if it is one that does."""
    return _felling(call, call.present.condition(who.id))


def _bare_down_before(call: Call, who: Character) -> Hit | None:
    """The same, as things stood before this line, whose late wounds may have felled them sooner."""
    if who.id not in call.before.campaign.characters:
        return None
    return _felling(call, call.before.condition(who.id))


def _felling(call: Call, who: Condition) -> Hit | None:
    if who.hp > 0 or who.dead or not who.felled:
        return None
    fact = call.campaign.facts.get(who.felled.wound)
    return fact if isinstance(fact, Hit) and fact.grade is None else None


def _record(call: Call, who: Character, report: Reported) -> Hit:
    down = _bare_down_before(call, who) or bare_down(call, who)
    after_down = down.id if down and _could_detail(report, down) else ""
    blow = report.blow
    fact_id = call.record(Hit, who, report.at, grade=blow.grade, location=blow.location, after_down=after_down)
    hit = call.campaign.facts[fact_id]
    assert isinstance(hit, Hit)
    return hit


def _could_detail(report: Reported, down: Hit) -> bool:
    """It has no later time of its own. One with an earlier time keeps that, and leaves the `down` less to take."""
    if report.at is None:
        return True
    leeway = MINUTE - 1 if report.to_the_minute else 0
    return down.at <= report.at <= down.at + leeway


def _is_critical(who: Character, hit: Hit) -> bool:
    return severity(hit.grade or 0, who.sheet) == "critical"


def _damage(call: Call, down: Hit) -> int:
    """The HP that it took."""
    return call.campaign.conditions.just_after(down.who, order(down)).wound(down.id).left


def _account_for(call: Call, who: Character, down: Hit, hits: Sequence[Hit]) -> bool:
    """Would these have brought HP to 0?"""
    return any(_is_critical(who, hit) for hit in hits) or sum(hit.grade or 0 for hit in hits) >= _damage(call, down)


def _explains(call: Call, who: Character, down: Hit, details: list[Hit], new: list[Hit]) -> bool:
    """They account for the whole fall, and dating them back to it would not make death due at once."""
    if not _account_for(call, who, down, details):
        return False
    if not details:
        return any(hit.at < down.at for hit in new)
    trial = call.trial()
    make_details(trial, who, down, details, new[0])
    return not trial.present.condition(who.id).due


def make_details(call: Call, who: Character, down: Hit, details: Sequence[Hit], earlier: Hit | None = None) -> None:
    """They take the `down`'s time and its place in its entry. If they are only part of it, it keeps the rest.

    With none, wounds from before it have left it nothing to do, and it gives way to the `earlier` of them.
    """
    blows = [Blow(hit.grade, hit.location) for hit in details]
    if not _account_for(call, who, down, details):
        blows.append(Blow(None))
    aid = [fact for fact in call.campaign.facts_of[who.id] if isinstance(fact, Treat | Heal | Resist)]
    call.drop(*details)
    if blows:
        ids = corrections.fill_in(call, down, blows)
        moved = {hit.id: new for hit, new in zip(details, ids, strict=False)}
        moved[down.id] = max(zip(ids, blows, strict=True), key=lambda each: _fitness_for_aid(who, each[1]))[0]
    else:
        call.drop(down)
        moved = {down.id: earlier.id} if earlier else {}
    call.put(*(replace(fact, wound=moved[fact.wound]) for fact in aid if fact.wound in moved))
    _follow(call, down, moved.get(down.id, ""))


def _fitness_for_aid(who: Character, blow: Blow) -> tuple[bool, bool, int]:
    """What was done for the `down` stays with what is left of it, or else goes to the worst wound that can be bound."""
    if blow.grade is None:
        return True, True, 0
    return False, severity(blow.grade, who.sheet) != "critical", blow.grade


def _follow(call: Call, down: Hit, heir: str) -> None:
    """Hits that may still be details of the `down` go on pointing at what is left of it."""
    left = call.campaign.facts.get(heir)
    rest = heir if isinstance(left, Hit) and left.grade is None else ""
    call.put(*(replace(hit, after_down=rest) for hit in _after(call, down)))


def _after(call: Call, down: Hit) -> list[Hit]:
    """The hits that have been counted as new, but could be its details."""
    return [fact for fact in call.campaign.facts_of[down.who] if isinstance(fact, Hit) and fact.after_down == down.id]


def down_before(call: Call, who: Character, hit: Hit) -> Hit:
    """The latest bare `down` among their wounds that this could be a detail of."""
    wounds = (call.campaign.facts.get(wound.id) for wound in call.present.wounds(who.id))
    downs = [fact for fact in wounds if isinstance(fact, Hit) and fact.grade is None and fact.at <= hit.at]
    if not downs:
        raise Refusal(f"{who.name} has no bare “down” from before {hit.id}, for it to be the details of.")
    return max(downs, key=order)
