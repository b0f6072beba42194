"""Beside the running order: the chosen cue, with all that it holds."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPushButton, QWidget

from gm_companion.features.cues.commands import fire
from gm_companion.features.cues.links import references
from gm_companion.features.cues.running_order import Slot, standing, timing_words
from gm_companion.rules.time_grades import spoken
from gm_companion.ui.controller import Controller
from gm_companion.ui.keys import Key
from gm_companion.ui.tabs.plot.actions import CueMenus, Told
from gm_companion.ui.tabs.plot.held_command import fire_and_run, forecast
from gm_companion.ui.widgets.basics import Elided, button, column, label, scrolling, set_tone
from gm_companion.ui.widgets.excerpt import Excerpt
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.popups import on_screen
from gm_companion.world.article import Reference

_SHORT_NAME = 20  # Letters. A longer one may be cut on a button or in the title.


class CuePanel(QWidget):
    followed = Signal(object)  # A link's `Reference`.
    rebuilt = Signal()

    def __init__(self, controller: Controller, told: Told) -> None:
        super().__init__()
        self._controller = controller
        self._told = told
        self._slots: list[Slot] = []
        self._references: list[Reference] = []
        self.title = Elided("title")
        self.standing = Excerpt(2)
        self.fire = button("Fire", self._fire, tone="primary", tip="It has happened. Those that follow it start.")
        self.delay = button("Delay ▾", lambda: self._menus(self.delay).open_delays())
        self.more = button("More ▾", lambda: self._menus(self.more).open_all(), tip="Edit, skip or remove")
        self.forecast = label(wrap=True)
        self.run = button("Fire and run it", self.fire_and_run, tip=f"{Key.OFFER}, once it is due")
        self.details = label(wrap=True)
        self.links: list[QPushButton] = []
        self._links = column()
        body = QWidget()
        body.setLayout(column(self.forecast, flow(self.run), self.details, self._links, None))
        buttons = flow(self.fire, self.delay, self.more)
        self.setLayout(column(self.title, self.standing, buttons, scrolling(body), spacing=4))

    def show_slots(self, slots: list[Slot]) -> None:
        self._slots = slots
        is_one = len(slots) == 1
        is_to_come = bool(slots) and not any(slot.firing for slot in slots)
        has_times = all(slot.cue.watch or slot.cue.follows for slot in slots)
        self.fire.setVisible(is_one)
        self.fire.setEnabled(is_to_come)  # It keeps its place, so that a second click lands on nothing else.
        self.delay.setVisible(is_to_come and has_times)
        self.more.setVisible(bool(slots))
        self.forecast.hide()
        self.run.hide()
        if is_one:
            self._show_one(slots[0])
        else:
            self.title.say(f"{len(slots)} cues" if slots else "")
            self.details.setText("\n".join(slot.cue.name for slot in slots))
            self._show_links([])
        self.tick()

    def tick(self) -> None:
        present = self._controller.present
        if len(self._slots) != 1:
            self.standing.say("" if self._slots else "Choose a cue to see what it holds.", "muted")
            return
        slot = self._slots[0]
        tone = "danger" if slot.state(present) == "due" else ""
        self.standing.say(f"It {standing(present, slot)}.", tone)

    def _show_one(self, slot: Slot) -> None:
        present = self._controller.present
        cue = slot.cue
        self.title.say(cue.name)
        facts = {"Name": cue.name} if len(cue.name) > _SHORT_NAME else {}
        facts |= {"Planned": timing_words(present, cue), "Place": cue.place, "Crew": cue.crew}
        if cue.warns_ahead and (cue.watch or cue.follows):
            facts["Warns"] = f"{spoken(cue.warns_ahead)} ahead"
        if cue.command and slot.firing:
            facts["Command"] = cue.command
        elif cue.command:
            words, works = forecast(self._controller, cue.command)
            self.forecast.setText(f"Command: {words}")
            set_tone(self.forecast, "" if works else "warning")
            self.forecast.show()
            self.run.setVisible(works)
        lines = [f"{title}: {text}" for title, text in facts.items() if text]
        self.details.setText("\n".join([*lines, "", cue.notes]).strip())
        self._show_links(references(present.campaign, cue.links))

    def _show_links(self, found: list[Reference]) -> None:
        if found == self._references:
            return
        self._references = found
        if (old := self._links.takeAt(0)) and (holder := old.widget()):
            holder.hide()
            holder.deleteLater()
        self.links = [self._link(reference) for reference in found]
        holder = QWidget()
        holder.setLayout(flow(*self.links))
        self._links.addWidget(holder)
        self.rebuilt.emit()

    def _link(self, reference: Reference) -> QPushButton:
        name = reference.name
        if len(name) > _SHORT_NAME:
            name = f"{name[:_SHORT_NAME]}…"
        tip = f"Look for {reference.name}" if reference.missing else f"Open {reference.name}"
        return button(f"{name} ↗", partial(self.followed.emit, reference), tip=tip)

    def _menus(self, under: QWidget) -> CueMenus:
        return CueMenus(self, self._controller, [slot.cue for slot in self._slots], on_screen(under), self._told)

    def _fire(self) -> None:
        self._told(self._controller.submit(fire.request(self._slots[0].cue)), on_screen(self.fire))

    def fire_and_run(self) -> None:
        self._told(fire_and_run(self._controller, self._slots[0].cue), on_screen(self.fire))
