"""Random calls in random phrasings come back whole, and random words never do worse than be refused."""

from random import Random

from gm_companion.language.english.parser import Node, rules
from gm_companion.language.english.vocabulary import vocabulary
from gm_companion.language.request import Request
from gm_companion.rules.refusal import Refusal

PEOPLE = {
    17: ["17", "Odile", "odile", "Priya", "seventeen", "number 17", "Odile de Mauban"],
    18: ["18", "Nikolai", "eighteen", "no. 18", "#18"],
    21: ["21", "Séverine", "severine", "twenty-one", "twenty one"],
    31: ["Ruffian 2", "ruffian two", "31"],
}
GRADES = {1: ["single", "sgl"], 2: ["double", "dbl", "doubel"], 3: ["triple", "treble", "tripple"], 4: ["quad"]}
PARTS = {
    "b": ["body", "chest", "head", "stomach", "neck"],
    "la": ["left arm", "l arm", "left shoulder", "left hand"],
    "rl": ["right leg", "r leg", "right thigh", "right buttock"],
    "a": ["arm", "elbow"],
}
TIMES = {
    "": ["", "", "just now"],
    " -2": ["two minutes ago", "2 min ago", "a couple of minutes ago", "at 14:18", "at 2:18", "120 seconds ago"],
    " -30s": ["30 secs ago", "half a minute ago"],
}
HITS = [
    "{who} {grade} {part} {place} {when}",
    "{who} took a {grade} to the {part} {when} {place}",
    "{when} {who} was hit in the {part} for a {grade} {place}",
    "{who}, {part}, {grade} {when} {place}",
    "Guy hit {who} in the {part} with a {grade} {place} {when}",
    "{grade} to the {part} on {who} {when} {place}",
    "{place} {who} has taken a {grade} from a bandit to the {part} {when}",
]
SPOILERS = ["not", "maybe", "never", "if", "?", "nearly", "didn't", "or", "xyzzy"]


def random_hit(dice):
    """What is said, and the exact commands for it."""
    who, grade, part, when = (dice.choice(list(each)) for each in (PEOPLE, GRADES, PARTS, TIMES))
    place = dice.choice(["", "", "by the mill", "near the old oak"])
    said = dice.choice(HITS).format(
        who=dice.choice(PEOPLE[who]),
        grade=dice.choice(GRADES[grade]),
        part=dice.choice(PARTS[part]),
        when=dice.choice(TIMES[when]),
        place=place,
    )
    said = dice.choice(["", "", "ok ", "ref here, ", "um "]) + said.strip() + dice.choice(["", "", ".", ", over"])
    exact = f"{who} {grade}{part}{when}"
    if place:
        exact += f' place="{place}"'
    return said, exact


def changes(play, line):
    try:
        return play.session.preview(Request(line)).changes
    except Refusal:
        return None


def test_a_random_call_in_a_random_phrasing_comes_back(field):
    dice = Random(14)
    calls = dict(random_hit(dice) for _ in range(200))
    assert [said for said, exact in calls.items() if not changes(field, said) == changes(field, exact) != None] == []  # noqa: E711


def test_one_word_of_doubt_anywhere_stops_it(field):
    dice = Random(15)
    accepted = []
    for _ in range(150):
        words = random_hit(dice)[0].replace("the old ", "the ").split()
        at = dice.randrange(len(words) + 1)
        spoiler = dice.choice(SPOILERS)
        describes_a_place = spoiler == "xyzzy" and words[at - 1] in ("by", "near", "the")
        line = " ".join([*words[:at], spoiler, *words[at:]])
        if not describes_a_place and changes(field, line):
            accepted.append(line)
    assert accepted == []


def test_any_words_get_a_reading_or_a_refusal(field):
    dice = Random(16)
    phrases = [" ".join(key) for key in vocabulary().meanings]
    odd = [
        "17",
        "7",
        "2",
        "0",
        "99999999",
        "Rose",
        "Ruffian",
        "3b",
        "-4",
        "@",
        "25:61",
        '"',
        '""',
        "'s",
        ";",
        ",",
        "½",
        "٣",
        "e25",
    ]
    for _ in range(400):
        words = random_hit(dice)[0].split()[: dice.randrange(8)]
        for _ in range(dice.randrange(1, 4)):
            words.insert(dice.randrange(len(words) + 1), dice.choice(dice.choice([phrases, odd])))
        changes(field, " ".join(words))


def test_a_line_that_is_too_long_or_too_tangled_is_refused(field):
    assert "at most 80 words" in field.refused("17 took a double and " * 2000).message
    assert "too many ways" in field.refused("Rose, Ruffian, " * 15 + "took a double").message
    field.refused("17 took a double " + "by the mill " * 20 + "xyzzy")
    field.refused("17 took " + "body single " * 30 + "or")


def named_in(node: Node):
    yield node.form, node.name
    for part in node.parts:
        yield from named_in(part)


def test_every_rule_is_used_and_every_one_that_is_used_exists():
    used = {name for rule in rules().values() for form, name in named_in(rule) if form == "<"}
    assert used == rules().keys() - {"line", "loose_line"}
