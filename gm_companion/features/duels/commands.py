"""Duels, in any game"""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from gm_companion.campaign.queries.tabletop_duels import Table, at_table, table_of
from gm_companion.campaign.records import Anyone, Character, Stunter, game_of, plays
from gm_companion.campaign.subjects import Subject
from gm_companion.features.duels.dice import BOTH_SIDES, both
from gm_companion.features.duels.moves import (
    change_sheet,
    close,
    current,
    focus_on_fighter,
    forget_old_duels,
    make_free,
    played,
)
from gm_companion.features.duels.overview import AnyDuel, duel_data, duel_title, duel_words, ending, sides, terms
from gm_companion.features.duels.stunts_commands import typed_roll
from gm_companion.features.duels.weapons import WEAPONS, settle_weapons
from gm_companion.games.blades.words import odds_data, odds_words
from gm_companion.games.lace.rapier import DuelView
from gm_companion.games.stunts.words import next_roll_data, next_roll_words
from gm_companion.language.arguments import Clause, Flag, Name, Number, Option
from gm_companion.language.call import Call, sentences
from gm_companion.language.command import command
from gm_companion.language.effects import Answer, Job
from gm_companion.language.grammar import Argument, Maybe, Reading
from gm_companion.language.names import EVERY_GAME, Several, Who, matching
from gm_companion.language.words import as_word
from gm_companion.rules.blades import duel as blades
from gm_companion.rules.blades import rounds
from gm_companion.rules.blades.odds import odds as best_play
from gm_companion.rules.blades.sheet import Sheet as BladesSheet
from gm_companion.rules.lace import facts
from gm_companion.rules.lace.sheet import Sheet as LaceSheet
from gm_companion.rules.refusal import Offer, Refusal
from gm_companion.rules.stunts import conflict, dice
from gm_companion.rules.stunts.sheet import Sheet as StuntsSheet
from gm_companion.rules.text import counted, did_you_mean, listed, plain

TABLETOP = (BladesSheet, StuntsSheet)


def _traits(reading: Reading) -> Iterable[str]:
    return [
        as_word(trait.name) for person in reading.call.campaign.playing(StuntsSheet) for trait in person.sheet.traits
    ]


@command(
    "duel",
    Several("A", games=EVERY_GAME),
    Clause("vs", Several("B", games=EVERY_GAME)),
    Clause("on", Name("TRAIT", _traits)),
    Flag("first-blood"),
    Flag("social"),
    WEAPONS,
    example="duel Porthos vs Ruffian*",
    about=Subject.DUELS,
)
def duel(
    call: Call,
    first: list[Anyone],
    second: list[Anyone] | None = None,
    trait: str | None = None,
    first_blood: int = 0,
    social: int = 0,
    weapons: str | None = None,
) -> str:
    """Start a duel in the fighters' game, and make it the current one. In Fudging Blades either side may be a group;
    Tarafore needs the contested Trait. In Lace & Steel, `weapons` enters one for each who has none. With one name, go
    back to that fighter's duel."""
    game = type(first[0].sheet)
    if second:
        if other := next((each for each in (*first, *second) if type(each.sheet) is not game), None):
            raise Refusal(f"{first[0].name} and {other.name} play different games, which share no scale.")
        if twice := next((each for each in first if each in second), None):
            raise Refusal(f"{twice.name} can't be on both sides.")
        if len(first) + len(second) > 2 and game is not BladesSheet:
            hint = " A band of mooks is one combatant: add Guards stunts mooks=6" if game is StuntsSheet else ""
            raise Refusal(f"A {game_of(game).title} duel is one against one.{hint}")
    if ((first_blood or weapons) and not (second and game is LaceSheet)) or (
        (trait or social) and not (second and game is StuntsSheet)
    ):
        raise Refusal("first-blood and weapons go with a new rapier duel; `on TRAIT` and social, with a new conflict.")
    if second and plays(first[0], LaceSheet) and plays(second[0], LaceSheet):
        _cross_swords(call, first[0], second[0], bool(first_blood), weapons)
    elif second:
        _sit_down(call, first, second, trait, bool(social))
    view = focus_on_fighter(call, first[0])
    return f"{_billing(call, view)}. {duel_words(call.present, view)}."


def _billing(call: Call, view: AnyDuel) -> str:
    return ", ".join(filter(None, (duel_title(call.present, view), terms(view))))


def _cross_swords(call: Call, first: Character, second: Character, first_blood: bool, weapons: str | None) -> None:
    call.record(facts.Duel, first, foe=second.id, first_blood=first_blood)
    settle_weapons(call, (first, second), weapons)
    pair = [call.campaign.characters[who.id] for who in (first, second)]
    without = [who.name for who in pair if not who.sheet.has_rapier]
    if without:
        call.remarks.append(f"With no rapier for {listed(without)}, Technique parries nothing.")


def _sit_down(call: Call, first: list[Anyone], second: list[Anyone], trait: str | None, social: bool) -> None:
    for person in (*first, *second):
        make_free(call, person)
        if social and plays(person, StuntsSheet):
            _require_unrouted(person)
        if plays(person, BladesSheet) and person.sheet.disarmed:
            call.remarks.append(f"{person.name} is still without their {person.sheet.own_weapon}, and so is Brawling.")
    if plays(first[0], StuntsSheet) and plays(second[0], StuntsSheet):
        known = {plain(each.name): each for each in (*first[0].sheet.traits, *second[0].sheet.traits) if not each.item}
        if not trait:
            offers = [call.offer(f"On {each.name}", f"on {as_word(each.name)}") for each in list(known.values())[:4]]
            raise Refusal("Say which Trait is contested, as in: on Fighter", *offers)
        found = matching(trait, known.values())
        if not found and (hint := did_you_mean(trait, [each.name for each in known.values()])):
            call.remarks.append(f"Neither has {trait}, so both are Average.{hint}")
        record: Any = conflict.Duel(
            call.new_id(), (first[0].id, second[0].id), found[0].name if len(found) == 1 else trait, social
        )
    else:
        one, other = (blades.Side(tuple(blades.Member(each.id) for each in side)) for side in (first, second))
        record = blades.Duel(call.new_id(), (one, other))
    if table := at_table(call.campaign, record):
        played(call, table, f"{_billing(call, table)}.")
    forget_old_duels(call)


def _require_unrouted(person: Stunter) -> None:
    for number, wound in enumerate(person.sheet.wounds, 1):
        if wound.out and wound.social:
            rally = Offer(f"Heal {person.name} of the rout", f"mend {person.number} wound={number}")
            raise Refusal(f"{person.name} is routed, and can't start a social conflict until healed.", rally)


@command("end", Maybe(Who("WINNER", games=EVERY_GAME)))
def end(call: Call, winner: Anyone | None = None) -> str:
    """Close the current duel, or the winner's if the other side yields. Wounds stay; Technique is full again; stances,
    prone and subdued clear."""
    view = focus_on_fighter(call, winner) if winner else current(call)
    if isinstance(view, DuelView):
        if not view.over:
            call.record(facts.End, winner or call.campaign.people[sides(view)[0][0]], won=bool(winner))
    elif not view.duel.closed:
        close(call, view, winner.id if winner else None)
    return f"{ending(call.present, current(call))}."


class AnyDice(Argument):
    name, optional = "DICE", True

    def read(self, reading: Reading) -> Any:
        return (
            BOTH_SIDES.read(reading) if isinstance(_at_the_table(reading.call), blades.Fight) else typed_roll(reading)
        )


def _at_the_table(call: Call) -> Table:
    if isinstance(view := current(call), DuelView):
        raise Refusal("A rapier duel is fought for real, with no dice. Record a blow with: touch WHO")
    return view


@command("roll", AnyDice(), example="roll 2 -1", about=Subject.DUELS)
def roll(call: Call, typed: Any = None) -> str:
    """Fight a round; with no dice the app rolls. Fudging Blades takes each side's 4dF, as totals or as faces such as
    `+ + - 0`, or `?` for the app to roll. Tarafore takes one total, which is added to the first side."""
    table = _at_the_table(call)
    if isinstance(table, blades.Fight):
        return played(call, *rounds.rolled(table, both(call, typed)))
    return played(call, *conflict.rolled(table, typed or dice.rolled(table.scale, call.chance)))


@command("odds", about=Subject.DUELS)
def odds(call: Call) -> str:
    """Fudging Blades: the chance of winning from here, and whether to strike. It is exact for one against one, and
    simulated for groups. Tarafore: the next roll."""
    table = _at_the_table(call)
    table.require_running()
    if isinstance(table, conflict.Conflict):
        return call.answer(next_roll_words(table), next_roll_data(table))
    call.effect = Job(_worked_out, (table,))
    return "Working out the odds…"


@command("mend", Several(games=TABLETOP), Option("wound", Number()))
def mend(call: Call, patients: list[Any], number: int | None = None) -> str:
    """Heal a tabletop character's wounds and exhaustion, or just one wound, counted in the order taken."""
    messages = []
    for person in patients:
        wounds = person.sheet.wounds
        if number and number > len(wounds):
            raise Refusal(f"{person.name} has {counted(len(wounds), 'wound')}, so there is no wound {number}.")
        healed = [number - 1] if number else list(reversed(range(len(wounds))))
        rested = {"exhaustion": 0} if isinstance(person.sheet, BladesSheet) and not number else {}
        sheet = replace(person.sheet, wounds=tuple(w for n, w in enumerate(wounds) if n not in healed), **rested)
        fight = table_of(call.campaign, person.id)
        if isinstance(fight, blades.Fight) and not number:
            call.put(fight.with_member(person.id, subdued=False).duel)
        text = f"{person.name} is healed of {f'wound {number}' if number else 'everything'}."
        messages.append(change_sheet(call, person, sheet, text, healed))
    return sentences(messages)


@command("show duel", about=Subject.DUELS)
def show_duel(call: Call) -> str:
    """The current duel, or the one just finished."""
    view = current(call)
    data = duel_data(call.present, view)
    heading = f"{duel_title(call.present, view)}. {duel_words(call.present, view)}."
    return call.answer("\n".join([heading, *data["log"]]), data)


def _worked_out(fight: blades.Fight) -> Answer:
    found = best_play(fight)
    return Answer(odds_words(fight, found), odds_data(found))
