"""What a triage plan is made from: the dying, the medics who can be sent, and the walks between them."""

from typing import Literal, NamedTuple

from gm_companion.campaign.present import Present
from gm_companion.campaign.queries.crew import is_npc
from gm_companion.campaign.queries.remembered import Remembered
from gm_companion.campaign.queries.schedule import current_event, visits
from gm_companion.campaign.records import Character, entered, order
from gm_companion.campaign.state import Campaign
from gm_companion.campaign.tables.triage import Triage
from gm_companion.rules.clock import GAME, Clock
from gm_companion.rules.lace.choosing import is_medic
from gm_companion.rules.lace.condition import Condition
from gm_companion.rules.lace.facts import AnyFact, Move, Treat
from gm_companion.rules.lace.scenes import rebased
from gm_companion.rules.text import plain
from gm_companion.rules.triage.foresight import is_in_danger
from gm_companion.rules.triage.situation import Post, Situation

Absence = Literal["unavailable", "checked out", "not checked in", "halted"]


class Survey(NamedTuple):
    """A situation, with those whom it leaves out."""

    situation: Situation
    absences: dict[str, Absence]  # Why each medic who is `away` isn't sent.
    halted: tuple[Condition, ...]  # In danger, but in a halted scene. Their times are on their own clocks.


def settings(campaign: Campaign) -> Triage:
    """What the referee has told the plan."""
    found: Triage = campaign.tables["triage"].get("triage", Triage())
    return found


def walks_of(campaign: Campaign) -> dict[frozenset[str | None], int]:
    """Seconds, for each pair of scenes that has a walk of its own. If two laptops both gave one, the later stands."""
    walks = sorted(campaign.tables["walks"].values(), key=lambda walk: entered(walk.id))
    return {walk.ends: walk.seconds for walk in walks if len(walk.ends) == 2}


def walk_between(campaign: Campaign, here: str | None, there: str | None) -> int:
    """Seconds."""
    return walks_of(campaign).get(frozenset((here, there)), settings(campaign).walk)


class Surveys:
    """Finds the dying and the medics, looking again only at those who have changed."""

    def __init__(self) -> None:
        self._concerned = Remembered(_if_concerned)

    def at(self, present: Present) -> Survey:
        campaign = present.campaign
        people = []
        medics = []
        halted = []
        for character in filter(None, self._concerned.each(present, campaign.cast)):
            if _is_past_saving(present, character):
                continue
            # As a command would find them, for which a window's last instant still counts.
            who = campaign.conditions.then(character.id, present.moment.at)
            if who.status not in ("standing", "down", "dying"):
                continue
            in_danger = is_in_danger(who)
            if in_danger and _is_halted(present, who):
                halted.append(who)
            elif is_medic(who.sheet):
                medics.append(rebased(who, present.play_on(GAME)))
                people.append(medics[-1])
            elif in_danger:
                people.append(rebased(who, present.play_on(GAME)))
        absences = absences_of(present, medics)
        return Survey(_situation(present, people, medics, frozenset(absences)), absences, tuple(halted))


def _situation(present: Present, people: list[Condition], medics: list[Condition], away: frozenset[str]) -> Situation:
    campaign = present.campaign
    told = settings(campaign)
    characters = [campaign.characters[who.id] for who in people]
    return Situation(
        now=present.play_on(GAME),
        people=tuple(people),
        walk=told.walk * 1000,
        posts=_posts(present, medics) if told.walk else (),
        first=_put_first(told, people),
        npcs=frozenset(character.id for character in characters if is_npc(character)),
        away=away,
        sides={character.id: plain(character.side) for character in characters if character.side},
        scenes={who.id: who.scene for who in people if who.scene},
        walks={ends: seconds * 1000 for ends, seconds in walks_of(campaign).items()},
        arrivals={who.id: arrival for who in medics if (arrival := _arrival(present, who))},
    )


def _if_concerned(_: Present, character: Character, who: Condition) -> Character | None:
    if who.dead:
        return None
    if who.due or who.status == "dying" or who.afflictions or is_medic(who.sheet):
        return character
    return None


def _is_past_saving(present: Present, character: Character) -> bool:
    who = present.condition(character.id)
    return who.due is not None and present.until(who.due.at, who.clock) < 0


def _is_halted(present: Present, who: Condition) -> bool:
    """By their scene's own halt. The game's stops everyone alike, so it changes no plan."""
    return who.scene is not None and present.halt_of(who.scene) is not None


def _put_first(told: Triage, people: list[Condition]) -> str | None:
    """Whoever the referee put first, for as long as the wound that they had then is open."""
    for who in people:
        if who.id == told.first and any(wound.id == told.wound and wound.open for wound in who.wounds):
            return who.id
    return None


def absences_of(present: Present, medics: list[Condition]) -> dict[str, Absence]:
    """Why the plan can't send each of these medics whom it can't."""
    campaign = present.campaign
    event = current_event(campaign)
    came = visits(campaign, event) if event else {}
    others_are_in = any(visit.left is None for visit in came.values())
    found: dict[str, Absence] = {}
    for who in medics:
        character = campaign.characters[who.id]
        if not character.available:
            found[who.id] = "unavailable"
        elif who.id in came and came[who.id].left is not None:
            found[who.id] = "checked out"
        elif others_are_in and who.id not in came and not is_npc(character):
            found[who.id] = "not checked in"
        elif _is_halted(present, who):
            found[who.id] = "halted"
    return found


def _posts(present: Present, medics: list[Condition]) -> tuple[Post, ...]:
    """Where each medic is, or last was, at a patient's side."""
    posts = []
    for medic in medics:
        if medic.task:
            if medic.task.patient:
                posts.append(Post(medic.id, medic.task.patient, medic.task.ends))
            continue
        last = _last_errand(present.campaign, medic.id)
        if isinstance(last, Treat):
            posts.append(Post(medic.id, last.who, _end_of(present, medic, last)))
    return tuple(posts)


def _arrival(present: Present, medic: Condition) -> int | None:
    """When they will be in the scene that they were sent to, if they are still on their way."""
    if not present.campaign.scenes:
        return None
    last = _last_errand(present.campaign, medic.id)
    if not isinstance(last, Move) or last.scene != medic.scene:
        return None
    left = last.walk * 1000 - _since(present, medic, last)
    if left <= 0:
        return None
    return present.play_on(GAME) + left


def _last_errand(campaign: Campaign, medic: str) -> Treat | Move | None:
    """The latest treatment that they gave, or their move to another scene if that is later."""
    void = campaign.conditions.void(medic)
    errands: list[Treat | Move] = []
    for fact in campaign.facts_of.get(medic, ()):
        if isinstance(fact, Treat) and fact.medic == medic and not fact.repeats:
            errands.append(fact)
        if isinstance(fact, Move):
            errands.append(fact)
    return max((fact for fact in errands if fact.id not in void), key=order, default=None)


def _since(present: Present, medic: Condition, fact: AnyFact) -> int:
    """The play time that has passed in the medic's scene since then."""
    clock = Clock(medic.scene)
    return present.play_on(clock) - present.campaign.clocks.play(clock, order(fact))


def _end_of(present: Present, medic: Condition, treatment: Treat) -> int:
    """It is over. If its time isn't up, it was broken off, by the latest thing to happen to either of them."""
    ago = _since(present, medic, treatment) - treatment.seconds * 1000
    if ago < 0:
        facts_of = present.campaign.facts_of
        ago = _since(present, medic, max((*facts_of[medic.id], *facts_of[treatment.who]), key=order))
    return present.play_on(GAME) - ago
