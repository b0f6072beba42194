"""The party's chances against an encounter, with all that they assume. It is slow, so it is done by a worker."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from gm_companion.campaign.records import Anyone
from gm_companion.campaign.state import Campaign
from gm_companion.campaign.tables.encounters import Encounter
from gm_companion.features.cast.templates import person_from
from gm_companion.features.encounters.views import games_in, line_up
from gm_companion.games.chances import percent
from gm_companion.games.duels import Challenge
from gm_companion.games.registry import game_of, tabletop_game_of
from gm_companion.language.effects import Answer
from gm_companion.rules.blades import odds as blades_odds
from gm_companion.rules.blades.duel import Fight
from gm_companion.rules.blades.rounds import modifier
from gm_companion.rules.house import HouseRules
from gm_companion.rules.stunts.conflict import Conflict, next_roll
from gm_companion.rules.text import listed

MOST_FIGHTERS = 30  # In a fight that is simulated.
MOST_PAIRS = 24  # Of a hero and a kind of foe.
USUAL_TRAIT = "Fighter"


class Match(NamedTuple):
    """The two sides, in one game. The foes are copies that are in no cast."""

    game: str
    party: list[Anyone]
    foes: list[Anyone]
    rules: HouseRules


class Chances(NamedTuple):
    words: str
    data: dict[str, Any]


def matches(campaign: Campaign, encounter: Encounter, party: Sequence[Anyone]) -> list[Match]:
    foes = []
    for template, count in line_up(campaign, encounter):
        model = replace(person_from(template), name=template.name)
        foes += [replace(model, id=f"{template.name}:{number}") for number in range(count)]
    found = []
    for game in games_in(campaign, encounter):
        heroes = [who for who in party if game_of(who) is game]
        found.append(Match(game.word, heroes, [who for who in foes if game_of(who) is game], campaign.rules))
    return found


def odds_of(found: Sequence[Match], heading: str = "", data: dict[str, Any] | None = None) -> Answer:
    chances = [_BY_GAME[match.game](match) for match in found]
    lines = [heading, *(each.words for each in chances)]
    odds = []
    for match, each in zip(found, chances, strict=True):
        odds.append({"game": match.game, "party": [who.name for who in match.party], "win": None, **each.data})
    return Answer("\n".join(filter(None, lines)), {**(data or {}), "odds": odds})


def _at_table(match: Match, party: Sequence[Anyone], foes: Sequence[Anyone], trait: str = "") -> Any:
    people = (*party, *foes)
    challenge = Challenge(party, foes, social=False, trait=trait, against=None, choose_trait=lambda *_: trait)
    record, _ = tabletop_game_of(foes[0]).duels.begun("e1", challenge)
    return record.at_table({who.id: who.sheet for who in people}, {who.id: who.name for who in people}, match.rules)


def _in_blades(match: Match) -> Chances:
    if not match.party:
        return Chances("No odds in Fudging Blades: the party has nobody who plays it.", {})
    if len(match.party) + len(match.foes) > MOST_FIGHTERS:
        return Chances(f"No odds: they are worked out for at most {MOST_FIGHTERS} fighters.", {})
    fight: Fight = _at_table(match, match.party, match.foes)
    found = blades_odds.odds(fight)
    if isinstance(found, blades_odds.Estimate):
        half_a_fight = 0.5 / found.duels  # Winning every simulated fight, or none, is no certainty.
        chance = f"{percent(min(max(found.win, half_a_fight), 1 - half_a_fight))} ±{100 * found.error:.1f}"
        method = f"Simulated {found.duels:,} times as one fight, side against side, striking whenever it would wound."
        data = {"win": found.win, "exact": False, "error": found.error}
    else:
        chance = percent(found.win)
        method = "Exact, with both choosing best when to strike."
        data = {"win": found.win, "exact": True, "error": 0}
    lines = [
        f"Chance that {listed([who.name for who in match.party])} will win: {chance}.",
        f"The party starts at {modifier(fight, 0)}; its foes at {modifier(fight, 1)}.",
        f"{method} It is to the last fighter, from today's wounds, with no stances, escapes or Fudge points.",
    ]
    return Chances("\n".join(lines), data)


def _in_stunts(match: Match) -> Chances:
    if not match.party:
        return Chances("No odds in Tarafore: the party has nobody who plays it.", {})
    kinds = {foe.name: foe for foe in match.foes}
    pairs = [(hero, foe) for foe in kinds.values() for hero in match.party]
    lines = [
        "Tarafore is fought one against one, and won by stunts, so there are no odds for the whole fight.",
        "For one roll, on the foe's best Trait, with gear and today's wounds but no stunts:",
    ]
    rolls = []
    for hero, foe in pairs[:MOST_PAIRS]:
        trait = _best_trait(foe)
        conflict: Conflict = _at_table(match, [hero], [foe], trait)
        roll = next_roll(conflict)
        chances = f"wins {percent(roll.win, 0)}, loses {percent(roll.lose, 0)}"
        lines.append(f"{hero.name} against {foe.name}, on {trait}: {chances}.")
        rolls.append({"who": hero.name, "foe": foe.name, "trait": trait, **roll._asdict()})
    if len(pairs) > MOST_PAIRS:
        lines.append(f"Those are the first {MOST_PAIRS} pairs of {len(pairs)}.")
    return Chances("\n".join(lines), {"rolls": rolls})


def _best_trait(foe: Any) -> str:
    own = [trait for trait in foe.sheet.traits if not trait.item]
    if not own:
        return USUAL_TRAIT
    return str(max(own, key=lambda trait: trait.level).name)


def _in_lace(match: Match) -> Chances:
    return Chances("Lace & Steel is fought for real, with no dice, so it has no odds.", {})


_BY_GAME: dict[str, Callable[[Match], Chances]] = {"lace": _in_lace, "blades": _in_blades, "stunts": _in_stunts}
