"""The drawing of relationships: the work that the window does when it is opened, or after an edit."""

import time
from collections.abc import Iterator

from PySide6.QtCore import QSize

from gm_companion.campaign.queries.world import gazetteer_of
from gm_companion.campaign.records import Title
from gm_companion.campaign.state import Campaign
from gm_companion.features.canon.relationships import Web
from gm_companion.ui.tabs.world.relationships.layout import centred
from gm_companion.world.lore import Lore, Relation
from tests.benchmarks.figure import Figure
from tests.benchmarks.machine import application

PEOPLE, TARGET = 200, 50


def figures() -> Iterator[Figure]:
    application()
    people = []
    for number in range(PEOPLE):
        links = (Relation("serves", "Person 0"), Relation("rival", f"Person {(number * 7 + 1) % PEOPLE}"))
        people.append(Lore(f"p{number}", name=f"Person {number}", kind="person", links=links))
    campaign = Campaign.of([Title(name="Benchmark"), *people])
    gazetteer_of(campaign)
    start = time.perf_counter()
    centred(Web(campaign, for_players=False), "own:p0", QSize(690, 450))
    took = (time.perf_counter() - start) * 1000
    yield Figure(f"Relationships of {PEOPLE} people, centred on one tied to all", took, "ms", TARGET)
