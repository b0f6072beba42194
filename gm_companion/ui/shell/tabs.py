"""The tabs, and which subjects each of them shows."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from gm_companion.campaign.queries.cues import cues_of
from gm_companion.campaign.state import Campaign
from gm_companion.campaign.subjects import Subject
from gm_companion.games.registry import plays_live
from gm_companion.ui.controller import Controller
from gm_companion.ui.keys import TAB_KEYS
from gm_companion.ui.tabs.cast.tab import CastTab
from gm_companion.ui.tabs.chronicle.tab import ChronicleTab
from gm_companion.ui.tabs.duels.tab import DuelsTab
from gm_companion.ui.tabs.events.tab import EventsTab
from gm_companion.ui.tabs.field.tab import FieldTab
from gm_companion.ui.tabs.help.tab import HelpTab
from gm_companion.ui.tabs.house_rules.tab import HouseRulesTab
from gm_companion.ui.tabs.money.tab import MoneyTab
from gm_companion.ui.tabs.page import Page
from gm_companion.ui.tabs.plot.tab import PlotTab
from gm_companion.ui.tabs.world.tab import WorldTab


class Tab(NamedTuple):
    build: Callable[[Controller], Page]  # Called when it is first shown.
    shows: Mapping[Subject, str]  # Each with what its page's `answer` is asked, if the answer has no `query`.
    short_title: str = ""  # For when the text is large.
    suits: Callable[[Campaign], bool] = lambda _: True  # If not, it stays out of the way until it is asked for.


def _has_a_plot(campaign: Campaign) -> bool:
    return plays_live(campaign) or bool(cues_of(campaign))


TABS = {
    "Field": Tab(FieldTab, {Subject.FIELD: "", Subject.TIMERS: "timers"}, suits=plays_live),
    "Duels": Tab(DuelsTab, {Subject.DUELS: ""}),
    "Cast": Tab(CastTab, {Subject.CAST: ""}),
    "Events": Tab(EventsTab, {Subject.EVENTS: ""}),
    "Plot": Tab(PlotTab, {Subject.CUES: ""}, suits=_has_a_plot),
    "Money": Tab(MoneyTab, {Subject.MONEY: ""}),
    "World": Tab(WorldTab, {Subject.WORLD: "", Subject.PICTURES: "picture:"}),
    "Chronicle": Tab(ChronicleTab, {Subject.CHRONICLE: ""}),
    "House rules": Tab(HouseRulesTab, {Subject.RULES: ""}, short_title="Rules"),
    "Help": Tab(HelpTab, {Subject.HELP: ""}),
}
# A tab keeps its key whichever others are in sight. The tenth is Help, which has the key for help.
KEYS = dict(zip(TABS, TAB_KEYS, strict=False))
TITLE_SHOWING = {subject: title for title, tab in TABS.items() for subject in tab.shows}
