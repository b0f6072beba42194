"""Finding on the record what a call refers to: a character, `17's triple`, or `that`."""

from collections.abc import Sequence

from gm_companion.campaign.records import Character
from gm_companion.language.call import Call
from gm_companion.language.english.clauses import Clause, Senseless
from gm_companion.language.english.hits import locations_in
from gm_companion.language.english.people import cast_of
from gm_companion.rules.lace.wounds import Blow, Wound
from gm_companion.rules.refusal import Refusal


def character(call: Call, who: Sequence[str]) -> Character:
    """The one whom a call is about."""
    if len(who) != 1:
        raise Senseless
    found = next((each for each in call.campaign.cast if str(each.number) == who[0]), None)
    if found:
        return found
    if who[0] in cast_of(call.campaign).numbers:
        raise Refusal(f"Number {who[0]} doesn't play Lace & Steel.")
    raise Refusal(f"Nobody in the cast is {who[0]}.")


def described(clause: Clause) -> Blow:
    """As much of a wound as was said. Its grade may be None."""
    if clause.has("code"):
        return Blow(*clause.get("code"))
    locations = locations_in(clause) or ["unknown"]
    if len(locations) > 1:
        raise Senseless
    grade = clause.get("grade")
    return Blow(int(grade) if grade else None, locations[0])


def fits(blow: Blow, description: Blow) -> bool:
    if description.grade not in (None, blow.grade):
        return False
    return description.location == "unknown" or blow.location.endswith(description.location)


def wounds_meant(call: Call, who: Character, *descriptions: Blow) -> list[tuple[int, Wound]]:
    """Each wound that fits, with its number."""
    numbered = enumerate(call.present.wounds(who.id), 1)
    found = [(number, wound) for number, wound in numbered if all(fits(wound.blow, each) for each in descriptions)]
    if not found:
        raise Refusal(f"{who.name} has no such wound on record.")
    return found


def latest_entry(call: Call) -> int:
    """The one that `that` means. A line that has waited meant the one that was latest then."""
    if permit := call.request.permit:
        return permit.last_call(call).entry
    if call.request.follows_a_waiting_line:
        raise Refusal("The line before this one went to the tray, so you may mean that, and not the latest entry.")
    if not call.history.undoable:
        raise Refusal("Nothing has been entered, so there is nothing to correct.")
    line = call.history.undoable[-1]
    if line.at > call.made:
        raise Refusal("More has been entered since that was typed. Say whose wound is meant.")
    if call.author and line.author != call.author:
        raise Refusal(f"The latest entry isn't {call.author}'s. Say whose wound is meant.")
    return line.entry
