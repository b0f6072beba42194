"""Encounters"""

from msgspec.structs import replace

from gm_companion.campaign.records import Anyone
from gm_companion.campaign.subjects import Subject
from gm_companion.campaign.tables.encounters import Encounter, Foes
from gm_companion.features.crew.arrivals import bring_on
from gm_companion.features.duels.commands import duel
from gm_companion.features.duels.initiative import turn_words
from gm_companion.features.duels.initiative_commands import seat_by_dice
from gm_companion.features.encounters.arguments import ENCOUNTER, EncounterName, LineUp
from gm_companion.features.encounters.odds import matches, odds_of
from gm_companion.features.encounters.views import (
    encounter_called,
    encounter_data,
    encounters_of,
    foes_words,
    games_in,
    line_up,
    usual_party,
)
from gm_companion.games.registry import game_of
from gm_companion.language.call import Call
from gm_companion.language.command import command
from gm_companion.language.effects import Job
from gm_companion.language.kinds.arguments import Clause, Name
from gm_companion.language.kinds.names import EVERY_GAME, Several
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import listed, plain


@command("encounter", EncounterName(), LineUp(), example='encounter "At the inn" Thug x3 Captain')
def prepare(call: Call, name: str, foes: tuple[Foes, ...]) -> str:
    """Prepare a fight from templates of any game, or change the one of that name. Nobody joins the cast, and the
    players see nothing, until you `begin` it."""
    if old := encounter_called(call.campaign, name):
        call.put(replace(old, foes=foes))
        return f"{old.name} was {foes_words(old.foes)}, and is now {foes_words(foes)}."
    call.put(Encounter(call.new_id(), name, foes))
    return f"Prepared {name}: {foes_words(foes)}."


@command("rename encounter", ENCOUNTER, Clause("to", Name(), needed=True), example="rename encounter Inn to Cellar")
def rename_encounter(call: Call, encounter: Encounter, name: str) -> str:
    """Give an encounter another name."""
    other = encounter_called(call.campaign, name)
    if other and other != encounter:
        raise Refusal(f"There is an encounter called {other.name} already.")
    call.put(replace(encounter, name=name))
    return f"{encounter.name} is now called {name}."


@command("remove encounter", ENCOUNTER)
def remove_encounter(call: Call, encounter: Encounter) -> str:
    """Drop an encounter. Its templates stay, and so does anyone whom it has brought in."""
    call.drop(encounter)
    return f"The encounter {encounter.name} is gone."


@command(
    "begin",
    ENCOUNTER,
    Clause("with", Several(games=EVERY_GAME)),
    Clause("vs", Several(games=EVERY_GAME)),
    example="begin Inn vs Athos,Porthos",
    about=Subject.DUELS,
)
def begin(
    call: Call, encounter: Encounter, company: list[Anyone] | None = None, opponents: list[Anyone] | None = None
) -> str:
    """Bring an encounter's people into the cast and onto the initiative board, at rolled scores, in one step. `with`
    puts the party on the board too. In Fudging Blades, `vs` does that and starts one duel of side against side. The
    encounter stays, to be used again."""
    if opponents and not all(game.duels.in_groups for game in games_in(call.campaign, encounter)):
        raise Refusal(f"Only Fudging Blades is fought side against side. Begin {encounter.name} `with` them instead.")
    foes = []
    for template, count in line_up(call.campaign, encounter):
        is_taken = any(plain(who.name) == plain(template.name) for who in call.campaign.everyone)
        batch = count if count > 1 or is_taken else None
        foes += bring_on(call, template, batch).people
    party = {who.id: who for who in (*(company or ()), *(opponents or ()))}
    unseated = [who for who in party.values() if call.campaign.board.place(who.id) is None]
    said = [f"{encounter.name} begins.", seat_by_dice(call, [*unseated, *foes])]
    if opponents:
        said.append(duel(call, opponents, foes))
    else:
        said.append(f"{turn_words(call.present)}.")
    if hidden := [who.name for who in foes if who.hidden]:
        call.remarks.append(f"Hidden from the player screen, as their template is: {listed(hidden, most=4)}.")
    return " ".join(said)


@command("show encounters", about=Subject.DUELS)
def show_encounters(call: Call) -> str:
    """The encounters that are prepared."""
    found = encounters_of(call.campaign)
    text = "\n".join(f"{each.name}: {foes_words(each.foes)}" for each in found)
    data = {"encounters": [encounter_data(each) for each in found], "query": "encounters"}
    return call.answer(text or "No encounters yet. Prepare one with: encounter NAME TEMPLATE x3", data)


@command(
    "show encounter",
    ENCOUNTER,
    Clause("vs", Several(games=EVERY_GAME)),
    example="show encounter Inn vs Athos,Porthos",
)
def show_encounter(call: Call, encounter: Encounter, party: list[Anyone] | None = None) -> str:
    """An encounter, and the party's odds against it. The party is those who have a player, unless you name it."""
    games = games_in(call.campaign, encounter)
    for who in party or ():
        if game_of(who) not in games:
            raise Refusal(f"Nobody in {encounter.name} plays {who.name}'s game, and the games share no scale.")
        if not call.present.can_act(who.id):
            raise Refusal(f"{who.name} is {call.present.status(who.id)}, and can't fight.")
    found = matches(call.campaign, encounter, party or usual_party(call.present, encounter))
    heading = f"{encounter.name}: {foes_words(encounter.foes)}."
    call.effect = Job(odds_of, (found, heading, encounter_data(encounter)))
    return f"{heading} Working out the odds…"
