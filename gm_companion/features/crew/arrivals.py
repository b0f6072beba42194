"""Bringing NPCs into the cast from a template, for a wave or an encounter."""

from typing import NamedTuple

from gm_companion.campaign.records import Anyone
from gm_companion.campaign.tables.catalogue import Template
from gm_companion.features.cast.arguments import Newcomer
from gm_companion.features.cast.commands import add
from gm_companion.language.call import Call
from gm_companion.rules.lace import sheet as lace


class Arrival(NamedTuple):
    people: list[Anyone]
    message: str


def bring_on(
    call: Call, template: Template, batch: int | None, name: str | None = None, side: str | None = None
) -> Arrival:
    values: dict[str, object] = {}
    if isinstance(template.npc, lace.Sheet):
        values["npc"] = True
    if side:
        values["side"] = side
    there_before = call.campaign.people
    message = add(call, Newcomer(name or template.name, type(template.npc)), batch, template, values)
    return Arrival([who for who in call.campaign.everyone if who.id not in there_before], message)
