"""What can be done to the chosen cues, as menus."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QRect
from PySide6.QtWidgets import QWidget

from gm_companion.campaign.queries.cues import firings
from gm_companion.campaign.tables.cues import Cue
from gm_companion.features.cues.commands import delay, fire, remove_cue, skip_cue, unfire
from gm_companion.language.request import Request, as_typed
from gm_companion.rules.time_grades import MINUTE, spoken
from gm_companion.ui.controller import Controller, Reply
from gm_companion.ui.dialogs.prompt import Prompt, minutes_ago, typed_time
from gm_companion.ui.tabs.plot.form import CueForm
from gm_companion.ui.widgets.inputs import as_is
from gm_companion.ui.widgets.popups import Menu

_DELAYS = [minutes * MINUTE for minutes in (5, 10, 15, 30, 60)]

Told = Callable[[Reply, QRect], None]  # Of each reply, with the place on the screen that its request came from.


class CueMenus:
    """For some cues, at one place on the screen."""

    def __init__(self, parent: QWidget, controller: Controller, cues: list[Cue], place: QRect, told: Told) -> None:
        self._parent = parent
        self._controller = controller
        self._cues = cues
        self._place = place
        self._told = told

    def open_delays(self) -> None:
        menu = Menu(self._parent)
        self._add_delays(menu, onwards=False)
        menu.addSeparator()
        self._add_delays(menu.branch("With every later cue"), onwards=True)
        menu.open_under(self._place)

    def open_all(self) -> None:
        menu = Menu(self._parent)
        done = [cue for cue in self._cues if cue.id in firings(self._controller.present.campaign)]
        to_come = [cue for cue in self._cues if cue not in done]
        if len(self._cues) == 1:
            self._add_for_one(menu, self._cues[0], bool(to_come))
        if not done:
            self._add_delays(menu.branch("Delay"), onwards=False)
            self._add_delays(menu.branch("Delay from here on"), onwards=True)
        if to_come:
            self._add(menu, "Skip", skip_cue.request(to_come))
        if done:
            self._add(menu, "It is still to come", unfire.request(done))
        menu.addSeparator()
        self._add(menu, "Remove", remove_cue.request(self._cues))
        menu.open_under(self._place)

    def _add_for_one(self, menu: Menu, cue: Cue, is_to_come: bool) -> None:
        window = self._parent.window()
        menu.add("Edit…", partial(CueForm, window, self._controller, cue))
        menu.add("Add a cue after this…", partial(CueForm, window, self._controller, after=cue))
        menu.addSeparator()
        if is_to_come:
            self._add(menu, "Fire", fire.request(cue))
            menu.add("It happened earlier…", partial(self._ask_when, cue))

    def _add_delays(self, menu: Menu, *, onwards: bool) -> None:
        for seconds in _DELAYS:
            self._add(menu, spoken(seconds), delay.request(self._cues, seconds, onwards))
        menu.add("Some other time…", partial(self._ask_how_long, onwards))

    def _add(self, menu: Menu, text: str, request: Request) -> None:
        menu.add(text, lambda: self._told(self._controller.submit(request), self._place))

    def _ask_when(self, cue: Cue) -> None:
        def request(when: str) -> Request:
            return fire.request(cue, typed_time(when))

        Prompt(self._parent.window(), self._controller, f"Fire {cue.name}", {"When": minutes_ago(2, 5, 10)}, request)

    def _ask_how_long(self, onwards: bool) -> None:
        def request(length: str) -> Request:
            return delay.request(self._cues, as_typed(length), onwards)

        Prompt(self._parent.window(), self._controller, "Delay", {"By": as_is(["20m", "45m", "2h"])}, request)
