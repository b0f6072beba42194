"""Two who turn out to be one"""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from gm_companion.campaign.queries.crew import is_npc
from gm_companion.campaign.queries.experience import ledgers
from gm_companion.campaign.records import Character, entered, order
from gm_companion.campaign.state import Campaign
from gm_companion.campaign.tables import rosters
from gm_companion.campaign.tables.baselines import Sealed
from gm_companion.campaign.tables.experience import Award
from gm_companion.features.duels.turns import shared_turns
from gm_companion.features.field import downs
from gm_companion.features.field.doubts.review import follow_corrections
from gm_companion.language.call import Call
from gm_companion.language.command import command
from gm_companion.language.kinds.arguments import Clause
from gm_companion.language.kinds.names import Who
from gm_companion.rules.lace.facts import AnyFact, Duel, Hit, Improve, Interposed, Respawn, Sleep
from gm_companion.rules.refusal import Refusal
from gm_companion.world.names import cast_id

# Besides the facts, these may name a Lace & Steel character, under one of these keys.
_TABLES = ("doubts", "xp", "payments", "events", "attendance", "completed", "initiative", "duel", "triage")
_KEYS = ("who", "medic", "foe", "targets", "payer", "payee", "unhealed", "first", "fighter")
_KEYS_OF_THE_BOARD = ("turn", "passed", "passed_before", "missed", "sharing")


@command("merge", Who(), Clause("into", Who(), needed=True), example="merge Guy into Odile", backup_before="a merge")
def merge(call: Call, stranger: Character, who: Character) -> str:
    """Say that an unknown casualty is really someone in the cast. Everything that happened to the first now happened to
    the second, with wounds graded by the second's sheet. The first leaves the cast."""
    _require_mergeable(call, stranger, who)
    their_facts = call.campaign.facts_of.get(stranger.id, ())
    _drop_what_cannot_move(call, stranger, who)
    records = list(call.campaign.facts_of.get(stranger.id, ()))
    records += [record for table in _TABLES for record in call.campaign.tables[table].values()]
    renamed = [(record, _renamed(record, stranger.id, who.id)) for record in records]
    call.put(*(new for old, new in renamed if new != old))
    _move_the_links(call, stranger, who)
    call.drop(stranger)
    notes = "\n".join(filter(None, (who.notes, stranger.notes)))
    call.put(replace(who, place=stranger.place or who.place, notes=notes))
    follow_corrections(call)
    _doubt_the_details(call, who, {fact.id for fact in their_facts})
    return call.report(who, f"{stranger.name} merged in")


def _require_mergeable(call: Call, stranger: Character, who: Character) -> None:
    campaign = call.campaign
    if stranger.id == who.id:
        raise Refusal(f"Both of those are {who.name}.")
    if campaign.seal and stranger.id in campaign.baselines:
        raise Sealed(lambda reopened: stranger.id in reopened.baselines)
    for fact in campaign.facts_of.get(stranger.id, ()):
        if isinstance(fact, Duel) and who.id in fact.parties:
            raise Refusal(f"{stranger.name} and {who.name} duelled each other ({fact.id}), so they can't be one.")
        if isinstance(fact, Respawn) and not is_npc(who):
            raise Refusal(f"{stranger.name} has respawned ({fact.id}), which a player's character can't have done.")
    safety = call.before.safety
    if any(note not in safety.about(campaign, who) for note in safety.about(campaign, stranger)):
        call.overrule(
            f"{stranger.name} has a safety note, which would no longer be shown. Move it to {who.name} first."
        )


def _drop_what_cannot_move(call: Call, stranger: Character, who: Character) -> None:
    """Whatever belongs to the sheet that goes, and whatever makes sense only between two people."""
    campaign = call.campaign
    call.drop(*(fact for fact in campaign.facts_of.get(stranger.id, ()) if isinstance(fact, Interposed | Improve)))
    call.drop(*_given_to_both(campaign, stranger, who))
    if purchases := [award for award in ledgers(campaign).get(stranger.id, ()) if award.bought]:
        call.drop(*purchases)
        call.remarks.append(f"What was bought for {stranger.name}'s sheet goes with it, and costs {who.name} no XP.")
    both = {stranger.id, who.id}
    call.drop(*(each for each in campaign.tables["payments"].values() if {each.payer, each.payee} == both))
    if remembered := campaign.tables[rosters.TABLE].get(stranger.id):
        call.drop(remembered)
    if all(campaign.board.place(each) is not None for each in both):
        call.put(shared_turns(call.present).left(campaign.board, stranger.id))


def _given_to_both(campaign: Campaign, stranger: Character, who: Character) -> list[Sleep | Award]:
    """The stranger's share of a night's rest or of XP, where one entry gave each of them some."""
    nights = (fact for fact in campaign.facts.values() if isinstance(fact, Sleep))
    gifts = [*nights, *(award for award in campaign.tables["xp"].values() if not award.bought)]
    had = {entered(gift.id)[0] for gift in gifts if gift.who == who.id}
    return [gift for gift in gifts if gift.who == stranger.id and entered(gift.id)[0] in had]


def _renamed(value: Any, old: str, new: str, key: str = "") -> Any:
    """A record, or a value in one, with the new id wherever it named the old."""
    if isinstance(value, Struct):
        return replace(value, **{name: _renamed(each, old, new, name) for name, each in asdict(value).items()})
    names_someone = key in _KEYS or key in _KEYS_OF_THE_BOARD
    if isinstance(value, tuple):
        items = tuple(_renamed(each, old, new, key) for each in value)
        return tuple(dict.fromkeys(items)) if names_someone else items
    if names_someone and value == old:
        return new
    return value


def _move_the_links(call: Call, stranger: Character, who: Character) -> None:
    meanings = call.campaign.tables["link_names"].values()
    call.put(*(replace(each, means=cast_id(who.id)) for each in meanings if each.means == cast_id(stranger.id)))


def _doubt_the_details(call: Call, who: Character, moved: set[str]) -> None:
    """A bare `down` under one name may have had its details reported under the other."""
    hits = _hits(call.campaign.facts_of.get(who.id, ()))
    window = call.campaign.rules.window * 1000
    for down in (hit for hit in hits if hit.grade is None):
        others = (hit for hit in hits if hit.grade and (hit.id in moved) != (down.id in moved))
        soon_after = [hit for hit in others if order(down) < order(hit) and hit.at <= down.at + window]
        downs.doubt_the_details(call, down, soon_after)


def _hits(facts: Iterable[AnyFact]) -> list[Hit]:
    return [fact for fact in facts if isinstance(fact, Hit) and not fact.repeats]
