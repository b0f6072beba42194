"""What a triage plan is made from: the dying, and the medics who are there to be sent."""

from gm_companion.campaign.present import Present
from gm_companion.campaign.queries.remembered import Remembered
from gm_companion.campaign.queries.schedule import current_event, visits
from gm_companion.campaign.records import Character, order
from gm_companion.campaign.state import Campaign
from gm_companion.campaign.tables.triage import Triage
from gm_companion.rules.clock import GAME
from gm_companion.rules.lace.choosing import is_medic
from gm_companion.rules.lace.condition import Condition
from gm_companion.rules.lace.facts import Treat
from gm_companion.rules.lace.scenes import rebased
from gm_companion.rules.triage.situation import Post, Situation


def settings(campaign: Campaign) -> Triage:
    """What the referee has told the plan."""
    found: Triage = campaign.tables["triage"].get("triage", Triage())
    return found


class Situations:
    """Finds the dying and the medics, looking again only at those who have changed."""

    def __init__(self) -> None:
        self._concerned = Remembered(_if_concerned)

    def at(self, present: Present) -> Situation:
        campaign = present.campaign
        told = settings(campaign)
        concerned = filter(None, self._concerned.each(present, campaign.cast))
        characters = [character for character in concerned if not _is_past_saving(present, character)]
        # As a command would find them, for which a window's last instant still counts.
        people = [campaign.conditions.then(character.id, present.moment.at) for character in characters]
        now = present.play_on(GAME)
        people = [rebased(who, now) for who in people if who.status in ("standing", "down", "dying")]
        medics = [who for who in people if is_medic(who.sheet)]
        npcs = frozenset(character.id for character in characters if _is_npc(character))
        return Situation(
            now=now,
            people=tuple(people),
            walk=told.walk * 1000,
            posts=_posts(present, medics) if told.walk else (),
            first=_put_first(told, people),
            npcs=npcs,
            away=_away(campaign, [medic.id for medic in medics], npcs),
        )


def _if_concerned(_: Present, character: Character, who: Condition) -> Character | None:
    if who.dead:
        return None
    if who.due or who.status == "dying" or is_medic(who.sheet):
        return character
    return None


def _is_past_saving(present: Present, character: Character) -> bool:
    who = present.condition(character.id)
    return who.due is not None and present.until(who.due.at, who.clock) < 0


def _put_first(told: Triage, people: list[Condition]) -> str | None:
    """Whoever the referee put first, for as long as the wound that they had then is open."""
    for who in people:
        if who.id == told.first and any(wound.id == told.wound and wound.open for wound in who.wounds):
            return who.id
    return None


def _is_npc(character: Character) -> bool:
    """Unless the GM has said, someone with a player is a player's character, however their numbers were given."""
    if character.sheet.npc is None and character.player:
        return False
    return character.sheet.is_npc


def _away(campaign: Campaign, medics: list[str], npcs: frozenset[str]) -> frozenset[str]:
    """Those who have checked out, and players' characters who never checked in while others are."""
    event = current_event(campaign)
    if not event:
        return frozenset()
    came = visits(campaign, event)
    gone = {who for who in medics if who in came and came[who].left is not None}
    if any(visit.left is None for visit in came.values()):
        gone |= {who for who in medics if who not in came and who not in npcs}
    return frozenset(gone)


def _posts(present: Present, medics: list[Condition]) -> tuple[Post, ...]:
    """Where each medic is, or last was, at a patient's side."""
    posts = []
    for medic in medics:
        if medic.task:
            if medic.task.patient:
                posts.append(Post(medic.id, medic.task.patient, medic.task.ends))
        elif last := _last_treatment(present.campaign, medic.id):
            posts.append(Post(medic.id, last.who, _end_of(present, medic.id, last)))
    return tuple(posts)


def _last_treatment(campaign: Campaign, medic: str) -> Treat | None:
    void = campaign.conditions.void(medic)
    treatments = [fact for fact in campaign.facts_of.get(medic, ()) if isinstance(fact, Treat)]
    given = [fact for fact in treatments if fact.medic == medic and fact.id not in void]
    return max(given, key=order, default=None)


def _end_of(present: Present, medic: str, treatment: Treat) -> int:
    """It is over. If its time isn't up, it was broken off, by the latest thing to happen to either of them."""
    campaign = present.campaign
    ends = campaign.clocks.game.play(order(treatment)) + treatment.seconds * 1000
    if ends <= present.play_on(GAME):
        return ends
    theirs = (*campaign.facts_of[medic], *campaign.facts_of[treatment.who])
    return campaign.clocks.game.play(max(map(order, theirs)))
