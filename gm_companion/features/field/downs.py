"""A bare `down`, and the wounds that turn out to be its details.

All of this acts when a call is entered, by changing facts. Nothing here is consulted when they are replayed.
"""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from msgspec.structs import replace

from gm_companion.campaign.present import Present
from gm_companion.campaign.queries.crew import same_life
from gm_companion.campaign.queries.doubts import loose_hits
from gm_companion.campaign.records import Character, entered, order
from gm_companion.campaign.settled import settled_until
from gm_companion.campaign.state import Campaign
from gm_companion.features.field import corrections
from gm_companion.features.field.doubts.alike import REPEAT_SPAN, as_reported
from gm_companion.features.field.doubts.raising import doubts_about, entries_of, follow_new_ids, raise_doubt
from gm_companion.features.field.doubts.repeats import look_for_repeats
from gm_companion.language.call import Call
from gm_companion.language.kinds.blows import Reported
from gm_companion.language.kinds.entries import part_id, records_of
from gm_companion.language.kinds.when import when_words
from gm_companion.rules.lace.condition import STATUS_WORDS, Condition
from gm_companion.rules.lace.facts import Heal, Hit, Resist, Treat
from gm_companion.rules.lace.wounds import Blow, severity
from gm_companion.rules.refusal import Offer, Refusal
from gm_companion.rules.text import listed


class Fall(NamedTuple):
    """A bare `down` whose details may still come in."""

    down: Hit
    came_round: bool  # They aren't dying of it any more, so a wound with no time may as well be a new one.


class Casualties:
    """Records one line's wounds, a person at a time, and then makes the offers that they call for."""

    def __init__(self, call: Call) -> None:
        self._call = call
        self._knocked_out: dict[int | None, list[Character]] = {}  # By when they were said to be down.
        self._later: list[Hit] = []  # Hits with a later time than a bare `down`, which is all that makes them new.

    def wound(self, who: Character, reports: Sequence[Reported]) -> str:
        """Says what was recorded."""
        call = self._call
        said = []
        recorded: dict[str, Reported] = {}
        reports = [self._dated(who, report) for report in reports]
        for at, together in groupby(reports, key=lambda report: report.at):
            at_once = list(together)
            # In `17 down 3b` the wound is why they are down, so it comes first.
            wounds = {_record(call, who, report): report for report in at_once if report.blow.grade}
            look_for_repeats(call, wounds)
            recorded |= wounds
            words = [str(report.blow) for report in wounds.values()]
            words += [self._down(who, at) for report in at_once if not report.blow.grade]
            said.append(", ".join(words) + call.when(at))
        hits = {_hit(call.campaign, fact_id): report for fact_id, report in recorded.items()}
        counted = {hit: report for hit, report in hits.items() if not hit.repeats}
        return ", ".join(said) + self._as_details(who, counted)

    def _dated(self, who: Character, report: Reported) -> Reported:
        """One with no time is as of when its request was made. A time would keep it from being a `down`'s details."""
        late = self._call.late
        if report.at is not None or late is None:
            return report
        fall = _open_fall(self._call.present, who)
        if report.blow.grade and fall and fall.down.at <= late:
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
        if self._later:
            entries = dict.fromkeys(part_id(hit) for hit in self._later)
            call.offers.append(Offer("They are the details", f"details {' '.join(entries)}"))

    def _down(self, who: Character, at: int | None) -> str:
        call = self._call
        then = call.then(who, at)
        now = call.then(who)
        if at is not None and not same_life(call.campaign, who.id, at, call.now):
            now = then  # How they stand since they respawned says nothing of it.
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
        look_for_repeats(call, [call.record(Hit, who, at, via=call.author)])
        theirs = call.campaign.facts_of[who.id]
        hits = (fact for fact in theirs if isinstance(fact, Hit) and fact.grade and not fact.repeats)
        if at is not None:
            self._later += [hit for hit in hits if hit.at > at and same_life(call.campaign, who.id, at, hit.at)]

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
        down = _dying_of(call.present, who)
        if not down or at is None or at >= down.at or not same_life(call.campaign, who.id, at, down.at):
            return False
        call.put(replace(down, at=call.dated(at)))
        call.remarks.append(f"That is the fall already entered for {who.name} ({down.id}), which now dates from then.")
        return True

    def _as_details(self, who: Character, hits: dict[Hit, Reported]) -> str:
        """Settles what these new hits are to any bare `down` before them, and says so."""
        call = self._call
        fall = _fall_in_question(call, who)
        if not fall or not hits:
            return ""
        down = fall.down
        hits = {hit: report for hit, report in hits.items() if same_life(call.campaign, who.id, hit.at, down.at)}
        fell = call.present.moment.watch(down.at)
        on_top = [hit for hit in hits if order(hit) > order(down)]
        if fall.came_round and not _may_look_back(call, who, down, on_top):
            on_top = []
        no_later = [hit for hit in on_top if _could_detail(hits[hit], down)]
        self._later += [hit for hit in on_top if hit not in no_later]
        doubt_the_details(call, down, no_later)
        if _take_as_details(call, who, fall, hits):
            return f" (the details of the “down” at {fell})"
        if on_top:
            return f" (counted on top of the “down” at {fell})"
        return ""


def doubt_the_details(call: Call, down: Hit, hits: Sequence[Hit]) -> None:
    """They count as new, but may be its details. One doubt covers all that may be, however many calls brought them."""
    if not hits:
        return
    call.put(*(replace(hit, after_down=down.id) for hit in hits))
    about = [down.id, *(hit.id for hit in _after(call.campaign, down))]
    for doubt in doubts_about(call, down.who, "details"):
        if doubt.fact == down.id:
            call.put(replace(doubt, entries=entries_of(about)))
            return
    raise_doubt(call, "details", down.who, about, fact=down.id)


def _bare_down(campaign: Campaign, fact_id: str) -> Hit | None:
    fact = campaign.facts.get(fact_id)
    if isinstance(fact, Hit) and fact.grade is None:
        return fact
    return None


def _dying_of(present: Present, who: Character) -> Hit | None:
    """The bare `down` that has them at 0 HP or less, if it is one that does."""
    condition = present.condition(who.id)
    if condition.hp > 0 or condition.dead or not condition.felled:
        return None
    return _bare_down(present.campaign, condition.felled.wound)


def _open_fall(present: Present, who: Character) -> Fall | None:
    """The one that they are dying of, or else the latest that took HP and is neither settled nor over and healed."""
    if down := _dying_of(present, who):
        return Fall(down, came_round=False)
    condition = present.condition(who.id)
    if condition.dead:
        return None
    for wound in reversed(condition.wounds):
        down = _bare_down(present.campaign, wound.id)
        if not down or order(down) <= settled_until(present.campaign, present.moment.at):
            continue
        if (wound.left or wound.open) and _damage(present.campaign, down):
            return Fall(down, came_round=True)
    return None


def _fall_in_question(call: Call, who: Character) -> Fall | None:
    """One that this line has recorded; or else as things stood before it, since its wounds may fell them anew."""
    down = _dying_of(call.present, who)
    if down and down.id not in call.before.campaign.facts:
        return Fall(down, came_round=False)
    if who.id not in call.before.campaign.characters:
        return None
    fall = _open_fall(call.before, who)
    if not fall:
        return None
    down = _bare_down(call.campaign, fall.down.id)  # The line may have moved it.
    return fall._replace(down=down) if down else None


def _is_open(present: Present, down: Hit) -> bool:
    return any(wound.id == down.id and wound.open for wound in present.condition(down.who).wounds)


def _may_look_back(call: Call, who: Character, down: Hit, hits: list[Hit]) -> bool:
    """Long after someone has come round a hit is just a hit, unless it is timed at the `down` or adds up to it."""
    if _is_open(call.present, down) or any(hit.at < down.at + REPEAT_SPAN for hit in hits):
        return True
    return _account_for(call, who, down, [*_after(call.campaign, down), *hits])


def _take_as_details(call: Call, who: Character, fall: Fall, new: dict[Hit, Reported]) -> bool:
    """Make hits the details of the `down`, if that is beyond doubt now that these have come in, and say if it was."""
    down = fall.down
    no_later = [hit for hit, report in new.items() if hit.at < down.at or _could_detail(report, down)]
    loose = _after(call.campaign, down)
    if fall.came_round:  # Then only a wound's own time puts it beyond doubt.
        no_later = [hit for hit in no_later if new[hit].at is not None]
        loose = [hit for hit in loose if hit.at < down.at + REPEAT_SPAN]
    if not no_later:
        return False
    survivable = [hit for hit in loose if not _is_critical(who, hit)]
    for details in (loose, survivable):
        if _explains(call, who, down, details, no_later):
            make_details(call, who, down, details, no_later[0])
            return True
    return False


def _record(call: Call, who: Character, report: Reported) -> str:
    return call.record(Hit, who, report.at, grade=report.blow.grade, location=report.blow.location, via=call.author)


def _hit(campaign: Campaign, fact_id: str) -> Hit:
    hit = campaign.facts[fact_id]
    assert isinstance(hit, Hit)
    return hit


def _could_detail(report: Reported, down: Hit) -> bool:
    """It has no later time of its own. One with an earlier time keeps that, and leaves the `down` less to take."""
    if report.at is None:
        return True
    leeway = REPEAT_SPAN - 1 if report.to_the_minute else 0
    return down.at <= report.at <= down.at + leeway


def _is_critical(who: Character, hit: Hit) -> bool:
    return severity(hit.grade or 0, who.sheet) == "critical"


def _damage(campaign: Campaign, down: Hit) -> int:
    """The HP that it took."""
    return campaign.conditions.just_after(down.who, order(down)).wound(down.id).left


def _account_for(call: Call, who: Character, down: Hit, hits: Sequence[Hit]) -> bool:
    """Would these have brought HP to 0?"""
    if any(_is_critical(who, hit) for hit in hits):
        return True
    return sum(hit.grade or 0 for hit in hits) >= _damage(call.campaign, down)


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
        call.put(*(_as_a_detail(call.campaign, hit, moved[hit.id]) for hit in details))
        fitness = {new: _fitness_for_aid(who, blow) for new, blow in zip(ids, blows, strict=True)}
        moved[down.id] = max(ids, key=fitness.__getitem__)
    else:
        call.drop(down)
        moved = {}
        if earlier:
            moved[down.id] = earlier.id
    call.put(*(replace(fact, wound=moved[fact.wound]) for fact in aid if fact.wound in moved))
    _follow(call, down, moved.get(down.id, ""))
    follow_new_ids(call, who.id, moved)


def _as_a_detail(campaign: Campaign, hit: Hit, new_id: str) -> Hit:
    """It keeps what its own call said, by which a second report of it is known."""
    detail = _hit(campaign, new_id)
    told_after = max(0, as_reported(hit)[0] - detail.at)
    return replace(detail, via=hit.via, repeats="", told_after=told_after, told_location=hit.told_location)


def _fitness_for_aid(who: Character, blow: Blow) -> tuple[bool, bool, int]:
    """What was done for the `down` stays with what is left of it, or else goes to the worst wound that can be bound."""
    if blow.grade is None:
        return True, True, 0
    return False, severity(blow.grade, who.sheet) != "critical", blow.grade


def _follow(call: Call, down: Hit, heir: str) -> None:
    """Hits that may still be details of the `down` go on pointing at what is left of it."""
    rest = heir if _bare_down(call.campaign, heir) else ""
    call.put(*(replace(hit, after_down=rest) for hit in _after(call.campaign, down)))


def _after(campaign: Campaign, down: Hit) -> list[Hit]:
    return loose_hits(campaign, down.who, down.id)


def down_before(call: Call, who: Character, hit: Hit) -> Hit:
    """The latest bare `down` among their wounds that this could be a detail of."""
    candidates = [_bare_down(call.campaign, wound.id) for wound in call.present.wounds(who.id)]
    downs = [down for down in candidates if down and down.at <= hit.at]
    if not downs:
        raise Refusal(f"{who.name} has no bare “down” from before {hit.id}, for it to be the details of.")
    return max(downs, key=order)
