"""The tabs. Each is imported and built when it is first shown, which keeps launching quick."""

from pkgutil import resolve_name

from gm_companion.ui.controller import Controller
from gm_companion.ui.tabs.page import Page

TABS = {
    "Field": "field.tab:FieldTab",
    "Duels": "duels.tab:DuelsTab",
    "Cast": "cast.tab:CastTab",
    "Events": "events.tab:EventsTab",
    "Money": "money.tab:MoneyTab",
    "World": "world.tab:WorldTab",
    "Chronicle": "chronicle.tab:ChronicleTab",
    "House rules": "house_rules.tab:HouseRulesTab",
    "Help": "help.tab:HelpTab",
}
# A question typed in the bar is answered on the tab that has the room.
ANSWERED_ON = {
    "show": "Field",
    "show cast": "Field",
    "show timers": "Field",
    "plan": "Field",
    "show initiative": "Duels",
    "show duel": "Duels",
    "duel": "Duels",
    "roll": "Duels",
    "odds": "Duels",
    "show xp": "Cast",
    "show catalogue": "Cast",
    "show templates": "Cast",
    "show event": "Events",
    "show events": "Events",
    "show downtime": "Events",
    "coins": "Money",
    "show purse": "Money",
    "show purses": "Money",
    "find": "World",
    "show timeline": "World",
    "show entry": "World",
    "show canon": "World",
    "show history": "Chronicle",
    "show rules": "House rules",
    "why": "Chronicle",
    "help": "Help",
}
# Or in a window beside it.
ANSWERED_BESIDE = {
    "show deadlines": "dialogs.player.copy_down:open_copy_down",
    "show public": "dialogs.player.controls:open_player_controls",
}


def built(title: str, controller: Controller) -> Page:
    page: Page = resolve_name(f"gm_companion.ui.tabs.{TABS[title]}")(controller)
    return page
