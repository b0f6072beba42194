from pathlib import Path
from random import Random

import pytest

from gm_companion.features.reference.manual import as_markdown
from gm_companion.language.call import Call
from gm_companion.language.command import COMMANDS
from gm_companion.language.completion import complete
from gm_companion.language.grammar import Argument
from gm_companion.language.interpreter import recognise
from gm_companion.language.request import Request
from gm_companion.session.judging import judge
from tests.drawing import drawn

CAST = """
add Odile number=17
add Rupert number=14 weapon=rapier
add Rudolph number=2 weapon=rapier
add Guy number=11
add Stranger number=23
add Anna number=30
add "Ruffian 1"
learn Anna "Bind Wounds" 1m
learn Guy,Rupert Dodge 10m reaction
join Guy 3
wait 15m
hit Odile 1b 1la
"""
# What an example needs besides that cast: here, or in examples/COMMAND.gm.
NEEDS = {"cauterise": "hit 14 5la", "touch": "duel Rudolph vs Rupert\nset Rudolph technique=1"}
BLADES = "add Ruffian x2 blades number=5\nadd Porthos blades\nadd Athos blades\nadd Aramis blades\nadd Jussac blades\n"
NEEDS |= dict.fromkeys(("shoot", "clone"), BLADES)
NEEDS |= dict.fromkeys(("strike", "roll"), BLADES + "duel Porthos vs 5,6\nroll 4 -3")
NEEDS["duel"] = "remove Ruffian\n" + BLADES
NEEDS["grab"] = BLADES + "duel Athos vs Jussac\nluck Athos 2\nacrobatics Athos attack\nroll 1 0"
STUNTS = "add Rick stunts\nadd Brute stunts\ntrait Rick Strong 4\nduel Rick vs Brute on Fighter"
NEEDS |= dict.fromkeys(("trait", "terrain", "stunt", "exploit"), STUNTS)
WOODS = "picture add woods.png name=Woods\npin add Woods 5,5 Strelsau\nscene Ford"


def choices(play, line):
    return complete(play.session.present(), play.session.history, line).choices


WITH_EXAMPLES = [name for name, command in COMMANDS.items() if command.example]


def ready_for_example(play, name):
    example = COMMANDS[name].example
    if "Woods" in example:
        drawn("woods.png")
        play.do(WOODS)
    script = Path(__file__).parent / "examples" / f"{name}.gm"
    play.do(CAST, script.read_text("utf-8") if script.exists() else NEEDS.get(name, ""))
    while "e41" in example and play.session.history.last_entry < 41:
        play.do("timer 1m")
    return example


@pytest.mark.parametrize("name", WITH_EXAMPLES)
def test_every_example_in_the_help_is_accepted(play, name):
    example = ready_for_example(play, name)
    assert name == play.session.preview(Request(example)).command or COMMANDS[name].is_prefix


@pytest.mark.parametrize("name", [name for name in WITH_EXAMPLES if not COMMANDS[name].is_prefix])
def test_every_example_does_the_same_typed_as_values_and_as_the_chronicle_spells_it(play, name):
    example = ready_for_example(play, name)
    present = play.session.present()
    history = play.session.history
    command, reading = recognise(Call(present, history), example)
    values = dict(zip(command.parameters, command.read(reading), strict=True))
    typed = judge(present, history, Request(example), Random(1))
    given = judge(present, history, Request(command=name, values=values), Random(1))
    spelled = judge(present, history, Request(given.words), Random(1))
    assert (given.message, given.changes) == (typed.message, typed.changes)
    assert (spelled.message, spelled.changes) == (typed.message, typed.changes)


def arguments_of(command):
    return [getattr(argument, "inner", argument) for argument in command.arguments]


def test_every_argument_can_take_a_value_and_spell_it():
    kinds = {type(each) for command in COMMANDS.values() if not command.is_prefix for each in arguments_of(command)}
    assert [
        kind.__name__ for kind in kinds if kind.accept is Argument.accept and kind.receive is Argument.receive
    ] == []
    assert [kind.__name__ for kind in kinds if kind.spell is Argument.spell] == []


def test_help_lists_every_command_with_a_sentence(play):
    listed = play.ask("help")["commands"]
    assert {each["name"] for each in listed} == COMMANDS.keys()
    assert [each["name"] for each in listed if not each["help"].endswith(".")] == []


def test_help_on_one_command_gives_its_form_and_example(play):
    text = play.do("help bind")
    assert "by MEDIC" in text
    assert "For example: bind 17 by Anna push" in text
    assert play.do("help cauterize").startswith("cauterise ")
    assert "Did you mean bind?" in play.refused("help bnid").message


def test_an_unfinished_command_is_refused_with_its_form(play):
    play.do("add Guy")
    assert "WOUND... [WHEN] is missing. The form is: hit WHO" in play.refused("hit Guy").message


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("bnid 1", "bind 1"),
        ("undoo", "undo"),
        ("set Guy rcae=troll", "set Guy race=troll"),
        ("add Grum troll", "add Grum race=troll"),
        ("add Black Michael", 'add "Black Michael"'),
    ],
)
def test_a_slip_offers_the_nearest_line_that_would_work(play, typed, meant):
    play.do("add Guy", "hit Guy 1b")
    assert play.offers(typed)[0] == meant


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("bin", ["bind"]),
        ("overrule bin", ["bind"]),
        ("show urg", ["urgent"]),
        ("hit rup", ["Rupert"]),
        ("hit Guy,Od", ["Odile"]),
        ("hit ruf", ['"Ruffian 1"']),
        ("hit Guy 2r", ["2ra", "2rl"]),
        ("bind Odile by A", ["Anna"]),
        ("use Anna bi", ['"Bind Wounds"']),
        ("use Anna wou", ['"Bind Wounds"']),
        ("rule treatment ", ["finish", "start"]),
        ("set Guy rac", ["race="]),
        ("use Nobody ", []),
    ],
)
def test_completion_offers_what_could_come_next(play, line, expected):
    play.do(CAST)
    assert choices(play, line) == expected


def test_completion_replaces_only_the_name_being_typed(play):
    play.do(CAST)
    assert complete(play.session.present(), play.session.history, "hit Guy,Od").start == len("hit Guy,")


def test_completing_clear_gives_the_conditions_and_nothing_for_someone_off_the_board(play):
    play.do("add Guy")
    assert choices(play, "clear 1 ") == []
    play.do("join Guy 3", "condition Guy Stunned")
    assert choices(play, "clear 1 ") == ["Stunned"]


def test_the_manual_s_page_of_commands_is_up_to_date():
    page = Path(__file__).parents[3] / "docs" / "commands.md"
    assert page.read_text("utf-8") == as_markdown(), "Run packaging/make_docs.py."
