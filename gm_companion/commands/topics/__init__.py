"""The commands themselves, a module to a topic. The first line of each module's docstring heads its help."""

from gm_companion.commands.topics import (
    abilities,
    campaign,
    cast,
    clock,
    duels,
    first_aid,
    history,
    initiative,
    reference,
    rulings,
    timers,
    wounds,
)

TOPICS = (wounds, first_aid, abilities, rulings, clock, timers, cast, initiative, duels, history, reference, campaign)
