"""Giving new characters their numbers and ids."""

from collections.abc import Sequence

from msgspec.structs import replace

from gm_companion.campaign.queries.experience import ledgers
from gm_companion.campaign.queries.purses import in_the_books
from gm_companion.campaign.records import HIGHEST_NUMBER, Anyone, Person, Sheet_co, character_id
from gm_companion.campaign.tables import rosters
from gm_companion.language.call import Call
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import plain


def require_unused(others: Sequence[Anyone], newcomers: Sequence[Anyone]) -> None:
    """The newcomers' names and numbers are free for them to take."""
    names = {plain(other.name): other for other in others}
    numbers = {other.number: other for other in others}
    for character in newcomers:
        if character.name.isdecimal():
            hint = f"use number={character.name}"
            raise Refusal(f"A name can't be only digits, or it would be taken for a number: {hint}.")
        if other := names.get(plain(character.name)):
            raise Refusal(f"There is a {other.name} already (no. {other.number}).")
        if other := numbers.get(character.number):
            raise Refusal(f"The number {other.number} is {other.name}'s.")
        if character.number > HIGHEST_NUMBER:
            raise Refusal(f"Numbers stop at {HIGHEST_NUMBER}.")


def enrolled(
    call: Call, names: Sequence[str], first_number: int | None, like: Person[Sheet_co]
) -> list[Person[Sheet_co]]:
    """Put a copy of `like` in the cast under each name, numbered on from the first number, or else from the highest."""
    cast = call.campaign.everyone
    if first_number is None:
        # Gaps are left alone: a radio call for a missing number must not land on whoever was added last.
        first_number = cast[-1].number + 1 if cast else 1
    copies = [replace(like, name=name, number=number) for number, name in enumerate(names, first_number)]
    newcomers = with_ids(call, copies)
    require_unused(cast, newcomers)
    call.put(*newcomers)
    return newcomers


def with_ids(call: Call, people: Sequence[Person[Sheet_co]]) -> list[Person[Sheet_co]]:
    """Each with an id that nothing in the campaign uses.

    Facts and ledgers may outlive a character deleted by hand, and a namesake must not inherit them.
    """
    ids = {*call.campaign.people, *call.campaign.facts_of, *call.campaign.baselines, *ledgers(call.campaign)}
    ids.update(call.campaign.tables[rosters.TABLE])
    newcomers = []
    for person in people:
        newcomer = replace(person, id=character_id(person.name, ids))
        while in_the_books(call.campaign, newcomer):
            ids.add(newcomer.id)
            newcomer = replace(newcomer, id=character_id(person.name, ids))
        newcomers.append(newcomer)
        ids.add(newcomer.id)
    return newcomers
