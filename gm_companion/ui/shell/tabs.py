"""The tabs, and which subjects each of them shows."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from gm_companion.campaign.queries.cues import cues_of
from gm_companion.campaign.state import Campaign
from gm_companion.campaign.subjects import Subject
from gm_companion.games.registry import plays_live
from gm_companion.ui import on_demand
from gm_companion.ui.controller import Controller
from gm_companion.ui.keys import TAB_KEYS
from gm_companion.ui.tabs.page import Page


class Tab(NamedTuple):
    build: Callable[[Controller], Page]  # Called when it is first shown.
    shows: Mapping[Subject, str]  # Each with what its page's `answer` is asked, if the answer has no `query`.
    short_title: str = ""  # For when the text is large.
    suits: Callable[[Campaign], bool] = lambda _: True  # If not, it stays out of the way until it is asked for.


def _has_a_plot(campaign: Campaign) -> bool:
    return plays_live(campaign) or bool(cues_of(campaign))


TABS = {
    "Field": Tab(on_demand.field_tab, {Subject.FIELD: "", Subject.TIMERS: "timers"}, suits=plays_live),
    "Duels": Tab(on_demand.duels_tab, {Subject.DUELS: ""}),
    "Cast": Tab(on_demand.cast_tab, {Subject.CAST: ""}),
    "Events": Tab(on_demand.events_tab, {Subject.EVENTS: ""}),
    "Plot": Tab(on_demand.plot_tab, {Subject.CUES: ""}, suits=_has_a_plot),
    "Money": Tab(on_demand.money_tab, {Subject.MONEY: ""}),
    "World": Tab(on_demand.world_tab, {Subject.WORLD: "", Subject.PICTURES: "picture:"}),
    "Chronicle": Tab(on_demand.chronicle_tab, {Subject.CHRONICLE: ""}),
    "House rules": Tab(on_demand.house_rules_tab, {Subject.RULES: ""}, short_title="Rules"),
    "Help": Tab(on_demand.help_tab, {Subject.HELP: ""}),
}
# A tab keeps its key whichever others are in sight. The tenth is Help, which has the key for help.
KEYS = dict(zip(TABS, TAB_KEYS, strict=False))
TITLE_SHOWING = {subject: title for title, tab in TABS.items() for subject in tab.shows}
