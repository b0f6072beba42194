"""The commands themselves, a module to a topic. The first line of each module's docstring heads its help."""

from gm_companion.commands.topics import (
    abilities,
    blades,
    blades_tactics,
    campaign,
    cast,
    clock,
    duels,
    first_aid,
    history,
    initiative,
    rapier,
    reference,
    rulings,
    stunts,
    timers,
    wounds,
)

TOPICS = (
    wounds,
    first_aid,
    abilities,
    rulings,
    clock,
    timers,
    cast,
    initiative,
    duels,
    rapier,
    blades,
    blades_tactics,
    stunts,
    history,
    reference,
    campaign,
)
