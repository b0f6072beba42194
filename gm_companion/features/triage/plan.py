"""The triage plan: what it is made from, and its steps, words and JSON.

A `Brief` holds all that is needed to word a plan, so that this can be done in the worker process too.
"""

from collections.abc import Iterator
from typing import Any

from gm_companion.campaign.present import Present
from gm_companion.campaign.queries.remembered import Remembered
from gm_companion.campaign.queries.schedule import current_event, visits
from gm_companion.campaign.records import Character, entered, order
from gm_companion.campaign.state import Campaign
from gm_companion.campaign.tables.triage import Triage
from gm_companion.rules.lace.condition import Condition
from gm_companion.rules.lace.facts import Treat
from gm_companion.rules.lace.first_aid import methods
from gm_companion.rules.lace.injury import doom
from gm_companion.rules.text import counted, listed
from gm_companion.rules.time_grades import countdown, whole_seconds
from gm_companion.rules.triage.scene import Help, Loss, Plan, Post, Scene, Step

NO_MEDIC = "There is no medic to plan for: give one Bind Wounds on the Cast tab."


def settings(present: Present) -> Triage:
    found: Triage = present.campaign.tables["triage"].get("triage", Triage())
    return found


def is_medic(who: Condition) -> bool:
    return bool(who.sheet.abilities and (methods(who.sheet, False) or methods(who.sheet, True)))


class Brief:
    def __init__(self, scene: Scene, numbers: dict[str, int]) -> None:
        self.scene = scene
        self.numbers = numbers
        self.people = {who.id: who for who in scene.people}

    @property
    def dying(self) -> list[Condition]:
        return [who for who in self.scene.people if who.status == "dying"]

    @property
    def medics(self) -> list[Condition]:
        """Those whom the plan may send."""
        return [who for who in self.scene.people if is_medic(who) and who.id not in self.scene.away]

    @property
    def away(self) -> tuple[str, ...]:
        return tuple(who.id for who in self.scene.people if who.id in self.scene.away)

    def name(self, who: str) -> str:
        return self.people[who].name

    def npc_note(self, who: str) -> str:
        """To follow the name of someone who is lost, since it may be why."""
        return " (NPC)" if who in self.scene.npcs else ""

    def names(self, some: tuple[str, ...], most: int = 12) -> str:
        return listed([self.name(who) for who in some], most=most)

    def wound_number(self, who: str, wound: str) -> int:
        return 1 + sum(entered(each.id) < entered(wound) for each in self.people[who].wounds)

    def cauterises(self, step: Step) -> bool:
        return self.people[step.patient].wound(step.wound).severed

    def has_a_choice(self, step: Step) -> bool:
        """Its medic has more than one Ability of the kind, so the step must say which."""
        return len(methods(self.people[step.medic].sheet, self.cauterises(step))) > 1


class Briefing:
    """Finds the dying and the medics, looking again only at those who have changed."""

    def __init__(self) -> None:
        self._concerned = Remembered(_concerned)

    def at(self, present: Present) -> Brief:
        campaign, told = present.campaign, settings(present)
        characters = list(filter(None, self._concerned.each(present, campaign.cast)))
        characters = [c for c in characters if not (due := present.condition(c.id).due) or due.at >= present.play]
        # As a command would find them, for which a window's last instant still counts.
        people = [campaign.conditions.then(character.id, present.moment.at) for character in characters]
        people = [who for who in people if who.status in ("standing", "down", "dying")]
        posts = filter(None, (_post(present, who) for who in people if told.walk and is_medic(who)))
        first = (w.id for w in people if w.id == told.first and any(x.id == told.wound and x.open for x in w.wounds))
        npcs = frozenset(character.id for character in characters if _is_npc(character))
        away = _away(campaign, [who.id for who in people if is_medic(who)], npcs)
        scene = Scene(present.play, tuple(people), told.walk * 1000, tuple(posts), next(first, None), npcs, away)
        return Brief(scene, {character.id: character.number for character in characters})


def _is_npc(character: Character) -> bool:
    """Unless the GM has said, someone with a player is a player's character, however their numbers were given."""
    if character.sheet.npc is None and character.player:
        return False
    return character.sheet.is_npc


def _away(campaign: Campaign, medics: list[str], npcs: frozenset[str]) -> frozenset[str]:
    """Those who have checked out, and players' characters who never checked in while others are."""
    event = current_event(campaign)
    came = visits(campaign, event) if event else {}
    gone = {who for who in medics if who in came and came[who].left is not None}
    if any(visit.left is None for visit in came.values()):
        gone |= {who for who in medics if who not in came and who not in npcs}
    return frozenset(gone)


def _concerned(_: Present, character: Character, who: Condition) -> Character | None:
    return character if not who.dead and (who.due or who.status == "dying" or is_medic(who)) else None


def _post(present: Present, medic: Condition) -> Post | None:
    if medic.task:
        return Post(medic.id, medic.task.patient, medic.task.ends) if medic.task.patient else None
    campaign = present.campaign
    theirs, void = campaign.facts_of.get(medic.id, ()), campaign.conditions.void(medic.id)
    given = [fact for fact in theirs if isinstance(fact, Treat) and fact.medic == medic.id and fact.id not in void]
    if not (last := max(given, key=order, default=None)):
        return None
    ends = campaign.clock.play(order(last)) + last.seconds * 1000
    if ends > present.play:  # It was broken off, by the latest thing to happen to either of them.
        ends = campaign.clock.play(max(map(order, (*theirs, *campaign.facts_of[last.who]))))
    return Post(medic.id, last.who, ends)


def pushing(step: Step) -> str:
    return "" if not step.pushes else "push" if step.pushes == 1 else f"push ×{step.pushes}"


def treatment_words(brief: Brief, step: Step) -> str:
    """`bind Triple body, push`."""
    burns = brief.cauterises(step)
    blow = brief.people[step.patient].wound(step.wound).blow
    how = f" with {step.ability}" if brief.has_a_choice(step) else ""
    what = f"{'cauterise' if burns else 'bind'} {'the wound' if blow.grade is None else blow}{how}"
    return ", ".join(filter(None, (what, pushing(step))))


def verdict(brief: Brief, plan: Plan) -> str:
    """`Saves 5 of 6, for 5 Drive.`"""
    count, dying = len(plan.saved), len(plan.saved) + len(plan.losses)
    if not dying:
        return "Nobody is dying."
    if not count:
        who = brief.name(plan.losses[0].who) if dying == 1 else f"any of the {dying} dying"
        return f"First aid can't save {who}." if plan.exact else f"No way was found to save {who}."
    saves = brief.name(plan.saved[0]) if dying == 1 else f"{count} of {dying}"
    saves = saves if count < dying or dying == 1 else "both" if dying == 2 else f"all {dying}"
    return f"Saves {saves}, for {plan.drive or 'no'} Drive{'' if plan.exact else ' (not proved the best)'}."


def cost_words(brief: Brief, plan: Plan) -> str:
    if not plan.first:
        return ""
    first = brief.name(plan.first)
    if not plan.cost:
        return f"{first} is put first, but no first aid was found that saves them."
    lost, gained, drive = plan.cost
    costs = [f"loses {brief.names(lost, 6)}"] if lost else []
    costs += [f"saves {brief.names(gained, 6)}"] if gained else []
    costs += [f"takes {abs(drive)} {'more' if drive > 0 else 'less'} Drive"] if drive else []
    return f"Putting {first} first {'; '.join(costs) or 'costs nothing'}."


def loss_words(brief: Brief, loss: Loss) -> str:
    """Why they aren't saved."""
    who = brief.people[loss.who]
    if loss.why == "crowded":
        return "could be saved, but not along with the rest"
    if loss.why == "unsure":
        return "no way was found, though one may exist"
    medics = [medic for medic in brief.medics if medic.id != who.id]
    bleeds = any(wound.bleeding and not wound.treatment for wound in who.wounds)
    if bleeds and not any(methods(medic.sheet, True) for medic in medics):
        return "no medic here knows Cauterise" if brief.away else "no medic knows Cauterise"
    most = max((way.heals for medic in medics for way in methods(medic.sheet, False)), default=1)
    if (gives := sum(min(most, max(1, wound.left)) for wound in who.wounds if wound.wants_aid)) < who.needs:
        return f"needs {who.needs} HP, and first aid can give {gives or 'none'}"
    return "no medic can do enough in time" if medics else "there is no medic"


def burning_words(brief: Brief, loss: Loss) -> str:
    if not (burning := loss.burning):
        who = brief.people[loss.who]
        return "no Tie would do it" if loss.why == "hopeless" and who.sheet.ties else ""
    when = " once first aid is done" if burning.after else ""
    also = {"none": "", "spare": ", with first aid", "contested": ", if a medic can be spared too"}[burning.aid]
    return (
        f"burning {listed(burning.ties)} from 3 to 2{when} would do it{'' if when and burning.aid == 'spare' else also}"
    )


def loss_sentence(brief: Brief, loss: Loss) -> str:
    lead = {"hopeless": "can't be saved by first aid: ", "unsure": "isn't saved: ", "crowded": ""}[loss.why]
    reasons = filter(None, (loss_words(brief, loss), burning_words(brief, loss)))
    return f"{brief.name(loss.who)}{brief.npc_note(loss.who)} {lead}{'; '.join(reasons)}."


def away_words(brief: Brief) -> str:
    """Medics whom the plan would send if they were checked in."""
    if not brief.away:
        return ""
    return f"Not checked in, so not sent: {brief.names(brief.away, 4)}."


def help_words(brief: Brief, offer: Help) -> str:
    return f"If {help_act(brief, offer)}, {help_gain(brief, offer)}."


def help_gain(brief: Brief, offer: Help) -> str:
    saves = brief.names(offer.saves, 4)
    if offer.instead_of:
        return f"{saves} can be saved in place of {brief.names(offer.instead_of, 4)}"
    return f"{saves} can be saved too"


def help_act(brief: Brief, offer: Help) -> str:
    medic = brief.people[offer.medic]
    if offer.how == "resist":
        act = f"spends {len(offer.wounds)} Drive to get up"
    elif offer.how == "stop":
        act = f"breaks off {medic.task.name if medic.task else 'work'}"
    else:
        act = f"burns {offer.tie} to 0 for 1 Drive"
    return f"{medic.name} {act}"


def plan_lines(brief: Brief, plan: Plan) -> Iterator[str]:
    yield " ".join(filter(None, (verdict(brief, plan), cost_words(brief, plan))))
    for step in plan.steps:
        wait = whole_seconds(step.start - plan.now)
        when = f"In {countdown(wait)}" if wait else "Now"
        yield f"{when}: {brief.name(step.medic)} to {brief.name(step.patient)}, {treatment_words(brief, step)}."
    if seen_to := tuple(who for who in plan.saved if all(step.patient != who for step in plan.steps)):
        yield f"Work under way saves {brief.names(seen_to)}."
    yield from (loss_sentence(brief, loss) for loss in plan.losses)
    yield from (help_words(brief, offer) for offer in plan.helps)
    if brief.away and (plan.steps or plan.losses):
        yield away_words(brief)
    elif plan.losses and not brief.medics:
        yield NO_MEDIC
    if plan.steps and brief.scene.walk:
        yield f"It allows {counted(brief.scene.walk // 1000, 'second')} for each walk between patients."


def plan_data(brief: Brief, plan: Plan) -> dict[str, Any]:
    def names(some: tuple[str, ...]) -> list[str]:
        return sorted(map(brief.name, some))

    def seconds(time: int) -> int:
        return whole_seconds(time - plan.now)

    def step_data(step: Step) -> dict[str, Any]:
        return {
            "medic": brief.name(step.medic),
            "patient": brief.name(step.patient),
            "wound": brief.wound_number(step.patient, step.wound),
            "start": seconds(step.start),
            "push": step.pushes > 0,
            "pushes": step.pushes,
            "ability": step.ability,
            "takes": (step.ends - step.start) // 1000,
            "start_by": seconds(step.latest),
        }

    def loss_data(loss: Loss) -> dict[str, Any]:
        death, burn = doom(brief.people[loss.who]), loss.burning
        return {
            "name": brief.name(loss.who),
            "npc": loss.who in brief.scene.npcs,
            "savable": None if loss.why == "unsure" else loss.why == "crowded",
            "reason": loss_words(brief, loss),
            "death_in": seconds(death.at) if death else None,
            "burn": burn and {"ties": list(burn.ties), "to": 2, "aid": burn.aid, "after_aid": burn.after},
        }

    def help_data(offer: Help) -> dict[str, Any]:
        return {
            "medic": brief.name(offer.medic),
            "how": offer.how,
            "saves": names(offer.saves),
            "instead_of": names(offer.instead_of),
        }

    cost = plan.cost
    return {
        "saved": names(plan.saved),
        "drive": plan.drive,
        "exact": plan.exact,
        "steps": [step_data(step) for step in plan.steps],
        "lost": [loss_data(loss) for loss in plan.losses],
        "helps": [help_data(offer) for offer in plan.helps],
        "away": names(brief.away),
        "walk": brief.scene.walk // 1000,
        "first": plan.first and brief.name(plan.first),
        "cost": cost and {"lost": names(cost.lost), "saved": names(cost.gained), "drive": cost.drive},
    }
