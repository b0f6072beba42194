"""Duels, in any game"""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from gm_companion.campaign.queries.tabletop_duels import DuelInPlay, at_table, table_of
from gm_companion.campaign.records import Anyone, Character, plays
from gm_companion.campaign.subjects import Subject
from gm_companion.features.duels.dice import dice_of
from gm_companion.features.duels.looking import current, focus_on_fighter
from gm_companion.features.duels.moves import (
    change_sheet,
    close,
    forget_old_duels,
    make_free,
    played,
)
from gm_companion.features.duels.overview import AnyDuel, duel_data, duel_title, duel_words, ending, terms
from gm_companion.features.duels.turns import keep_the_turn_shared
from gm_companion.features.duels.weapons import WEAPONS, settle_weapons
from gm_companion.games.duels import Challenge
from gm_companion.games.lace.rapier import DuelView
from gm_companion.games.registry import TABLETOP_GAMES, duels_like, game_of, tabletop_game_of
from gm_companion.language.call import Call, sentences
from gm_companion.language.command import command
from gm_companion.language.effects import Answer, Job
from gm_companion.language.grammar import Argument, Maybe, Reading
from gm_companion.language.kinds.arguments import Clause, Flag, Name, Number, Option
from gm_companion.language.kinds.names import EVERY_GAME, Several, Who, matching
from gm_companion.language.words import Words, as_word
from gm_companion.rules.lace import facts
from gm_companion.rules.lace.sheet import Sheet as LaceSheet
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.stunts.sheet import Sheet as StuntsSheet
from gm_companion.rules.stunts.sheet import Trait
from gm_companion.rules.text import counted, did_you_mean, listed, plain

TABLETOP = tuple(game.sheet for game in TABLETOP_GAMES)
VERSUS = ("against", "vs", "vs.", "versus")


def _traits(reading: Reading) -> Iterable[str]:
    stunters = reading.call.campaign.playing(StuntsSheet)
    return [as_word(trait.name) for person in stunters for trait in person.sheet.traits]


class _Against(Clause):
    """The second side's Trait. After `on`, a second `vs` means the same as `against`."""

    def read(self, reading: Reading) -> Any:
        left = reading.words.left
        keywords = [word.keyword for word in left]
        if "on" not in keywords or "vs" not in keywords[: keywords.index("on")]:
            return None
        for keyword in keywords[keywords.index("on") :]:
            if keyword in VERSUS:
                after_on = Words(reading.words.line, left[keywords.index("on") :])
                trait = Clause(keyword, self.inner).read(Reading(reading.call, after_on))
                left[keywords.index("on") :] = after_on.left
                return trait
        return None


@command(
    "duel",
    Several("A", games=EVERY_GAME),
    Clause("vs", Several("B", games=EVERY_GAME)),
    Clause("on", Name("TRAIT", _traits)),
    _Against("against", Name("TRAIT", _traits)),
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
    against: str | None = None,
    first_blood: int = 0,
    social: int = 0,
    weapons: str | None = None,
) -> str:
    """Start a duel, and make it the current one. In Fudging Blades either side may be a group. In Tarafore, give the
    contested Trait after `on`, and after `against` if the second side has its own. In Lace & Steel, `weapons` gives one
    to each fighter who has none. With just one name, it shows that fighter's duel and changes nothing."""
    terms_taken: Sequence[str] = ()
    if second:
        _require_a_match(first, second)
        terms_taken = game_of(first[0]).duels.terms_taken
    given = {"first-blood": first_blood, "weapons": weapons, "on": trait or against, "social": social}
    if any(value and term not in terms_taken for term, value in given.items()):
        raise Refusal("first-blood and weapons go with a new rapier duel; `on TRAIT` and social, with a new conflict.")
    if second and plays(first[0], LaceSheet) and plays(second[0], LaceSheet):
        _cross_swords(call, first[0], second[0], bool(first_blood), weapons)
    elif second:
        _sit_down(call, Challenge(first, second, bool(social), trait, against, partial(_contested, call)))
    view = focus_on_fighter(call, first[0])
    return f"{_billing(call, view)}. {duel_words(call.present, view)}."


def _require_a_match(first: list[Anyone], second: list[Anyone]) -> None:
    game = game_of(first[0])
    for other in (*first, *second):
        if game_of(other) is not game:
            raise Refusal(f"{first[0].name} and {other.name} play different games, which share no scale.")
    for each in first:
        if each in second:
            raise Refusal(f"{each.name} can't be on both sides.")
    if len(first) + len(second) > 2 and not game.duels.in_groups:
        raise Refusal(f"A {game.title} duel is one against one. {game.duels.instead_of_groups}".strip())


def _billing(call: Call, view: AnyDuel) -> str:
    return ", ".join(filter(None, (duel_title(call.present, view), terms(view))))


def _cross_swords(call: Call, first: Character, second: Character, first_blood: bool, weapons: str | None) -> None:
    call.record(facts.Duel, first, foe=second.id, first_blood=first_blood)
    settle_weapons(call, (first, second), weapons)
    pair = [call.campaign.characters[who.id] for who in (first, second)]
    without = [who.name for who in pair if not who.sheet.has_rapier]
    if without:
        call.remarks.append(f"With no rapier for {listed(without)}, Technique parries nothing.")


def _sit_down(call: Call, challenge: Challenge) -> None:
    for person in (*challenge.first, *challenge.second):
        make_free(call, person)
    record, remarks = tabletop_game_of(challenge.first[0]).duels.begun(call.new_id(), challenge)
    call.remarks += remarks
    if table := at_table(call.campaign, record):
        played(call, table, f"{_billing(call, table)}.")
    forget_old_duels(call)


def _contested(call: Call, typed: str | None, known: Sequence[Trait]) -> str:
    """The Trait's name as the fighters have it, or as it was typed if neither does."""
    if not typed:
        offers = [call.offer(f"On {each.name}", f"on {as_word(each.name)}") for each in known[:4]]
        raise Refusal("Say which Trait is contested, as in: on Fighter", *offers)
    found = matching(typed, known)
    if len(found) == 1:
        return found[0].name
    if not found and not set(VERSUS).isdisjoint(plain(typed).split()[1:-1]):
        raise Refusal(f"“{typed}” is more than one Trait. Give one a side, as in: on Charm against Willpower")
    hint = did_you_mean(typed, [each.name for each in known])
    if hint and not found:
        call.remarks.append(f"{typed} is not on the sheet, so it counts as Average.{hint}")
    return typed


@command("end", Maybe(Who("WINNER", games=EVERY_GAME)))
def end(call: Call, winner: Anyone | None = None) -> str:
    """Close the current duel. If one side yields, name the winner. Wounds stay, Technique is full again, and nobody is
    still prone, subdued or in a stance."""
    view = focus_on_fighter(call, winner) if winner else current(call)
    if isinstance(view, DuelView):
        if not view.over:
            first = call.campaign.people[view.fighters[0]]
            call.record(facts.End, winner or first, won=winner is not None)
            keep_the_turn_shared(call)
    elif not view.duel.closed:
        winner_id = winner.id if winner else None
        close(call, view, winner_id)
    return f"{ending(call.present, current(call))}."


class AnyDice(Argument):
    """Those of the current duel's game."""

    name = "DICE"
    optional = True

    def read(self, reading: Reading) -> Any:
        return self._of_the_game(reading).read(reading)

    def accept(self, reading: Reading, value: Any) -> Any:
        return self._of_the_game(reading).accept(reading, value)

    def spell(self, reading: Reading, value: Any) -> str:
        return self._of_the_game(reading).spell(reading, value)

    def _of_the_game(self, reading: Reading) -> Argument:
        return dice_of(_at_the_table(reading.call))


def _at_the_table(call: Call) -> DuelInPlay:
    view = current(call)
    if isinstance(view, DuelView):
        raise Refusal("A rapier duel is fought for real, with no dice. Record a blow with: touch WHO")
    return view


@command("roll", AnyDice(), example="roll 2 -1", about=Subject.DUELS)
def roll(call: Call, rolls: Any = None) -> str:
    """Fight a round; with no dice the app rolls. Fudging Blades takes each side's 4dF, as totals or as faces such as
    `+ + - 0`, or `?` for the app to roll. Tarafore takes one total, which is added to the first side."""
    table = _at_the_table(call)
    return played(call, *duels_like(table).rolled(table, rolls, lambda: call.chance))


@command("odds", about=Subject.DUELS)
def odds(call: Call) -> str:
    """Fudging Blades: the chance of winning from here, and whether to strike. It is exact for one against one, and
    simulated for groups. Tarafore: the next roll."""
    table = _at_the_table(call)
    table.require_running()
    duels = duels_like(table)
    if not duels.odds_take_long:
        return call.answer(*duels.odds(table))
    call.effect = Job(_worked_out, (table,))
    return "Working out the odds…"


@command("mend", Several(games=TABLETOP), Option("wound", Number()))
def mend(call: Call, patients: list[Any], number: int | None = None) -> str:
    """Heal a tabletop character's wounds and exhaustion, or just one wound, counted in the order taken."""
    if number:
        return sentences([_mend_one_wound(call, person, number) for person in patients])
    return sentences([_mend_everything(call, person) for person in patients])


def _mend_one_wound(call: Call, person: Any, number: int) -> str:
    wounds = person.sheet.wounds
    if number > len(wounds):
        raise Refusal(f"{person.name} has {counted(len(wounds), 'wound')}, so there is no wound {number}.")
    sheet = replace(person.sheet, wounds=wounds[: number - 1] + wounds[number:])
    return change_sheet(call, person, sheet, f"{person.name} is healed of wound {number}.", [number - 1])


def _mend_everything(call: Call, person: Anyone) -> str:
    sheet = tabletop_game_of(person).healed(person.sheet)
    if table := table_of(call.campaign, person.id):
        call.put(duels_like(table).after_healing(table, person.id, None).duel)
    return change_sheet(call, person, sheet, f"{person.name} is healed of everything.")


@command("show duel", about=Subject.DUELS)
def show_duel(call: Call) -> str:
    """The current duel, or the one just finished."""
    view = current(call)
    data = duel_data(call.present, view)
    heading = f"{duel_title(call.present, view)}. {duel_words(call.present, view)}."
    return call.answer("\n".join([heading, *data["log"]]), data)


def _worked_out(table: DuelInPlay) -> Answer:
    return Answer(*duels_like(table).odds(table))
