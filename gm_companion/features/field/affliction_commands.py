"""Poisons, curses and spells"""

from gm_companion.campaign.queries.afflictions import affliction_terms
from gm_companion.campaign.records import Character
from gm_companion.language.call import Call, sentences
from gm_companion.language.command import command
from gm_companion.language.kinds.arguments import Clause, Duration, Name, Number, Option
from gm_companion.language.kinds.names import Several
from gm_companion.language.kinds.when import When
from gm_companion.rules.lace import facts
from gm_companion.rules.lace.afflictions import MOST_HARMS
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import plain


@command(
    "afflict",
    Several(),
    Name(),
    Clause("after", Duration()),
    Clause("every", Duration()),
    Option("harm", Number("N", 0, 999)),
    Clause("lasts", Duration()),
    When(),
    example="afflict Guy Hemlock after 5m every 2m harm=1",
)
def afflict(
    call: Call,
    victims: list[Character],
    name: str,
    after: int | None = None,
    every: int | None = None,
    harm: int | None = None,
    lasts: int | None = None,
    at: int | None = None,
) -> str:
    """Give someone a poison, curse or spell of any name. It takes hold `after` a delay, and then `lasts` for a time, or
    else until you `dispel` it. It takes `harm` HP when it takes hold and again at `every` interval, 1000 times at most.
    First aid can't bind that harm, but other healing mends it."""
    if every and harm is None:
        raise Refusal(f"Say how much harm {name} does each time, as in harm=1.", call.offer("1 HP", "harm=1"))
    if every and harm and lasts and lasts > every * MOST_HARMS:
        call.remarks.append(f"An affliction harms {MOST_HARMS} times at most, so the harm stops before it wears off.")
    terms = {"after": after or 0, "every": every or 0, "harm": harm or 0, "lasts": lasts or 0}
    said = []
    for who in victims:
        fact_id = call.record(facts.Afflict, who, at, name=name, **terms)
        fact = call.campaign.facts[fact_id]
        assert isinstance(fact, facts.Afflict)
        doses = [each for each in call.then(who).afflictions if plain(each.name) == plain(name)]
        if any(each.id != fact.id for each in doses):
            call.remarks.append(f"{who.name} had {name} already, and this is another dose. Undo it if it is the same.")
        said.append(call.report(who, f"{name}{call.when(at)} ({affliction_terms(fact)})"))
    return sentences(said)
