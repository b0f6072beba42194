"""A line that named a character in the first release still does, though a command has since taken its word."""

from gm_companion.campaign.present import Present
from gm_companion.commands.blows import blow_length
from gm_companion.commands.names import matching
from gm_companion.commands.words import Words
from gm_companion.rules.text import plain

_FIRST_COMMANDS = """ack acknowledge acrobatics add advance ambush amend antipathy back bind burn cancel cauterise
cauterize clear clone coins condition copy dawn dead desperate down duel effect end enter escape exploit extend find
forget go grab halt heal help hit join learn leave luck mend move next note odds overrule pause place press provisional
push quarters redo remove resist rest restore resume retime retreat rise roll rule set shoot show shrug spare spend
stance stop strike stunt subdue terrain tie timer tire title touch trait undo untie untrait use void wait withdraw
wound"""
_TAKE_NO_NUMBER = ("plan", "backup")
_FIRST_SHOWN = "cast chronicle clock duel history initiative log rules timeline timer timers urgent"


def still_a_hit(present: Present, words: Words) -> bool:
    """`plan 3b` is a hit on Planchet. A bare grade could be the new command's own number, so it takes a whole name."""
    first = words.left[0]
    if first.keyword in _FIRST_COMMANDS.split() or len(words.left) < 2 or not (length := blow_length(words, 1)):
        return False
    if length == 1 and words.left[1].raw.isdecimal() and first.keyword not in _TAKE_NO_NUMBER:
        return _is_a_name(present, first.text)
    return bool(matching(first.text, present.campaign.everyone))


def still_a_sheet(present: Present, words: Words) -> bool:
    """`show canon` is the sheet of someone called Canon, and `show canon ludovic` that of Canon Ludovic."""
    left = words.left
    if len(left) < 2 or left[0].keyword != "show" or left[1].keyword in _FIRST_SHOWN.split():
        return False
    return _is_a_name(present, " ".join(word.text for word in left[1:]))


def _is_a_name(present: Present, text: str) -> bool:
    return any(plain(each.name) == plain(text) for each in present.campaign.everyone)
