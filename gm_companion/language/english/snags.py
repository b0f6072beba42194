"""Wordings that fit the grammar, and yet are as often meant in another way. A line with one is only offered."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from gm_companion.language.english.clauses import Clause
from gm_companion.language.english.people import HIGHEST_TALLY
from gm_companion.language.english.phrases import are_of_a_kind
from gm_companion.language.english.sentence import Sentence
from gm_companion.language.english.tokens import Token, tokens_of

HIGHEST_USUAL_GRADE = 4

_A_HARM = ("GRADE", "CODE", "STATE")
_A_PART = ("PART", "SIDED_PART")
_DROPPED = ("OPENER", "CLOSER", "NOISE", "ADJECTIVE", "RECORD", "WEAPON")
_PEOPLE = ("who", "medic", "other", "target", "to", "from")


class Snag(NamedTuple):
    question: str
    otherwise: Sequence[Token] = ()  # The line in its other sense, if that is a call too.


def snag_in(sentence: Sentence, read: Clause) -> Snag | None:
    """`read` has all that the grammar kept, for every meaning that the line has."""
    for at in range(len(sentence)):
        if snag := _second_thoughts(sentence, at) or _said_again(sentence, at, read) or _both_limbs(sentence, at, read):
            return snag
        for kind, is_there, question in _SNAGS:
            if kind in sentence.phrases[at] and is_there(sentence, at, read):
                return Snag(question.format(sentence.as_typed(at, max(sentence.ends(kind, at)))))
    return None


def _second_thoughts(sentence: Sentence, at: int) -> Snag | None:
    """`17, er, 18 is down`."""
    for end in sentence.ends("HESITATION", at):
        before = min(sentence.starts(",", at), default=at)
        after = max(sentence.ends(",", end), default=end)
        if are_of_a_kind(sentence, before, after):
            question = f"Does “{sentence.as_typed(at, end)}” take back what came before it?"
            return Snag(question, [*sentence.tokens[: before - 1], *sentence.tokens[after:]])
    return None


def _said_again(sentence: Sentence, at: int, read: Clause) -> Snag | None:
    """`Guy took a double, 2 damage`."""
    grades = [blow.grade for _, blow in sentence.found("CODE", at)]
    grades += [number for end, number in sentence.found("AMOUNT", at) if sentence.has(end, "DAMAGE")]
    if not grades or not sentence.has(at - 1, ",") or len(read.people("who")) != 1:
        return None
    if not any(int(grade) in grades for earlier in range(at) for _, grade in sentence.found("GRADE", earlier)):
        return None
    return Snag("Is that two wounds, or one said in two ways?", sentence.tokens[: at - 1])


def _both_limbs(sentence: Sentence, at: int, read: Clause) -> Snag | None:
    """`17 and 18 single both arms`."""
    is_a_limb = any(part in ("arm", "leg") for _, part in sentence.found("PART", at + 1))
    if sentence.word(at) not in ("both", "each") or not (is_a_limb or sentence.has(at + 1, "PARTS")):
        return None
    if read.has("pair") or len(read.people("who")) < 2:
        return None
    as_a_pair = [*sentence.tokens[:at], *tokens_of("left and right"), *sentence.tokens[at + 1 :]]
    return Snag(f"Is “{sentence.word(at)}” the people, or left and right?", as_a_pair)


def _is_read_as_a_person(sentence: Sentence, at: int, read: Clause) -> bool:
    return any(who[0] in read.people(*_PEOPLE) for _, who in sentence.found("PERSON", at))


def _is_a_dropped_name(sentence: Sentence, at: int, read: Clause) -> bool:
    """`Chase is down, Roger`, if someone is called Roger."""
    if not sentence.word(at).isalpha() or sentence.word(at - 1) in ("a", "an", "the"):
        return False
    ends = [end for kind in _DROPPED for end in sentence.ends(kind, at)]
    named = [who[0] for end, who in sentence.found("NAMED", at) if end == at + 1 and end in ends]
    return bool(named) and not set(named) & set(read.people(*_PEOPLE))


def _is_a_person_or_a_grade(sentence: Sentence, at: int, read: Clause) -> bool:
    """`17 double body and 7 left arm`, `17 body 2 down`, `Guy got 2 in the arm`."""
    if not sentence.has(at, "CAST", "TALLY") or _is_read_as_a_person(sentence, at, read):
        return False
    if sentence.follows(at, *_A_PART):
        return sentence.has(at + 1, *_A_HARM)
    if sentence.follows(at, "STRIKES"):
        return sentence.word(at + 1) in ("in", "on")
    if sentence.follows(at - 1, "PERSON") and sentence.has(at - 1, "COMMA"):
        return any(grade > HIGHEST_USUAL_GRADE for _, grade in sentence.found("FIGURE", at))
    follows_a_harm = any(sentence.has(earlier, *_A_HARM) for earlier in range(at))
    return follows_a_harm and sentence.follows(at, "AND", ",") and sentence.has(at + 1, "SIDE", *_A_PART)


def _is_an_echo(sentence: Sentence, at: int, read: Clause) -> bool:
    """`Guy double body, Guy double body`."""
    return read.has("grade", "code") and at > 0 and sentence.words[:at] == sentence.words[at + 1 : 2 * at + 1]


def _is_a_shortfall(sentence: Sentence, at: int, read: Clause) -> bool:
    """`Guy is down by 2`."""
    return sentence.word(at - 2) == "down" and sentence.word(at - 1) == "by" and read.has("other")


def _is_a_count(sentence: Sentence, at: int, read: Clause) -> bool:
    """`two went down`, `Guy knocked one out`, `1 drive spent`. In figures, only a fall is often counted."""
    if sentence.has(at, "NAMED") or any(number > HIGHEST_TALLY for _, number in sentence.found("AMOUNT", at)):
        return False
    if sentence.follows(at, "NUMBER_SIGN", "AND", "FOE", "NAMED", "AMOUNT") or sentence.has(at + 1, "HP"):
        return False
    if not _is_read_as_a_person(sentence, at, read):
        return False
    if sentence.has(at + 1, "POOL"):
        return sentence.has(at + 2, "SPENDS") and not sentence.follows(at - 1, "PERSON")
    if sentence.has(at + 1, "FALLS") or sentence.follows(at, "FELLS", "KNOCKS"):
        return True
    could_be_many = sentence.has(at + 1, "TAKES", "STRUCK", "RESTING") and not sentence.word(at + 1).endswith("s")
    return sentence.word(at).isalpha() and (could_be_many or sentence.follows(at, "STRIKES"))


def _is_a_miscount(sentence: Sentence, at: int, read: Clause) -> bool:
    """`17, 18 and 21 both down`."""
    end, number = max(sentence.found("HOW_MANY", at))
    ends_a_list = sentence.follows(at, "PERSON", "ARE", "WERE", "HAVE") and read.has("each")
    starts_a_list = sentence.has(end, "PERSON") and not sentence.has(end, "TIME")
    if not ends_a_list and not starts_a_list:
        return False
    return all(len(call.people("who")) != int(number) for call in read.split("start"))


def _is_an_address(sentence: Sentence, at: int, read: Clause) -> bool:
    """`Anna, Guy took a double`."""
    if at > 0 or not sentence.word(at).isalpha() or read.has("each", "many"):
        return False
    seconds = [end + 1 for end in sentence.ends("NAMED", at) if sentence.has(end, "COMMA")]
    ends = [end for second in seconds for end in sentence.ends("PERSON", second)]
    return len(read.people("who")) == 2 and any(sentence.has(end, "TAKES", "FALLS", "DODGES", "SPENDS") for end in ends)


def _is_an_order(sentence: Sentence, at: int, read: Clause) -> bool:
    """`Anna bind 23 please`, `Guy to rest`."""
    if sentence.follows(at - 1, "PERSON") and sentence.word(at - 1) == "to":
        return True
    is_addressed = sentence.follows(at, "PERSON") or sentence.follows(at - 1, "PERSON")
    is_asked = any(sentence.has(each, "PLEASE") for each in range(len(sentence)))
    return is_addressed and is_asked and not sentence.has(at, "PERSON", "WANTS_HELP") and not read.has("label")


def _is_owned(sentence: Sentence, at: int, read: Clause) -> bool:
    """`Guy has Dodge`."""
    return sentence.follows(at, "HAS", "IS") and sentence.word(at) in ("dodge", "resist") and read.has("who")


def _is_wielded(sentence: Sentence, at: int, read: Clause) -> bool:
    """`Guy has a single arrow`, `Guy pistol triple`, `Guy caught a double on the blade`."""
    if sentence.has(at, "PART"):  # `On his sword arm`.
        return False
    if sentence.word(at - 2) == "on" or sentence.follows(at - 1, "HAS"):
        return read.has("wound")
    is_a_wound = read.has("part", "code", "state", "dealt") or (read.has("verb") and not read.has("has"))
    is_beside_a_grade = sentence.has(at + 1, "GRADE") or sentence.follows(at, "GRADE")
    return read.has("wound") and is_beside_a_grade and not is_a_wound


def _is_dealt(sentence: Sentence, at: int, read: Clause) -> bool:
    """`Guy hit a double`, `Guy got in a double`, `Guy cut at the leg`."""
    if not sentence.follows(at, "PERSON") or read.has("dealt") or not read.has("wound"):
        return False
    if sentence.word(at + 1) == "a":
        return sentence.has(at + 2, "GRADE") and not sentence.has(at, "TAKES")
    if sentence.word(at + 1) == "in":
        return sentence.has(at + 3, "GRADE") and sentence.word(at + 2) == "a"
    target = sentence.after(sentence.after(at + 1, "at"), "the")
    return target > at + 1 and sentence.has(target, "SIDE", *_A_PART)


def _is_a_remark(sentence: Sentence, at: int, read: Clause) -> bool:
    """`Double arm. Right. Odile is down`."""
    stands_apart = sentence.word(at - 1) == "." or sentence.word(at + 1) == "then"
    is_last = not sentence.has(at + 1, *_A_PART, "PORTION")
    return stands_apart and is_last and sentence.follows(at - 1, "PART") and read.has("side")


def _is_an_agent(sentence: Sentence, at: int, read: Clause) -> bool:
    """`17 was knocked out by the smuggler`."""
    is_passive = any(sentence.has(earlier, "STRUCK", "FELLED", "TREATED", "HEALED") for earlier in range(at))
    return is_passive and sentence.word(at) == "by" and read.has("new_place") and not sentence.has(at, "PLACE")


def _is_time_to_come(sentence: Sentence, at: int, read: Clause) -> bool:
    """`14 bleeding out, 2 minutes`. A blow can put someone down for a time, too."""
    states = read.all("state")
    is_lasting = "dying" in states or ("down" in states and read.has("grade", "code"))
    return is_lasting and read.has("length") and not sentence.follows(at, "for", "since") and not _is_ago(sentence, at)


def _is_a_wait(sentence: Sentence, at: int, read: Clause) -> bool:
    """`17 is down, one sec`, `17 down 5 more minutes`."""
    if not read.has("length") or _is_ago(sentence, at) or sentence.follows(at, "for", "since"):
        return False
    is_one = sentence.word(at) in ("a", "one") and sentence.has(at + 1, "UNIT")
    return is_one or sentence.word(at + 1) == "more"


def _is_a_total(sentence: Sentence, at: int, read: Clause) -> bool:
    """`23 healed, now 5 hp`."""
    is_set_off = sentence.follows(at, "HP") and sentence.follows(at - 2, ",")
    return "heal" in read.all("call") and (sentence.has(at + 1, "AMOUNT") or is_set_off)


def _is_its_level(sentence: Sentence, at: int, read: Clause) -> bool:
    """`23 burns her 3 point Ruritania tie`."""
    return read.has("levels") and sentence.follows(at - 1, "POSSESSIVE", "the", "a")


def _is_a_fall(sentence: Sentence, at: int, read: Clause) -> bool:
    """`Guy is lying down`, with no wound."""
    return read.has("state") and not read.has("grade", "code")


def _is_a_costume(sentence: Sentence, at: int, read: Clause) -> bool:
    """`23 is dressed`, with no word of a wound or a medic."""
    return sentence.follows(at, "IS") and not read.has("a_wound", "grade", "code", "part", "medic")


def _is_ago(sentence: Sentence, at: int) -> bool:
    return any(sentence.has(end, "AGO") for end in sentence.ends("LENGTH", at))


def _is_a_distance(sentence: Sentence, at: int, read: Clause) -> bool:
    """`20m north of the gate`."""
    ends = sentence.ends("LENGTH", at)
    return read.has("length") and any(sentence.word(end - 1) == "m" and sentence.has(end, "NEAR") for end in ends)


def _is_a_manner_of_speaking(sentence: Sentence, at: int, read: Clause) -> bool:
    """`Guy is basically dead`."""
    return "dead" in read.all("call") or (read.has("state") and sentence.has(at + 1, "STATE"))


def _is_a_rest(sentence: Sentence, at: int, read: Clause) -> bool:
    """`Guy takes five`."""
    return read.has("wound") and not read.has("part")


def _is_a_stop_on_the_way(sentence: Sentence, at: int, read: Clause) -> bool:
    """`Guy stopped by the ford`, `hold the bridge`."""
    if "stop" in read.all("call"):
        return read.has("where") and not read.has("aid", "resting")
    names_the_game = any(sentence.has(each, "GAME", "scene") for each in range(len(sentence)))
    return read.has("scene") and not read.has("who") and not names_the_game


def _is_for_a_halt(sentence: Sentence, at: int, read: Clause) -> bool:
    """`halt at 2:30`, ten minutes before it."""
    return "halt" in read.all("call")


def _is_gone_by(sentence: Sentence, at: int, read: Clause) -> bool:
    """`alarm at 14:10`, ten minutes after it."""
    return read.has("until")


# The kind of phrase that each is found at, how it is told, and what to ask about that phrase.
_SNAGS: tuple[tuple[str, Callable[[Sentence, int, Clause], bool], str], ...] = (
    ("NAMED", _is_a_dropped_name, "Is “{}” the character, or only a word?"),
    ("BREAK", _is_an_echo, "Is that two hits, or one said twice?"),
    ("NAMED", _is_an_address, "Is “{}” one of them, or being told?"),
    ("FIGURE", _is_a_person_or_a_grade, "Is “{}” a grade, or someone's number?"),
    ("FIGURE", _is_a_shortfall, "Is “{}” who did it, or how much they have lost?"),
    ("PERSON", _is_a_count, "Is “{}” someone's number, or how many?"),
    ("HOW_MANY", _is_a_miscount, "“{}” isn't as many as are named. Is that the right list?"),
    ("BARE_VERB", _is_an_order, "Has that happened, or are they being told to {}?"),
    ("BARE_VERB", _is_owned, "Did they {}, or are they only able to?"),
    ("WEAPON", _is_wielded, "Were they hit, or is the {} theirs?"),
    ("STRIKES", _is_dealt, "Did they take that blow, or deal it?"),
    ("HURT", _is_dealt, "Did they take that blow, or deal it?"),
    ("SIDE", _is_a_remark, "Is “{}” a side, or only a word?"),
    ("NOW", _is_a_total, "Is that what they have got back, or what they have now?"),
    ("LEVELS", _is_its_level, "Is that the Tie's level, or how many levels were burned?"),
    ("LIES_DOWN", _is_a_fall, "Are they resting, or are they down?"),
    ("IN_COSTUME", _is_a_costume, "Is “{}” first aid, or what they are wearing?"),
    ("LENGTH", _is_a_wait, "Is “{}” how long ago, or how long to wait?"),
    ("NEW_PLACE", _is_an_agent, "Is “{}” where they are, or who did it?"),
    ("LENGTH", _is_time_to_come, "Is “{}” how long ago, or how long is left?"),
    ("LENGTH", _is_a_distance, "Is “{}” minutes, or metres?"),
    ("SO_TO_SPEAK", _is_a_manner_of_speaking, "“{}” leaves it in doubt, so nothing is recorded."),
    ("TAKES_FIVE", _is_a_rest, "Is “{}” a wound, or a rest?"),
    ("ON_THE_MOVE", _is_a_stop_on_the_way, "Is “{}” a call, or only how someone is moving?"),
    ("NOT_LATELY", _is_for_a_halt, "Is “{}” hours ago, or still to come?"),
    ("JUST_GONE", _is_gone_by, "“{}” has just gone by. Is that a timer for when it next comes round?"),
)
