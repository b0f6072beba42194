"""The form for a new cue, or for changing one."""

from datetime import time
from typing import Any

from PySide6.QtWidgets import QDialog, QFormLayout, QLineEdit, QSizePolicy, QStackedWidget, QWidget

from gm_companion.campaign.queries.crew import crew_names
from gm_companion.campaign.queries.cues import cues_of, first_day
from gm_companion.campaign.queries.world import gazetteer_of
from gm_companion.campaign.tables.cues import Cue
from gm_companion.features.cues.arguments import typed_day
from gm_companion.features.cues.commands import add_cue, set_cue
from gm_companion.features.cues.links import link_names
from gm_companion.features.cues.running_order import NO_WARNING, running_order, typed_warning
from gm_companion.language.kinds.watch_times import in_one_half
from gm_companion.language.request import Request, as_typed
from gm_companion.rules.time_grades import typed
from gm_companion.ui.controller import Controller
from gm_companion.ui.dialogs.placing import fit_beside
from gm_companion.ui.widgets.basics import button, column, label, row, scrolling
from gm_companion.ui.widgets.excerpt import Excerpt
from gm_companion.ui.widgets.inputs import Pick, Segments, as_is, text_box
from gm_companion.ui.widgets.text_area import TextArea

BY_THE_WATCH, AFTER_A_CUE, WAITING = range(3)
_KINDS = [
    ("By the watch", BY_THE_WATCH, "At a time of day, whether or not play is halted"),
    ("After a cue", AFTER_A_CUE, "In play time, from when another is fired"),
    ("When I say", WAITING, "It waits for you to fire it"),
]
_DAYS = [
    ("Today", "today"),
    ("Tomorrow", "tomorrow"),
    *((f"Day {number} of the event", f"day {number}") for number in range(1, 5)),
    *((f"{day} of the event", f"event {day.lower()}") for day in ("Friday", "Saturday", "Sunday", "Monday")),
]
_HALF_HOURS = [f"{hour % 24:02}:{minute:02}" for hour in range(8, 32) for minute in (0, 30)]
_LENGTHS = as_is(["5m", "10m", "15m", "20m", "30m", "45m", "1h", "2h"])
_WARNINGS = [
    ("As usual: a minute ahead, or five if it needs crew", ""),
    *((f"{minutes} minutes ahead", f"{minutes}m") for minutes in (2, 5, 10, 15, 20, 30, 45)),
    ("Not at all", NO_WARNING),
]


class CueForm(QDialog):
    """With no `cue` it adds one, which may come `after` another."""

    def __init__(
        self, parent: QWidget, controller: Controller, cue: Cue | None = None, after: Cue | None = None
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Edit the cue" if cue else "New cue")
        self._controller = controller
        self._cue = cue
        self._make_timing()
        self._make_details()
        self._lay_out()
        if cue:
            self._fill(cue)
        elif after:
            self.kind.choose(AFTER_A_CUE)
            self.leader.choose(after.id)
        self._at_first = self._boxes()
        self._timing_at_first = self._timing_boxes()
        self._connect()
        self._show_preview()
        fit_beside(self, controller, 560, 470)
        self.name.setFocus()

    def _make_timing(self) -> None:
        present = self._controller.present
        self.kind = Segments(_KINDS)
        self.day = Pick("Day, or a date", _DAYS, typed=True, width=16)
        self.day.choose("today" if first_day(present) else "day 1")
        self.time = Pick("Time", as_is(_HALF_HOURS), typed=True)
        self.time.choose("")
        self.length = Pick("Straight", _LENGTHS, typed=True)
        self.length.choose("10m")
        others = [slot.cue for slot in running_order(present) if slot.cue != self._cue]
        self.leader = Pick("The cue that it follows", [(cue.name, cue.id) for cue in others], width=14)

    def _make_details(self) -> None:
        self.name = text_box("Name")
        self.place = text_box("Where it happens")
        self.crew = text_box("Who is needed")
        self.add_crew = Pick("Add one of the crew", width=5)
        self.add_crew.offer([("Add…", ""), *as_is(crew_names(self._controller.present.campaign))])
        self.warning = Pick("Warning", _WARNINGS, typed=True, width=16)
        self.links = text_box("Places and people in the world")
        self.add_link = Pick("Add a link", [("Add…", "")], width=5)
        self.notes = TextArea("Notes", "A line that starts GM: stays off the crew's printed copy.")
        self.command = text_box("Offered when it is due, and never run by itself")
        self.preview = Excerpt(2)
        self.confirm = button("Save" if self._cue else "Add", self._save, tone="primary")
        self.confirm.setDefault(True)
        self.another = button("Add, and another", self._add_another)

    def _lay_out(self) -> None:
        self._timings = QStackedWidget()
        for parts in ([self.day, label("at"), self.time], [self.length, label("after"), self.leader], []):
            page = QWidget()
            line = row(*parts)
            line.setStretch(0, 1)
            line.setStretch(2, 1)
            page.setLayout(line)
            self._timings.addWidget(page)
        self._timings.setFixedHeight(self.day.sizeHint().height())
        form = QFormLayout()
        form.setContentsMargins(0, 0, 0, 0)
        form.addRow(label("Name"), self.name)
        form.addRow(label("When"), self.kind)
        form.addRow(label(), self._timings)
        form.addRow(label("Place"), self.place)
        form.addRow(label("Crew"), row(self.crew, self.add_crew))
        form.addRow(label("Warn"), self.warning)
        form.addRow(label("Links"), row(self.links, self.add_link))
        form.addRow(label("Command"), self.command)
        form.addRow(label("Notes"), self.notes)
        body = QWidget()
        body.setLayout(form)
        self.notes.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.kind.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        buttons = row(None, button("Cancel", self.close), self.another, self.confirm)
        self.setLayout(column(scrolling(body), self.preview, buttons, margin=12))
        self.another.setVisible(not self._cue)
        self.add_crew.setVisible(self.add_crew.count() > 1)

    def _connect(self) -> None:
        self._controller.secrecy_changed.connect(self.close)
        self.kind.changed.connect(self._show_preview)
        self.leader.activated.connect(self._show_preview)
        for pick in (self.day, self.time, self.length, self.warning):
            pick.editTextChanged.connect(self._show_preview)
        for box in (self.name, self.place, self.crew, self.links, self.command, self.notes):
            box.textChanged.connect(self._show_preview)
        self.add_link.wanted.connect(self._offer_links)
        self.add_link.activated.connect(lambda: self._append(self.add_link, self.links, "; "))
        self.add_crew.activated.connect(lambda: self._append(self.add_crew, self.crew, ", "))

    def _fill(self, cue: Cue) -> None:
        campaign = self._controller.present.campaign
        self.name.setText(cue.name)
        self.place.setText(cue.place)
        self.crew.setText(cue.crew)
        self.links.setText("; ".join(link_names(campaign, cue)))
        self.command.setText(cue.command)
        self.warning.choose(typed_warning(cue))
        self.notes.setPlainText(cue.notes)
        if cue.watch:
            self.day.choose(typed_day(cue.watch.day))
            self.time.choose(in_one_half(cue.watch.reading))
        elif cue.follows in cues_of(campaign):
            self.kind.choose(AFTER_A_CUE)
            self.length.choose(typed(cue.seconds))
            self.leader.choose(cue.follows)
        else:
            self.kind.choose(WAITING)

    def _offer_links(self) -> None:
        """The GM's own entries first. The world is loaded only for someone who looks."""
        campaign = self._controller.present.campaign
        entries = [entry for entry in gazetteer_of(campaign).entries.values() if entry.kind not in ("rule", "event")]
        names = [entry.name for entry in sorted(entries, key=lambda entry: (not entry.own, entry.name))]
        self.add_link.offer([("Add…", ""), *as_is(names), *as_is(who.name for who in campaign.everyone)])

    @staticmethod
    def _append(pick: Pick, box: QLineEdit, joint: str) -> None:
        box.setText(joint.join(filter(None, [box.text().strip(), pick.value])))
        pick.choose("")

    def _boxes(self) -> dict[str, Any]:
        """By the commands' names for them."""
        return {
            "name": self.name.text(),
            "place": self.place.text(),
            "crew": self.crew.text(),
            "notes": self.notes.toPlainText(),
            "links": self.links.text(),
            "line": self.command.text(),
            "warn": self.warning.value,
        }

    def _timing_boxes(self) -> tuple[object, ...]:
        return self.kind.value, self.day.value, self.time.value, self.length.value, self.leader.value

    def _timing(self) -> dict[str, Any]:
        if self.kind.value == AFTER_A_CUE:
            leader = cues_of(self._controller.present.campaign).get(self.leader.value)
            return {"seconds": as_typed(self.length.value), "after": leader}
        if self.kind.value == BY_THE_WATCH:
            return {"at": as_typed(f"{self.day.value} {self._time_typed()}")}
        return {"waiting": 1} if self._cue else {}

    def _time_typed(self) -> str:
        """The list's times are by the 24-hour clock."""
        if self.time.value in _HALF_HOURS:
            return in_one_half(time.fromisoformat(self.time.value))
        return str(self.time.value)

    def _request(self) -> Request:
        """Only what was changed here is sent, so that a cue which is overdue or delayed keeps its time."""
        changed = {key: text for key, text in self._boxes().items() if text != self._at_first[key]}
        if not self._cue:
            return add_cue.request(**{"name": "", **changed, **self._timing()})
        if self._timing_boxes() != self._timing_at_first:
            changed |= self._timing()
        return set_cue.request(self._cue, **changed)

    def _lacking(self) -> str:
        if not self.name.text().strip():
            return "Give it a name."
        if self.kind.value == BY_THE_WATCH and not self.time.value:
            return "Give it a time."
        if self.kind.value == AFTER_A_CUE and not self.leader.value:
            return "There is no other cue for it to follow."
        return ""

    def _show_preview(self) -> None:
        self._timings.setCurrentIndex(self.kind.value)
        if lacking := self._lacking():
            self.preview.say(lacking, "muted")
            return
        reply = self._controller.preview(self._request())
        self.preview.say(reply.message, "muted" if reply.state == "preview" else "warning")

    def _submit(self) -> bool:
        if lacking := self._lacking():
            self.preview.say(f"✖ {lacking}", "danger")
            return False
        reply = self._controller.submit(self._request())
        if reply.state != "done":
            self.preview.say(f"✖ {reply.message}", "danger")
        return reply.state == "done"

    def _save(self) -> None:
        if self._submit():
            self.close()

    def _add_another(self) -> None:
        """The day stays, since the next is likely on it too."""
        name = self.name.text()
        if not self._submit():
            return
        for box in (self.name, self.place, self.crew, self.links, self.command, self.notes):
            box.clear()
        self.warning.choose("")
        cues = cues_of(self._controller.present.campaign)
        self.leader.offer((cue.name, cue.id) for cue in cues.values())
        self.leader.choose(list(cues)[-1])
        self.preview.say(f"✓ Added {name}. Now the next.", "good")
        self.name.setFocus()
