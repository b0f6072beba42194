"""The selected character: record a hit, move a pool, give a ruling."""

from functools import partial

from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QLineEdit, QVBoxLayout, QWidget

from gm_companion.campaign.queries.outlook import doings, outlook
from gm_companion.campaign.records import Character
from gm_companion.features.chronicle.commands import why
from gm_companion.features.field.ability_commands import rest, restore, spend, stop
from gm_companion.features.field.casualties import STATUS_TONES, damage_by_location, places_in_use
from gm_companion.features.field.wound_commands import amend, dead, dying, hit, place, spare
from gm_companion.language.blows import Amendment, Reported
from gm_companion.language.request import Request
from gm_companion.rules.lace.condition import Condition
from gm_companion.rules.lace.wounds import Blow, Location
from gm_companion.ui.controller import Controller
from gm_companion.ui.tabs.field.actions import Actions
from gm_companion.ui.tabs.field.body import BodyDiagram
from gm_companion.ui.tabs.field.choosers import GradeChooser, WhenChooser
from gm_companion.ui.tabs.field.details_offer import DetailsOffer
from gm_companion.ui.tabs.field.first_aid import FirstAid
from gm_companion.ui.tabs.field.sender import Sender
from gm_companion.ui.theme.style import cramped, digits, px
from gm_companion.ui.widgets.basics import Elided, button, column, compact, label, row, set_tone
from gm_companion.ui.widgets.excerpt import Excerpt
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import Pick, as_is
from gm_companion.ui.widgets.keyboard import to_the_bar

USUAL_PLACES = ("in camp", "in the woods", "on the road")
VAGUE_LOCATIONS: tuple[Location, ...] = ("arm", "leg", "unknown")
POOLS = ("fatigue", "drive")


class PatientPanel(QWidget):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self._shown = ""
        self.name = Elided(role="title")
        self.outlook = Excerpt(1)
        self.details = DetailsOffer(controller)
        self.places = Pick("Where they lie", typed=True)
        self.places.setFixedWidth(px(180))
        self.place = self.places.lineEdit() or QLineEdit()
        self.place.editingFinished.connect(self._save_place)
        self.place.returnPressed.connect(lambda: to_the_bar(self))
        self.places.activated.connect(lambda: self._save_place(chosen=True))
        self.body = BodyDiagram(self._hit)
        self.grade = GradeChooser()
        self.when = WhenChooser()
        self._sender = Sender(controller, self.when, self._save_place)
        self.first_aid = FirstAid(controller, self._sender)
        self.acts = Actions(controller, self._sender)
        tip = "A hit, where the call didn't say"
        self.vague = [button(where.title(), partial(self._hit, where), tip=tip) for where in VAGUE_LOCATIONS]
        self.dying = button("Dying", self._dying, tip="At 0 HP, with no details yet")
        self.pools = {pool: label() for pool in POOLS}
        self.spend = {pool: button("−", partial(self._spend, pool), tip=f"Spend 1 {pool.title()}") for pool in POOLS}
        self.restore = {pool: button("+", partial(self._restore, pool), tip=f"Give 1 {pool.title()}") for pool in POOLS}
        self.spare = button("Spare", self._spare, tip="Your ruling: they live, with at least 1 HP")
        self.dead = button("Dead", self._dead, tip="Your ruling")
        self.rest = button("Rest", self._rest, tip="Sit down, to get Fatigue back")
        self.stop = button("Stop", self._stop, tip="Break off work, first aid or rest")
        self.why = button("Why?", self._why, tip="Their story, with the rule behind each step")
        pools = [self._pool_row(pool) for pool in POOLS]
        self.setLayout(self._for_large_text(pools) if cramped() else self._side_by_side(pools))

    def _pool_row(self, pool: str) -> QHBoxLayout:
        self.pools[pool].setFont(digits(14))
        for verb, step in (("Spend", self.spend[pool]), ("Restore", self.restore[pool])):
            step.setFixedWidth(px(30))
            step.setAccessibleName(f"{verb} {pool}")
        return row(label(pool.title()), self.pools[pool], self.spend[pool], self.restore[pool], spacing=3)

    def _for_large_text(self, pools: list[QHBoxLayout]) -> QVBoxLayout:
        """A hit and its first aid come first, and fit without scrolling. The rest follows."""
        self.places.setMaximumWidth(px(400))
        aid = self.first_aid
        arm, leg, unknown = map(compact, self.vague)
        hits = flow(row(arm, leg, spacing=3), row(unknown, compact(self.dying), spacing=3), fill=True, spacing=3)
        hits.setStretch(0, 1)
        hits.setStretch(1, 1)
        beside = column(hits, None, aid.medic, row(aid.takes, aid.push), aid.treat, spacing=4)
        top = column(row(self.name, self.why), self.outlook, spacing=0)
        rulings = flow(self.rest, self.stop, self.spare, self.dead, fill=True, spacing=3)
        when = _captioned("When", self.when)
        grade = _captioned("Grade", self.grade)
        body = row(self.body, beside, spacing=8)
        both_pools = flow(pools[0], None, pools[1], fill=True)
        return column(top, when, grade, body, self.details, aid, self.places, both_pools, rulings, self.acts, spacing=4)

    def _side_by_side(self, pools: list[QHBoxLayout]) -> QVBoxLayout:
        grid = QGridLayout()
        grid.setSpacing(4)
        captioned = {
            "When": row(self.when),
            "Grade": row(self.grade),
            "Or hit": row(*map(compact, (*self.vague, self.dying)), spacing=3),
        }
        for line, (caption, layout) in enumerate(captioned.items()):
            grid.addWidget(label(caption, tone="muted"), line, 0)
            grid.addLayout(layout, line, 1)
        rulings = row(self.rest, self.stop, None, self.spare, self.dead, spacing=3)
        for line, layout in enumerate((row(pools[0], None, pools[1]), rulings), len(captioned)):
            grid.addLayout(layout, line, 0, 1, 2)
        top = column(row(self.name, self.why, self.places), self.outlook, spacing=0)
        whole = column(top, row(self.body, grid, spacing=8), self.details, self.first_aid, self.acts, spacing=4)
        whole.setStretchFactor(self.first_aid, 1)
        return whole

    def refresh(self, changed: bool) -> None:
        character = self._controller.character
        if not character:
            return
        who = self._controller.present.condition(character.id)
        if character.id != self._shown:
            changed = True
            self._save_place()
            self._shown = character.id
            self.grade.reset()
            self.when.reset()
        self._show_outlook(character, who)
        self.details.refresh(character)
        if changed:
            self.name.say(f"{character.number}  {character.name}")
            self._show_place(character)
            self._show_condition(who)
            self.acts.refresh(who)
        self.first_aid.refresh(who, changed)

    def _show_outlook(self, character: Character, who: Condition) -> None:
        present = self._controller.present
        about = [outlook(present, who.id), *doings(present, who)]
        if character.provisional:
            about.append("provisional")
        self.outlook.say("; ".join(about), STATUS_TONES[who.status])

    def _show_place(self, character: Character) -> None:
        if self.place.isModified():
            return
        places = ["", *places_in_use(self._controller.present), *USUAL_PLACES]
        self.places.offer(as_is(dict.fromkeys(places)))
        self.place.setText(character.place)
        self.place.setCursorPosition(0)

    def _show_condition(self, who: Condition) -> None:
        self.body.show_wounds(damage_by_location(who), who.disabled)
        self.pools["fatigue"].setText(f"{who.fatigue}/{who.sheet.max_fatigue}")
        self.pools["drive"].setText(f"{who.drive}/{who.sheet.max_drive}")
        self.stop.setEnabled(bool(who.task) or who.resting_since is not None)
        self.spare.setEnabled(who.status in ("dying", "death-due", "dead"))
        self.dead.setEnabled(not who.dead)
        needs_a_ruling = who.status == "death-due"
        set_tone(self.spare, "primary" if needs_a_ruling else "")
        set_tone(self.dead, "danger" if needs_a_ruling else "")

    def _hit(self, location: Location) -> None:
        if self.first_aid.correct.isChecked():
            self.first_aid.correct.setChecked(False)
            changes = [Amendment(self.grade.value, location)]
            number = self.first_aid.wound_number
            self._sender.send(lambda who: amend.request(who, number, changes))
        else:
            blow = Blow(self.grade.value, location)
            self._sender.send_dated(lambda who, at: hit.request([who], [Reported(blow, at, to_the_minute=True)]))

    def _dying(self) -> None:
        self._sender.send_dated(lambda who, at: dying.request([who], at))

    def _spend(self, pool: str) -> None:
        self._sender.send(lambda who: spend.request([who], pool))

    def _restore(self, pool: str) -> None:
        self._sender.send(lambda who: restore.request([who], pool))

    def _spare(self) -> None:
        self._sender.send(lambda who: spare.request([who]))

    def _dead(self) -> None:
        self._sender.send(lambda who: dead.request([who]))

    def _rest(self) -> None:
        self._sender.send_dated(lambda who, at: rest.request([who], at))

    def _stop(self) -> None:
        self._sender.send_dated(lambda who, at: stop.request([who], at))

    def _why(self) -> None:
        self._sender.send(why.request)

    def _save_place(self, chosen: bool = False) -> None:
        """`chosen`: from the list, rather than typed."""
        character = self._controller.present.campaign.characters.get(self._shown)
        text = self.place.text()
        is_edited = chosen or self.place.isModified()
        self.place.setModified(False)
        if not is_edited or not character or text == character.place:
            return
        if self._is_a_call(text):
            self.place.setText(character.place)
            self._controller.strayed.emit(text, self.places.accessibleName())
        else:
            self._controller.submit(place.request([character], text))

    def _is_a_call(self, text: str) -> bool:
        """One that was typed in the wrong box."""
        return any(map(str.isdigit, text)) and self._controller.preview(Request(text)).state == "preview"


def _captioned(caption: str, chooser: QWidget) -> QHBoxLayout:
    if px(100) >= 160:  # The figures need the whole line.
        return row(chooser)
    words = label(caption, tone="muted")
    words.setFixedWidth(px(42))
    return row(words, chooser)
