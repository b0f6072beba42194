"""The selected character: record a hit, move a pool, give a ruling."""

from functools import partial

from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QLineEdit, QVBoxLayout, QWidget

from gm_companion.campaign.queries.outlook import doings, outlook
from gm_companion.features.field.casualties import STATUS_TONES, damage_by_location, places_in_use
from gm_companion.language.words import quote
from gm_companion.rules.lace.wounds import Blow, Location
from gm_companion.ui.controller import Controller
from gm_companion.ui.shell.command_bar import CommandBar
from gm_companion.ui.tabs.field.actions import Actions
from gm_companion.ui.tabs.field.body import BodyDiagram
from gm_companion.ui.tabs.field.choosers import GradeChooser, WhenChooser
from gm_companion.ui.tabs.field.first_aid import FirstAid
from gm_companion.ui.theme.style import cramped, digits, px
from gm_companion.ui.widgets.basics import Elided, button, column, compact, label, row, set_tone
from gm_companion.ui.widgets.excerpt import Excerpt
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import Pick, as_is
from gm_companion.ui.widgets.keyboard import to_the_bar

USUAL_PLACES = ("in camp", "in the woods", "on the road")


class PatientPanel(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._shown = ""
        self.name, self.outlook = Elided(role="title"), Excerpt(1)
        self.places = Pick("Where they lie", typed=True)
        self.places.setFixedWidth(px(180))
        self.place = self.places.lineEdit() or QLineEdit()
        self.place.editingFinished.connect(self._save_place)
        self.place.returnPressed.connect(lambda: to_the_bar(self))
        self.places.activated.connect(lambda: self._save_place(chosen=True))
        self.body, self.grade, self.when = BodyDiagram(self._hit), GradeChooser(), WhenChooser()
        self.first_aid, self.acts = FirstAid(controller, self._run), Actions(controller, self._run)
        vague: tuple[Location, ...] = ("arm", "leg", "unknown")
        self.vague = [button(w.title(), partial(self._hit, w), tip="A hit, where the call didn't say") for w in vague]
        self.dying = button("Dying", lambda: self._run("dying", dated=True), tip="At 0 HP, with no details yet")
        self.pools = {pool: label() for pool in ("fatigue", "drive")}
        self.spend = {p: button("−", partial(self._run, "spend", p), tip=f"Spend 1 {p.title()}") for p in self.pools}
        self.restore = {p: button("+", partial(self._run, "restore", p), tip=f"Give 1 {p.title()}") for p in self.pools}
        self.spare = button("Spare", lambda: self._run("spare"), tip="Your ruling: they live, with at least 1 HP")
        self.dead = button("Dead", lambda: self._run("dead"), tip="Your ruling")
        self.rest = button("Rest", lambda: self._run("rest", dated=True), tip="Sit down, to get Fatigue back")
        self.stop = button("Stop", lambda: self._run("stop", dated=True), tip="Break off work, first aid or rest")
        self.why = button("Why?", lambda: self._run("why"), tip="Their story, with the rule behind each step")
        self._lay_out()

    def _lay_out(self) -> None:
        pools = []
        for pool, figure in self.pools.items():
            figure.setFont(digits(14))
            for step in (self.spend[pool], self.restore[pool]):
                step.setFixedWidth(px(30))
                step.setAccessibleName(f"{'Spend' if step is self.spend[pool] else 'Restore'} {pool}")
            pools.append(row(label(pool.title()), figure, self.spend[pool], self.restore[pool], spacing=3))
        self.setLayout(self._for_large_text(pools) if cramped() else self._side_by_side(pools))

    def _for_large_text(self, pools: list[QHBoxLayout]) -> QVBoxLayout:
        """A hit and its first aid come first, and fit without scrolling. The rest follows."""
        self.places.setMaximumWidth(px(400))
        aid = self.first_aid
        arm, leg, unknown, dying = map(compact, (*self.vague, self.dying))
        hits = flow(row(arm, leg, spacing=3), row(unknown, dying, spacing=3), fill=True, spacing=3)
        hits.setStretch(0, 1)
        hits.setStretch(1, 1)
        beside = column(hits, None, aid.medic, row(aid.takes, aid.push), aid.treat, spacing=4)
        top = column(row(self.name, self.why), self.outlook, spacing=0)
        rulings = flow(self.rest, self.stop, self.spare, self.dead, fill=True, spacing=3)
        rest = aid, self.places, flow(pools[0], None, pools[1], fill=True), rulings, self.acts
        choosers = [row(self.when), row(self.grade)]
        for line, caption in zip(choosers, ("When", "Grade"), strict=True):
            if px(100) < 160:  # Any larger, and the figures need the whole line.
                line.insertWidget(0, words := label(caption, tone="muted"))
                words.setFixedWidth(px(42))
        return column(top, *choosers, row(self.body, beside, spacing=8), *rest, spacing=4)

    def _side_by_side(self, pools: list[QHBoxLayout]) -> QVBoxLayout:
        grid = QGridLayout()
        grid.setSpacing(4)
        lines = {
            "When": row(self.when),
            "Grade": row(self.grade),
            "Or hit": row(*map(compact, (*self.vague, self.dying)), spacing=3),
            "": row(pools[0], None, pools[1]),
            " ": row(self.rest, self.stop, None, self.spare, self.dead, spacing=3),
        }
        for line, (caption, layout) in enumerate(lines.items()):
            if caption.strip():
                grid.addWidget(label(caption, tone="muted"), line, 0)
            grid.addLayout(layout, line, int(bool(caption.strip())), 1, 1 if caption.strip() else 2)
        top = column(row(self.name, self.why, self.places), self.outlook, spacing=0)
        whole = column(top, row(self.body, grid, spacing=8), self.first_aid, self.acts, spacing=4)
        whole.setStretch(2, 1)
        return whole

    def refresh(self, changed: bool) -> None:
        character, present = self._controller.character, self._controller.present
        if not character:
            return
        who = present.condition(character.id)
        if another := character.id != self._shown:
            self._save_place()
            self._shown = character.id
            self.grade.reset()
            self.when.reset()
        about = [outlook(present, who.id), *doings(present, who), *(["provisional"] if character.provisional else [])]
        self.outlook.say("; ".join(about), STATUS_TONES[who.status])
        if changed or another:
            self.name.say(f"{character.number}  {character.name}")
            if not self.place.isModified():
                self.places.offer(as_is(dict.fromkeys(["", *places_in_use(present), *USUAL_PLACES])))
                self.place.setText(character.place)
                self.place.setCursorPosition(0)
            self.body.show_wounds(damage_by_location(who), who.disabled)
            self.pools["fatigue"].setText(f"{who.fatigue}/{who.sheet.max_fatigue}")
            self.pools["drive"].setText(f"{who.drive}/{who.sheet.max_drive}")
            self.stop.setEnabled(bool(who.task) or who.resting_since is not None)
            self.spare.setEnabled(who.status in ("dying", "death-due", "dead"))
            self.dead.setEnabled(not who.dead)
            set_tone(self.spare, "primary" if who.status == "death-due" else "")
            set_tone(self.dead, "danger" if who.status == "death-due" else "")
            self.acts.refresh(who)
        self.first_aid.refresh(who, changed or another)

    def _run(self, verb: str, words: str = "", *, dated: bool = False) -> bool:
        if not (character := self._controller.character):
            return False
        self._save_place()
        line = f"{verb} {character.number} {words}".rstrip() + (self.when.words if dated else "")
        reply = self._controller.run(line)
        if dated and (reply.state == "done" or reply.offers):  # An offer carries the time with it.
            self.when.reset()
        return reply.state == "done"

    def _hit(self, location: Location) -> None:
        code = Blow(self.grade.value, location).code
        if self.first_aid.correct.isChecked():
            self.first_aid.correct.setChecked(False)
            self._run("amend", f"{self.first_aid.wound_words} {self.grade.value} {location}")
        else:
            self._run("hit", code, dated=True)

    def _save_place(self, chosen: bool = False) -> None:
        character = self._controller.present.campaign.characters.get(self._shown)
        changed = chosen or self.place.isModified()
        self.place.setModified(False)
        if changed and character and self.place.text() != character.place:
            text, bar = self.place.text(), self.window().findChild(CommandBar)
            if bar and any(map(str.isdigit, text)) and self._controller.preview(text).state == "preview":
                self.place.setText(character.place)  # It is a call, typed in the wrong box.
                bar.catch(text, self.places.accessibleName())
            else:
                self._controller.run(f"place {character.number} {quote(text)}")
