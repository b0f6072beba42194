"""The tabs and the larger dialogs, whose code is loaded only when they are first opened.

Loading it all at the start would add an eighth to the launch. So the shell reaches them only through here, which
`tests/test_loading.py` checks.
"""

from PySide6.QtWidgets import QWidget

from gm_companion.ui.controller import Controller
from gm_companion.ui.phones.switch import PhoneSwitch
from gm_companion.ui.tabs.page import Page


def field_tab(controller: Controller) -> Page:
    from gm_companion.ui.tabs.field.tab import FieldTab

    return FieldTab(controller)


def duels_tab(controller: Controller) -> Page:
    from gm_companion.ui.tabs.duels.tab import DuelsTab

    return DuelsTab(controller)


def cast_tab(controller: Controller) -> Page:
    from gm_companion.ui.tabs.cast.tab import CastTab

    return CastTab(controller)


def events_tab(controller: Controller) -> Page:
    from gm_companion.ui.tabs.events.tab import EventsTab

    return EventsTab(controller)


def plot_tab(controller: Controller) -> Page:
    from gm_companion.ui.tabs.plot.tab import PlotTab

    return PlotTab(controller)


def money_tab(controller: Controller) -> Page:
    from gm_companion.ui.tabs.money.tab import MoneyTab

    return MoneyTab(controller)


def world_tab(controller: Controller) -> Page:
    from gm_companion.ui.tabs.world.tab import WorldTab

    return WorldTab(controller)


def chronicle_tab(controller: Controller) -> Page:
    from gm_companion.ui.tabs.chronicle.tab import ChronicleTab

    return ChronicleTab(controller)


def house_rules_tab(controller: Controller) -> Page:
    from gm_companion.ui.tabs.house_rules.tab import HouseRulesTab

    return HouseRulesTab(controller)


def help_tab(controller: Controller) -> Page:
    from gm_companion.ui.tabs.help.tab import HelpTab

    return HelpTab(controller)


def ask_import(parent: QWidget, controller: Controller) -> None:
    from gm_companion.ui.dialogs.cast_files import ask_import

    ask_import(parent, controller)


def ask_export(parent: QWidget, controller: Controller) -> None:
    from gm_companion.ui.dialogs.cast_files import ask_export

    ask_export(parent, controller)


def ask_print(parent: QWidget, controller: Controller) -> None:
    from gm_companion.ui.dialogs.cast_files import ask_print

    ask_print(parent, controller)


def open_backups(parent: QWidget, controller: Controller) -> None:
    from gm_companion.ui.dialogs.backups import BackupsDialog

    BackupsDialog(parent, controller)


def open_clashes(parent: QWidget, controller: Controller) -> None:
    from gm_companion.ui.dialogs.clashes import ClashesDialog

    ClashesDialog(parent, controller)


def toggle_player_screen(parent: QWidget, controller: Controller) -> None:
    from gm_companion.ui.dialogs.player.screen import toggle_player_screen

    toggle_player_screen(parent, controller)


def open_player_controls(parent: QWidget, controller: Controller) -> None:
    from gm_companion.ui.dialogs.player.controls import open_player_controls

    open_player_controls(parent, controller)


def open_copy_down(parent: QWidget, controller: Controller) -> None:
    from gm_companion.ui.dialogs.player.copy_down import open_copy_down

    open_copy_down(parent, controller)


def open_checklist(parent: QWidget, controller: Controller) -> None:
    from gm_companion.ui.dialogs.checklist.dialog import open_checklist

    open_checklist(parent.window())


def open_site_map(parent: QWidget, controller: Controller) -> None:
    from gm_companion.ui.pictures.site_map import open_site_map

    open_site_map(parent, controller)


def open_phones(parent: QWidget, switch: PhoneSwitch) -> None:
    from gm_companion.ui.phones.panel import open_phones

    open_phones(parent, switch)
