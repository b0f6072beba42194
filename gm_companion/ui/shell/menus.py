"""The menus, and with them the keys that work on every tab."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QDialog, QMenu, QWidget

from gm_companion import __version__
from gm_companion.features.chronicle.commands import redo, why
from gm_companion.features.clock.commands import acknowledge, advance, dawn, go, halt
from gm_companion.features.clock.practice_commands import speed
from gm_companion.features.duels.initiative_commands import back, next_turn
from gm_companion.features.events.commands import show_checklist
from gm_companion.features.events.night import morning
from gm_companion.features.files.commands import show_backups
from gm_companion.features.pictures.map_commands import show_site_map
from gm_companion.features.public.commands import show_deadlines, show_public
from gm_companion.features.rulings.house_rule_commands import title
from gm_companion.features.safety.commands import show_safety
from gm_companion.games.registry import GAMES
from gm_companion.language.request import Request, as_typed
from gm_companion.rules.text import listed
from gm_companion.rules.time_grades import HOUR, TIME_GRADES
from gm_companion.ui.controller import Controller
from gm_companion.ui.dialogs.games import ask_games
from gm_companion.ui.dialogs.night import ask_night
from gm_companion.ui.dialogs.prompt import Prompt
from gm_companion.ui.dialogs.scenes import ask_go, ask_halt, ask_reason, fill_scenes_menu
from gm_companion.ui.keys import Key
from gm_companion.ui.on_demand import ask_export, ask_import, ask_print, toggle_player_screen
from gm_companion.ui.phones.undo import undo_in_a_menu
from gm_companion.ui.shell.tabs import KEYS, TABS
from gm_companion.ui.shell.window import MainWindow
from gm_companion.ui.shell.window_body import WindowBody
from gm_companion.ui.theme.looks import theme_name
from gm_companion.ui.theme.style import TEXT_SIZES, THEMES
from gm_companion.ui.widgets.basics import literal
from gm_companion.ui.widgets.keyboard import PopupCalls
from gm_companion.ui.widgets.popups import Menu

ABOUT = (
    f"GM Companion {__version__}, for {listed([game.title for game in GAMES])}. The games belong to their "
    "authors; the descriptions here are our own. Built with Qt for Python (LGPL). "
    "It uses no network until you turn Phones on, and then only the one that you choose."
)
# These work in our other windows, and leave the keyboard there. The other function keys bring it back to this one.
WHEREVER_YOU_ARE = (Key.HALT, Key.GO, Key.ACKNOWLEDGE, Key.FIRE_CUE, Key.UNDO, Key.REDO, Key.PLAYER_SCREEN, Key.CLOSE)


class Menus(QObject):
    """Fills a window's menu bar."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        self._need_a_campaign: list[QAction] = []
        self._for_live_play: list[QAction] = []  # Out of sight in a campaign for the table alone.
        self.actions: dict[str, QAction] = {}
        bar = window.menuBar()
        for heading, fill in (
            ("&File", self._file),
            ("&Edit", self._edit),
            ("&Play", self._play),
            ("&Casualties", self._casualties),
            ("&Duel", self._duel),
            ("&Alarms", self._alarms),
            ("&Go", self._go),
            ("&View", self._view),
            ("&Help", self._help),
        ):
            menu = bar.addMenu(heading)
            fill(menu)
            PopupCalls(menu)
        window.opened.connect(self._enable)
        self._enable()

    def _file(self, menu: QMenu) -> None:
        window = self._window
        self._always(menu, "&New campaign…", window.ask_new, Key.NEW)
        self._always(menu, "&Open…", window.ask_open, Key.OPEN)
        self.recent = menu.addMenu("Open &recent")
        self.recent.aboutToShow.connect(self._list_recent)
        self._always(menu, "Open a fresh sample &event", window.open_sample)
        menu.addSeparator()
        self._add(menu, "&Save a copy…", lambda _: window.ask_copy(), Key.SAVE_A_COPY)
        self._add(menu, "Carry on in another &file…", lambda _: window.ask_elsewhere())
        self._command(menu, "&Backups…", show_backups.request(), Key.BACKUPS)
        self._add(menu, "Rena&me the campaign…", _rename)
        self._beside(menu, "Which &games it is for…", ask_games)
        menu.addSeparator()
        self._beside(menu, "&Import a roster…", ask_import, Key.IMPORT)
        self._beside(menu, "E&xport the roster…", ask_export)
        self._beside(menu, "&Print sheets, cards or the crib…", ask_print, Key.PRINT)
        menu.addSeparator()
        self._always(menu, "&Close the dialog", self._close_the_dialog, Key.CLOSE)
        self._always(menu, "&Quit", window.close, Key.QUIT)

    def _edit(self, menu: QMenu) -> None:
        self._add(menu, "&Undo", lambda body: body.tray_actions.undo(), Key.UNDO)
        menu.aboutToShow.connect(self._say_whose_undo)
        menu.aboutToHide.connect(lambda: self.actions["Undo"].setText("&Undo"))  # Help lists the keys by it.
        self._command(menu, "&Redo", redo.request(), Key.REDO)
        menu.addSeparator()
        offer = self._add(menu, "&Take the offer, or strike", lambda body: body.take_first_offer(), Key.OFFER)
        offer.setWhatsThis("Offers appear under the bar: add an unknown number, time a medic, push or overrule.")
        self._add(menu, "Show the &second offer, then take it", lambda body: body.strip.take_offer(1), Key.SECOND_OFFER)
        self._add(menu, "Show the t&hird, then take it", lambda body: body.strip.take_offer(2), Key.THIRD_OFFER)
        self._add(menu, "Show the whole &message", lambda body: body.strip.message.open_whole(), Key.WHOLE_MESSAGE)
        menu.addSeparator()
        self._add(menu, "Open the &next item in the tray", lambda body: body.tray.open_next(), Key.TRAY_NEXT)
        edit = self._add(menu, "Edit its &line", lambda body: body.tray.edit_next(), Key.TRAY_EDIT)
        edit.setWhatsThis("Again for the next. It counts from when it was first entered.")
        self._add(menu, "Throw it &out", lambda body: body.tray.throw_out(), Key.THROW_OUT)
        self._add(menu, "&Bring back a line thrown out", lambda body: body.tray_actions.bring_back(), Key.BRING_BACK)
        self._add(menu, "Choose &who is reporting", lambda body: body.reporter.ask(), Key.REPORTER)
        menu.addSeparator()
        self._add(menu, "&Find on this tab", lambda body: body.page.find_text(), Key.FIND)
        search = self._add(menu, "Search &everything", lambda body: body.search(), Key.SEARCH)
        search.setWhatsThis("The world, the cast, the rules, notes and commands.")

    def _play(self, menu: QMenu) -> None:
        self._command(menu, "&Halt", halt.request(), Key.HALT)
        self._command(menu, "&Resume", go.request(), Key.GO)
        first_live = len(menu.actions())
        self._beside(menu, "A halt reported &late…", ask_halt)
        self._beside(menu, "A r&esume reported late…", ask_go)
        self._beside(menu, "&Why play is halted…", ask_reason)
        self.scenes = Menu(menu)
        self.scenes.setTitle("S&cenes")
        self.scenes.aboutToShow.connect(self._list_scenes)
        self._need_a_campaign.append(menu.addMenu(self.scenes))
        menu.addSeparator()
        self._add(menu, "&Advance play time…", _advance)
        self._command(menu, "&Dawn", dawn.request())
        self._beside(menu, "Stop for the &night…", ask_night)
        self._command(menu, "&Morning", morning.request())
        self._for_live_play += menu.actions()[first_live:]
        self._command(menu, "&Before the event…", show_checklist.request())
        self._add(menu, "S&tart or end an event", lambda body: body.ask_tab("Events", "event"))
        menu.addSeparator()
        self._always(menu, "&Practise the sample battle", self._window.practise)
        speeds = menu.addMenu("Practice &speed")
        self._for_live_play.append(speeds.menuAction())
        self._command(speeds, "True speed", speed.request(1))
        for times in (2, 3, 5, 10, 30):
            self._command(speeds, f"×{times}", speed.request(times))

    def _casualties(self, menu: QMenu) -> None:
        self._add(menu, "Start the plan's &next step", partial(_on_the_field, "next step"), Key.NEXT_STEP)
        plan = self._add(menu, "The &triage plan", partial(_on_the_field, "plan or casualties"), Key.PLAN)
        plan.setWhatsThis("Again, for the casualties.")
        self._command(menu, "Site &map…", show_site_map.request(), Key.SITE_MAP)
        menu.addSeparator()
        self._add(menu, "&Why? The selected character's story", _why, Key.WHY)
        self._command(menu, "&Copy-down list, for paper…", show_deadlines.request(), Key.COPY_DOWN)
        self._command(menu, "Players' &safety notes…", show_safety.request(), Key.SAFETY_NOTES)
        self._for_live_play.append(menu.menuAction())
        self._window.addActions(menu.actions())  # Their keys work while the menu is out of sight.

    def _duel(self, menu: QMenu) -> None:
        roll = self._add(menu, "&Roll the round", lambda body: body.roll_round(), Key.ROLL)
        roll.setWhatsThis(f"{Key.OFFER} then strikes.")
        menu.addSeparator()
        self._command(menu, "&Next turn", next_turn.request(), Key.NEXT_TURN)
        self._command(menu, "&Back a turn", back.request(), Key.BACK_A_TURN)

    def _alarms(self, menu: QMenu) -> None:
        window = self._window
        self._command(menu, "&Acknowledge", acknowledge.request(), Key.ACKNOWLEDGE)
        self._add(menu, "&Fire the cue that is due", lambda body: body.due_cue.press(), Key.FIRE_CUE)
        self._add(menu, "T&imers", partial(_on_the_field, "timers"))
        self._toggle(menu, "&Mute", lambda: window.preferences.muted, window.set_muted, Key.MUTE)
        menu.addSeparator()
        for text, sound in (("one-minute &warning", "warning"), ("&timer sound", "alarm"), ("&death sound", "death")):
            self._always(menu, f"Test the {text}", partial(window.test_sound, sound))

    def _go(self, menu: QMenu) -> None:
        for tab in TABS:
            self._add(menu, tab, partial(_open_tab, tab), KEYS.get(tab))
        menu.addSeparator()
        self._add(menu, "To the command &bar", lambda body: body.bar.setFocus(), Key.TO_THE_BAR)
        self._add(menu, "Into the &tab", lambda body: body.enter_tab(), Key.INTO_THE_TAB)
        self._add(menu, "To the &rail", lambda body: body.side.enter(), Key.TO_THE_RAIL)

    def _view(self, menu: QMenu) -> None:
        window = self._window
        themes = {name.capitalize(): name for name in THEMES}
        self._one_of(menu.addMenu("&Theme"), themes, lambda: theme_name(window.preferences), window.set_theme)
        self._always(menu, "&Next theme", self._next_theme, Key.NEXT_THEME)
        menu.addSeparator()
        sizes = {f"{size}%": size for size in TEXT_SIZES}
        self._one_of(menu.addMenu("Text &size"), sizes, lambda: window.preferences.text_size, window.set_text_size)
        self._always(menu, "&Larger text", partial(self._step_text, 1), Key.LARGER_TEXT)
        self._always(menu, "S&maller text", partial(self._step_text, -1), Key.SMALLER_TEXT)
        self._always(menu, "&Usual text", partial(window.set_text_size, TEXT_SIZES[0]), Key.USUAL_TEXT)
        menu.addSeparator()
        self._add(menu, "Open or fold the &rail", lambda body: body.side.toggle(), Key.FOLD_THE_RAIL)
        self._beside(menu, "&Player screen", toggle_player_screen, Key.PLAYER_SCREEN)
        self._command(menu, "&What the players see…", show_public.request(), Key.PLAYERS_VIEW)
        self._add(menu, "P&hones…", lambda _: window.show_phones(), Key.PHONES)
        self._add(menu, "Today's &journal page", lambda body: body.ask_tab("World", "journal:today"), Key.JOURNAL)

    def _help(self, menu: QMenu) -> None:
        self._always(menu, "&Keys and commands", self._show_keys, Key.HELP)
        self._add(menu, "The &manual", _open_manual, Key.MANUAL)
        menu.addSeparator()
        self._always(menu, "&About", partial(self._window.say, ABOUT))

    def _close_the_dialog(self) -> None:
        """The one that has the keyboard, or else the latest. Never the window itself, whose alarms must go on."""
        dialogs = [each for each in self._window.findChildren(QDialog) if each.isVisible()]
        in_hand = [each for each in dialogs if each.isActiveWindow()] or dialogs
        if in_hand:
            in_hand[-1].close()

    def _enable(self) -> None:
        for action in self._need_a_campaign:
            action.setEnabled(self._window.body is not None)
        if self._window.body:
            self._window.body.suited.connect(self._suit_the_games)
        self._suit_the_games()

    def _suit_the_games(self) -> None:
        body = self._window.body
        for action in self._for_live_play:
            action.setVisible(not body or body.is_live)

    def _always(self, menu: QMenu, text: str, do: Callable[[], object], key: Key | None = None) -> QAction:
        action = menu.addAction(text)
        self.actions[text.replace("&", "")] = action
        if key:
            self._give_key(action, key)
        action.triggered.connect(lambda: do())
        return action

    def _give_key(self, action: QAction, key: Key) -> None:
        action.setShortcuts(key.sequences)
        action.setAutoRepeat(False)
        if key in WHEREVER_YOU_ARE:
            action.setShortcutContext(Qt.ShortcutContext.ApplicationShortcut)
        elif key.has_a_function_key:
            action.setShortcutContext(Qt.ShortcutContext.ApplicationShortcut)
            action.triggered.connect(self._take_the_keyboard)

    def _take_the_keyboard(self) -> None:
        if QApplication.activeWindow() is not self._window:
            self._window.activateWindow()

    def _add(self, menu: QMenu, text: str, do: Callable[[WindowBody], object], key: Key | None = None) -> QAction:
        """An item that needs a campaign to be open."""

        def with_the_body() -> None:
            if self._window.body:
                self._window.body.pointer.let_go()
                do(self._window.body)

        action = self._always(menu, text, with_the_body, key)
        self._need_a_campaign.append(action)
        return action

    def _command(self, menu: QMenu, text: str, request: Request, key: Key | None = None) -> None:
        self._add(menu, text, lambda body: body.controller.submit(request), key)

    def _beside(
        self, menu: QMenu, text: str, opener: Callable[[QWidget, Controller], object], key: Key | None = None
    ) -> None:
        """An item that opens a window of its own."""
        self._add(menu, text, lambda body: opener(body, body.controller), key)

    def _toggle(
        self, menu: QMenu, text: str, is_on: Callable[[], bool], do: Callable[[bool], object], key: Key
    ) -> None:
        action = self._always(menu, text, lambda: do(not is_on()), key)
        action.setCheckable(True)
        action.setChecked(is_on())
        menu.aboutToShow.connect(lambda: action.setChecked(is_on()))

    def _one_of(
        self, menu: QMenu, choices: Mapping[str, Any], now: Callable[[], Any], do: Callable[[Any], None]
    ) -> None:
        actions = {self._always(menu, text, partial(do, value)): value for text, value in choices.items()}

        def tick_the_one() -> None:
            for action, value in actions.items():
                action.setCheckable(True)
                action.setChecked(value == now())

        menu.aboutToShow.connect(tick_the_one)

    def _show_keys(self) -> None:
        if body := self._window.body:
            body.ask_tab("Help", "")
        else:
            self._window.say(
                "The keys, the commands and the manual are on the Help tab. Try the sample event to see it."
            )

    def _next_theme(self) -> None:
        names = list(THEMES)
        place = names.index(theme_name(self._window.preferences)) + 1
        self._window.set_theme(names[place % len(names)])

    def _step_text(self, step: int) -> None:
        place = TEXT_SIZES.index(self._window.preferences.text_size) + step
        self._window.set_text_size(TEXT_SIZES[max(0, min(place, len(TEXT_SIZES) - 1))])

    def _say_whose_undo(self) -> None:
        if body := self._window.body:
            self.actions["Undo"].setText(undo_in_a_menu(body.controller))

    def _list_scenes(self) -> None:
        self.scenes.clear()
        for branch in self.scenes.findChildren(Menu):
            branch.deleteLater()
        if body := self._window.body:
            fill_scenes_menu(self.scenes, body, body.controller)

    def _list_recent(self) -> None:
        self.recent.clear()
        for path in self._window.preferences.recent:
            self.recent.addAction(literal(path), partial(self._window.open_campaign, Path(path)))
        if self.recent.isEmpty():
            self.recent.addAction("None yet").setEnabled(False)


def _open_manual(body: WindowBody) -> None:
    body.ask_tab("Help", "event.md" if body.is_live else "duels.md")


def _open_tab(tab: str, body: WindowBody) -> None:
    body.open_tab(tab)


def _on_the_field(query: str, body: WindowBody) -> None:
    body.ask_tab("Field", query)


def _why(body: WindowBody) -> None:
    if person := body.controller.person:
        body.controller.submit(why.request(person))
    else:
        body.controller.submit(Request(command=why.name))  # To be told what is missing.


def _rename(body: WindowBody) -> None:
    name = body.controller.present.campaign.title.name
    Prompt(body, body.controller, "Rename the campaign", {"Name": [(name, name)]}, title.request)


def _advance(body: WindowBody) -> None:
    fields = {"By": [(grade.name, grade.short) for grade in TIME_GRADES if grade.seconds >= HOUR // 6]}
    Prompt(body, body.controller, "Advance play time", fields, lambda length: advance.request(as_typed(length)))
