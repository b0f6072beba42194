"""The referee's own timers: a Time Grade at a click, or any length."""

from functools import partial

from PySide6.QtCore import QRect
from PySide6.QtWidgets import QPushButton, QWidget

from gm_companion.campaign.cells import Cell
from gm_companion.campaign.queries.scenes import open_scenes
from gm_companion.features.clock.scenes.views import scene_title
from gm_companion.features.clock.timer_commands import cancel, extend, push, timer
from gm_companion.features.clock.timers import timer_cells, timers_in_order
from gm_companion.features.field.patient_rows import MORE
from gm_companion.features.public.commands import hide_timer, reveal_timer
from gm_companion.language.request import as_typed
from gm_companion.rules.time_grades import HOUR, MINUTE, TIME_GRADES
from gm_companion.ui.controller import Reply
from gm_companion.ui.tabs.field.scene_menus import add_timer_moves
from gm_companion.ui.tabs.field.sender import Sender
from gm_companion.ui.widgets.basics import button, column, compact, label
from gm_companion.ui.widgets.button_rows import ButtonRows
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import Pick, as_is, text_box, tick_box
from gm_companion.ui.widgets.keyboard import to_the_bar
from gm_companion.ui.widgets.popups import Menu, on_screen

LENGTHS = ("45s", "2m", "5m", "15m", "20m", "45m", "1h30m", "2h")
WHOLE_GAME = ("in no scene", None)
NO_TIMERS = "No timers. Click a length to start one."


class TimersPanel(QWidget):
    def __init__(self, sender: Sender) -> None:
        super().__init__()
        self._sender = sender
        quick = [grade for grade in TIME_GRADES if grade.seconds <= HOUR]
        self.grades = {grade.short: self._grade_button(grade.short, grade.name, grade.seconds) for grade in quick}
        self.longer = compact(button("more ▾", self._offer_longer, tip="The longer Time Grades"))
        self.name = text_box("Name (optional)")
        self.length = Pick("Length", as_is(LENGTHS), typed=True)
        self.length.choose("5m")
        self.start = button("Start", lambda: self._start(as_typed(self.length.value), self.start), tone="primary")
        for box in (self.name, self.length.lineEdit()):
            if box:
                box.returnPressed.connect(self.start.click)
        self.push = tick_box("Push", "Start the next timer one Time Grade quicker")
        self.real = tick_box("Real", "The next timer ignores halts and advances: for lunch, say")
        self.secret = tick_box("Hidden", "Keep the next timer off the player screen")
        self.scene = Pick("Stops with", [WHOLE_GAME])
        self.table = ButtonRows("Timers", {"Left": 80, "Name": 0, "More": 32}, self._cells, NO_TIMERS, height=36)
        self.table.hold_for_pointer(lambda: sender.present.moment.at)
        self.table.pushed.connect(lambda key, _, place: self._open_menu(key, place))
        self.table.menu_wanted.connect(self._open_menu)
        self._offered: set[str] = set()  # Lines in place of the last start that was refused.
        sender.controller.replied.connect(self._clear_if_offer_taken)
        self._lay_out()

    def _grade_button(self, text: str, name: str, seconds: int) -> QPushButton:
        return compact(button(text, lambda: self._start(seconds, self.grades[text]), tip=f"Start a timer: {name}"))

    def _lay_out(self) -> None:
        grades = flow(*self.grades.values(), self.longer, fill=True, spacing=3)
        free = flow(self.name, self.length, self.start, fill=True, spacing=4)
        ticks = flow(self.push, self.real, self.secret, self.scene, fill=True, spacing=10)
        ticks.setStretch(3, 1)
        layout = column(label("Timers", role="title"), grades, free, ticks, self.table)
        layout.setStretchFactor(self.table, 1)
        self.setLayout(layout)

    def refresh(self, changed: bool) -> None:
        if changed:
            self._offer_scenes()
            self.table.show_rows([each.id for each in timers_in_order(self._sender.present)])
        else:
            self.table.repaint_changes()

    def _offer_scenes(self) -> None:
        present = self._sender.present
        scenes = [(f"in {scene_title(present, each.id)}", each.id) for each in open_scenes(present)]
        self.scene.offer([WHOLE_GAME, *scenes])
        self.scene.setVisible(bool(scenes))

    def _cells(self, key: str) -> list[Cell]:
        return [*timer_cells(self._sender.present, key), MORE]

    def _offer_longer(self) -> None:
        menu = Menu(self)
        for grade in TIME_GRADES[len(self.grades) :]:
            menu.add(grade.name, partial(self._start, grade.seconds, self.longer))
        menu.open_under(on_screen(self.longer))

    def _open_menu(self, key: str, place: QRect) -> None:
        chosen = self._sender.present.campaign.timers[key]
        sender = self._sender.beside(place)
        menu = Menu(self)
        sender.offer(menu, "Add a minute", extend.request(chosen, MINUTE))
        sender.offer(menu, "Push: one Time Grade quicker", push.request(chosen))
        if chosen.hidden:
            sender.offer(menu, "Reveal on the player screen", reveal_timer.request(chosen))
        else:
            sender.offer(menu, "Hide from the player screen", hide_timer.request(chosen))
        add_timer_moves(sender, menu, chosen)
        menu.addSeparator()
        sender.offer(menu, "Remove", cancel.request(chosen))
        menu.open_under(place)

    def _start(self, length: int, pressed: QWidget) -> None:
        request = timer.request(
            self.name.text(),
            length,
            real=self.real.isChecked(),
            pushes=self.push.isChecked(),
            hidden="yes" if self.secret.isChecked() else None,
            scene=self._sender.present.campaign.scenes.get(self.scene.value),
        )
        reply = self._sender.beside(on_screen(pressed)).send(request)
        if reply.state == "done":
            self._clear_form()
        else:
            self._offered = {offer.line for offer in reply.offers}

    def _clear_if_offer_taken(self, reply: Reply) -> None:
        if reply.state == "done" and reply.request.line in self._offered:
            self._clear_form()

    def _clear_form(self) -> None:
        """Only once the timer has started, or a second try would put a hidden one on the player screen."""
        self._offered = set()
        self.name.clear()
        self.scene.choose(None)
        for box in (self.push, self.real, self.secret):
            box.setChecked(False)
        if self.name.hasFocus() or self.length.hasFocus():
            to_the_bar(self)
