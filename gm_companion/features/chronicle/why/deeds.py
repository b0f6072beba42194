"""What each fact was, in words, for one of those whom it involved."""

from typing import assert_never

from gm_companion.campaign.queries.afflictions import affliction_terms
from gm_companion.campaign.queries.scenes import scene_name
from gm_companion.campaign.state import Campaign
from gm_companion.features.chronicle.why.reasons import grading, in_time, named
from gm_companion.features.chronicle.why.steps import Said, joined
from gm_companion.rules.lace import facts
from gm_companion.rules.lace.condition import Condition
from gm_companion.rules.lace.wounds import IGNORE_SECONDS, Blow
from gm_companion.rules.text import counted, listed
from gm_companion.rules.time_grades import spoken

BINDING = "A wound is bound once, and never gives back more than it took."
CAUTERISING = "Cauterising stops a Critical's bleed, and gives 1 HP."
AFFLICTING = "An affliction harms when it takes hold, and then at each interval while it lasts (our rule)."
PUSHING = "Each Drive makes work one Time Grade quicker."


def deed(campaign: Campaign, fact: facts.AnyFact) -> str:
    """A fact in words, with none of what came of it, so it serves for a fact that had no effect too."""
    who = campaign.name_of(fact.who)
    match fact:
        case facts.Hit() if fact.grade:
            return f"{who} takes a {Blow(fact.grade, fact.location)}"
        case facts.Hit():
            return f"{who} is reported down"
        case facts.Treat():
            return _treatment(campaign, fact)
        case facts.Heal():
            return f"{who} is healed by {fact.points}"
        case facts.Resist():
            return f"{who} spends a Drive against a wound"
        case facts.Dead():
            return f"The referee rules {who} dead"
        case facts.Spare():
            return f"The referee spares {who}"
        case facts.Depart():
            return f"{who} leaves the cast"
        case facts.Recover():
            return f"{who} recovers fully"
        case facts.Respawn():
            return f"{who} comes back fresh"
        case facts.Afflict():
            return f"{who} is afflicted with {fact.name}: {affliction_terms(fact)}"
        case facts.Improve():
            return f"{who}'s {fact.stat.title()} goes up by one"
        case facts.Revise():
            return f"{who}'s sheet is changed, as from here"
        case facts.Unlist():
            return f"{who}'s healed wounds leave the list"
        case facts.Work():
            return (
                f"{who} starts {fact.ability}{_on(campaign, fact)}, which takes {spoken(fact.seconds)}{_pushed(fact)}"
            )
        case facts.React():
            return f"{who} uses {fact.ability}{_on(campaign, fact)}"
        case facts.Dispel():
            return f"{fact.effect} is lifted from {who}"
        case facts.Rest():
            return f"{who} sits down to rest"
        case facts.Sleep():
            return f"A night's rest gives {who} {fact.gains}"
        case facts.Stop():
            return f"{who} breaks off"
        case facts.Spend():
            return f"{who} spends {fact.points} {fact.pool.title()}"
        case facts.Restore():
            return f"{who} is given back {fact.points} {fact.pool.title()}"
        case facts.Set():
            pool = "HP" if fact.pool == "hp" else fact.pool.title()
            return f"The referee sets {who}'s {pool} to {fact.points}"
        case facts.Burn():
            return f"{who} burns {counted(fact.levels, 'level')} of {fact.tie}"
        case facts.Retie():
            return f"{who}'s Tie to {fact.tie} is set to {fact.level}"
        case facts.Move() if fact.scene in campaign.scenes and fact.walk:
            return f"{who} sets out for {scene_name(campaign, fact.scene)}, a walk of {spoken(fact.walk)}"
        case facts.Move() if fact.scene in campaign.scenes:
            return f"{who} moves to {scene_name(campaign, fact.scene)}"
        case facts.Move():
            return f"{who} leaves their scene"
        case facts.Duel():
            duel = "a duel to first blood" if fact.first_blood else "a duel"
            return f"{who} and {campaign.name_of(fact.foe)} begin {duel}"
        case facts.Touch():
            answer = {"parried": "parries", "dodged": "dodges", "landed": "fails to stop"}[fact.result]
            return f"{who} {answer} a {Blow(fact.grade)}"
        case facts.Desperate():
            return f"{who} tries Desperate Measures"
        case facts.End():
            return f"{who}'s duel is ended"
        case _:
            assert_never(fact)


def _treatment(campaign: Campaign, fact: facts.Treat) -> str:
    hit = campaign.facts.get(fact.wound)
    blow = Blow(hit.grade, hit.location) if isinstance(hit, facts.Hit) and hit.grade else "wound"
    wound = f"{campaign.name_of(fact.who)}'s {blow}"
    if not fact.medic:
        done = "cauterised" if fact.cauterise else "bound"
        return f"{wound} is {done}"
    doing = "cauterising" if fact.cauterise else "binding"
    return f"{campaign.name_of(fact.medic)} starts {doing} {wound}, which takes {spoken(fact.seconds)}{_pushed(fact)}"


def _pushed(fact: facts.Treat | facts.Work) -> str:
    return f", pushed with {fact.pushes} Drive" if fact.pushes else ""


def _on(campaign: Campaign, fact: facts.Use) -> str:
    if not fact.targets:
        return ""
    names = [campaign.name_of(each) for each in fact.targets]
    return f" on {listed(names, most=4)}"


def told(campaign: Campaign, fact: facts.AnyFact, before: Condition, after: Condition) -> Said:
    """A fact that had its effect, with the rule behind it."""
    what = f"{deed(campaign, fact)}."
    theirs = fact.who == after.id
    match fact:
        case facts.Hit() if theirs:
            return Said(what, grading(after, after.wound(fact.id)), "danger")
        case facts.Treat() if theirs:
            return Said(what, joined(_rule_of_treatment(fact, after), _rule_of_pushing(fact)), "good")
        case facts.Treat() | facts.Work():
            return Said(what, _rule_of_pushing(fact))
        case facts.Heal():
            mended = [named(wound) for wound in after.wounds if wound.left < before.wound(wound.id).left]
            rule = "Healing goes to the wound named, then to the window that shuts first. It stops no bleed."
            if mended:
                what += f" It goes to {listed(mended)}."
            return Said(what, rule, "good")
        case facts.Resist():
            wound = after.wound(fact.wound)
            rule = f"One Drive ends a Serious wound's effect, or sets a Grave one's aside for {IGNORE_SECONDS} seconds."
            return Said(f"{after.name} spends a Drive against {named(wound)}.", rule)
        case facts.Dead() if theirs:
            early = "" if before.due else "Death had not fallen due by the rules."
            return Said(what, joined("Only the referee's ruling kills.", early), "danger")
        case facts.Spare() if theirs:
            return Said(what, "Someone spared lives, with at least 1 HP and no bleed.", "good")
        case facts.Recover() if theirs:
            return Said(what, "Every wound heals, but a lost limb stays lost.", "good")
        case facts.Respawn() if theirs:
            return Said(what, "An NPC respawns as someone new. Nothing from before counts against them.", "good")
        case facts.Afflict():
            return Said(what, AFFLICTING, "warning")
    if theirs or isinstance(fact, facts.Touch):
        return Said(what, _RULES.get(type(fact), ""))
    return Said(what)


def _rule_of_treatment(fact: facts.Treat, patient: Condition) -> str:
    if fact.medic:
        return in_time(patient.rules)
    return CAUTERISING if fact.cauterise else BINDING


def _rule_of_pushing(fact: facts.Treat | facts.Work) -> str:
    return PUSHING if fact.pushes else ""


_RULES: dict[type, str] = {
    facts.Improve: "Earlier wounds keep the grading that they had.",
    facts.Revise: "Wounds from an ended event, or over a day of play old, keep the grading that they had.",
    facts.React: "A Reaction acts at once and starts the cooldown. One during the cooldown has to be paid for.",
    facts.Rest: "Each full 10 minutes of rest gives 1 Fatigue, up to 2.",
    facts.Sleep: "What a night gives back is the referee's to choose.",
    facts.Set: "The referee's figure stands, whatever came before.",
    facts.Burn: "Burning from 3 to 2 gives 1 HP, from 2 to 1 gives 1 Fatigue, and from 1 to 0 gives 1 Drive.",
    facts.Move: "Moving between scenes keeps what was left of every countdown.",
    facts.Touch: "Rapier against rapier, 1 Technique parries. Each grade above a Single costs the attacker 1.",
    facts.Desperate: "Once a combat, 3 seconds undisturbed give back 1 Technique.",
}
