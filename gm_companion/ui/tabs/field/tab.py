"""The Field tab: who is about to be lost, over what should happen next, beside whoever the last call was about."""

from functools import partial

from PySide6.QtCore import QModelIndex, QRect, Qt
from PySide6.QtWidgets import QPushButton, QWidget

from gm_companion.campaign.queries.scenes import open_scenes
from gm_companion.campaign.records import HIGHEST_NUMBER, Character
from gm_companion.campaign.tables.scenes import Scene
from gm_companion.features.cast.arguments import Newcomer
from gm_companion.features.cast.commands import add
from gm_companion.features.chronicle.commands import why
from gm_companion.features.field.casualties import filtered
from gm_companion.features.field.listing import SMALL_CAST, Heading, Listing, Row
from gm_companion.language.request import Request
from gm_companion.ui.controller import Controller, Reply
from gm_companion.ui.dialogs.prompt import Prompt
from gm_companion.ui.dialogs.scenes import ask_new_scene
from gm_companion.ui.tabs.field.casualty_list import CasualtyList
from gm_companion.ui.tabs.field.choosers import WhenChooser
from gm_companion.ui.tabs.field.patient import PatientPanel
from gm_companion.ui.tabs.field.person_menu import open_person_menu
from gm_companion.ui.tabs.field.plan.panel import PlanPanel
from gm_companion.ui.tabs.field.scene_buttons import SceneButtons
from gm_companion.ui.tabs.field.scene_menus import halt_or_go, open_scene_menu
from gm_companion.ui.tabs.field.sender import Sender
from gm_companion.ui.tabs.field.timers import TimersPanel
from gm_companion.ui.tabs.page import Page
from gm_companion.ui.theme.style import cramped, px
from gm_companion.ui.widgets.basics import MARGIN, button, column, label, row, scrolling
from gm_companion.ui.widgets.inputs import as_is, text_box
from gm_companion.ui.widgets.popups import Menu, RefusalNote, on_screen

PANEL_WIDTH = 400
PANEL_GROWS = 90  # Only so much of its width grows with the text.
CHART_WIDTH = 488
LARGE_CHART_WIDTH = 380
MOST_FREE_NUMBERS = 100
NO_CAST = (
    "Nobody is here yet.\nAdd characters on the Cast tab, or just type a call such as 17 3b:\n"
    "an unknown number can be added on the spot."
)
NO_MATCH = "Nobody matches."
ALL_WELL = "Nobody needs attention."


class FieldTab(Page):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._listing = Listing()
        self._anyone_dying = False
        self._several: list[str] = []  # Those who are chosen, while there is more than one.
        self._plan: PlanPanel | None = None
        self._timers: TimersPanel | None = None
        self.scene_buttons: SceneButtons | None = None
        self.refusal = RefusalNote(self)
        self._sender = Sender(controller, self, WhenChooser(), self.refusal, QRect())
        self.search = text_box("Find by name, number or place", self._select_first)
        self.search.setClearButtonEnabled(True)
        self.search.textChanged.connect(self._list_afresh)
        self.everyone = self._toggle("Everyone", "List those who need nothing too")
        self.everyone.clicked.connect(self._list_afresh)
        self.timing = self._toggle("Timers", "Start and change your own timers")
        self.timing.clicked.connect(self._show_side)
        self.stock = button("Add ▾", self._open_adding, tip="Someone of whom you know only the number, or a scene")
        self.table = CasualtyList(controller)
        self.table.picked.connect(self._picked)
        self.table.opened.connect(self.show_patient)
        self.table.doubleClicked.connect(self._tell_story)
        self.table.pushed.connect(self._halt_or_go)
        self.table.menu_wanted.connect(self._open_menu)
        self.table.verticalScrollBar().rangeChanged.connect(self._show_scene_buttons)
        self.patient = PatientPanel(self._sender)
        self._lay_out()
        controller.selected.connect(self._selected)
        controller.replied.connect(self._replied)

    def _toggle(self, text: str, tip: str) -> QPushButton:
        widget = button(text, self.refusal.hide, tip=tip)
        widget.setCheckable(True)
        return widget

    def _lay_out(self) -> None:
        if cramped():
            self.search.setPlaceholderText("Find")
            self.everyone.setText("All")
        self._casualties = QWidget()
        tools = row(self.search, self.everyone, self.stock, self.timing, spacing=4)
        self._list_parts = column(tools, self.table, spacing=4)
        self._casualties.setLayout(self._list_parts)
        # The next step comes and goes at the foot of the list, where that moves nothing that is about to be clicked.
        self._left = column(self._casualties, spacing=4)
        self._left.setStretch(0, 1)
        self._patient_area = scrolling(self.patient)
        self._timers_area: QWidget | None = None
        self._nobody = label("Choose someone, or type a call.", tone="muted", wrap=True)
        self._nobody.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._side_parts = column(self._patient_area, self._nobody)
        self._side = QWidget()
        self._side.setLayout(self._side_parts)
        self._fit_side()
        self.setLayout(row(self._left, self._side, margin=MARGIN, spacing=10))

    def refresh(self, changed: bool) -> None:
        if changed:
            self._show_casualties()
            self._show_side()
        else:
            self.table.repaint_changes()
            self.patient.count_down()
        if self.timing.isChecked():
            self.timers.refresh(changed)
        if self._plan or (changed and self._anyone_dying):
            self.plan.refresh(changed, self._anyone_dying)

    def answer(self, query: str) -> None:
        kind, _, key = query.partition(":")
        if kind == "patient":
            self.controller.select(key)
            self.show_patient()
        elif kind == "timer":
            self._turn_to("timers")
            self.timers.table.pick(key)
        else:
            self._turn_to(query)

    def _turn_to(self, query: str) -> None:
        self.timing.setChecked(query == "timers")
        if query == "next step":
            self.plan.next_step.start_next()
        elif query == "plan or casualties":
            self.plan.show_whole(not self.plan.open)
        elif query == "plan" or self._plan:
            self.plan.show_whole(query == "plan")
        self._show_side()

    def find_text(self) -> None:
        self.answer("")
        self.search.setFocus()
        self.search.selectAll()

    # The list.

    def _show_casualties(self) -> None:
        present = self.controller.present
        cast = present.campaign.cast
        chosen = [who.id for who in self._chosen()]
        listed = self._listing.rows(present, everyone=self.everyone.isChecked(), find=self.search.text(), also=chosen)
        self._anyone_dying = listed.anyone_dying
        self.everyone.setVisible(len(cast) > SMALL_CAST)
        self.table.empty = self._why_empty()
        self.table.show_listed(listed)
        self.controller.select_at_first([key for key in listed.rows if isinstance(key, str)])
        self._mark_chosen()
        self._show_scene_buttons()

    def _show_scene_buttons(self) -> None:
        """Only while the list scrolls, since otherwise each scene's heading is in view. They are built when needed."""
        is_wanted = self.table.verticalScrollBar().maximum() > 0 and bool(open_scenes(self.controller.present))
        if is_wanted and not self.scene_buttons:
            self.scene_buttons = SceneButtons(self._sender)
            self._list_parts.addWidget(self.scene_buttons)
            self.rebuilt.emit()
        if self.scene_buttons:
            self.scene_buttons.setVisible(is_wanted)
            self.scene_buttons.refresh()

    def _mark_chosen(self) -> None:
        chosen = [who.id for who in self._chosen()]
        if not self._several and self.table.chosen != chosen:
            self.table.pick(next(iter(chosen), None))

    def _why_empty(self) -> str:
        if not self.controller.present.campaign.cast:
            return NO_CAST
        if self.search.text():
            return NO_MATCH
        return ALL_WELL

    def _list_afresh(self) -> None:
        self.table.settle()
        self.table.scrollToTop()
        self._show_casualties()

    def _chosen(self) -> list[Character]:
        characters = self.controller.present.campaign.characters
        several = [characters[who] for who in self._several if who in characters and not characters[who].removed]
        if several:
            return several
        if character := self.controller.character:
            return [character]
        return []

    def _picked(self) -> None:
        chosen = self.table.chosen
        if not chosen:
            return
        self._several = chosen if len(chosen) > 1 else []
        selected = self.controller.character
        if not selected or selected.id not in chosen:
            self.controller.select(chosen[0])
        self.show_patient()

    def _selected(self) -> None:
        character = self.controller.character
        if not character or character.id not in self._several:
            self._several = []
        if self.timing.isChecked():
            self.show_patient()
            self._show_casualties()
        elif self.isVisible() and self.patient.people != self._chosen():  # A call has shown them already.
            self._show_casualties()
            self._show_side()

    def _replied(self, reply: Reply) -> None:
        """A call about someone brings them up, whatever was showing."""
        self.refusal.hide()
        concerns = reply.outcome.concerns if reply.outcome else ()
        if not concerns or not self.isVisible():
            return
        if self._several and set(concerns) != set(self._several):
            self._several = []
            self.refresh(True)
        if self.timing.isChecked():
            self.show_patient()

    def _select_first(self) -> None:
        """Someone with just that number, or else the first match. The search has then done its job."""
        text = self.search.text().strip()
        found = filtered(self.controller.present.campaign.cast, text)
        if not text or not found:
            return
        numbered = [who for who in found if str(who.number) == text]
        self._several = []
        self.controller.select((numbered or found)[0].id)
        self.search.clear()
        self.show_patient()

    def _tell_story(self, index: QModelIndex) -> None:
        key = self.table.rows.keys[index.row()]
        if isinstance(key, str):
            self.controller.submit(why.request(self.controller.present.campaign.characters[key]))

    def _halt_or_go(self, heading: Heading, _: int, place: QRect) -> None:
        if scene := self._scene_of(heading):
            halt_or_go(self._sender.beside(place), scene)

    def _scene_of(self, heading: Heading) -> Scene | None:
        return self.controller.present.campaign.scenes.get(heading.scene or "")

    def _open_menu(self, key: Row, place: QRect) -> None:
        sender = self._sender.beside(place)
        if isinstance(key, Heading):
            open_scene_menu(sender, self._scene_of(key), self._chosen())
            return
        if key not in self.table.chosen:
            self.table.pick(key)
            self._picked()
        open_person_menu(sender, self._chosen())

    def _open_adding(self) -> None:
        menu = Menu(self)
        menu.add("An unknown casualty, by number…", self._ask_number)
        menu.add("A scene…", partial(ask_new_scene, self, self.controller))
        menu.open_under(on_screen(self.stock))

    def _ask_number(self) -> None:
        """The next number is offered first, and then any others that nobody has."""
        taken = {who.number for who in self.controller.present.campaign.everyone}
        following = max(taken, default=0) + 1
        free = [
            number for number in range(1, min(following + MOST_FREE_NUMBERS, HIGHEST_NUMBER)) if number not in taken
        ]
        numbers = dict.fromkeys([following, *free[:MOST_FREE_NUMBERS]])
        Prompt(self, self.controller, "Add an unknown casualty", {"Number": as_is(map(str, numbers))}, _stock_human)

    # The side, which holds the patient, the timers or the plan's chart.

    @property
    def timers(self) -> TimersPanel:
        """Built when they are first asked for."""
        if not self._timers:
            self._timers = TimersPanel(self._sender)
            self._timers_area = scrolling(self._timers)
            self._timers_area.hide()
            self._side_parts.addWidget(self._timers_area)
            self.rebuilt.emit()
        return self._timers

    @property
    def plan(self) -> PlanPanel:
        """Built when somebody is first dying, or the plan is asked for."""
        if not self._plan:
            self._plan = PlanPanel(self, self._left, self._side)
            self._plan.turned.connect(self._turned)
            self.rebuilt.emit()
        return self._plan

    @property
    def _plan_is_open(self) -> bool:
        return self._plan is not None and self._plan.open

    def _turned(self) -> None:
        self._casualties.setVisible(not self.plan.open)
        self._fit_side()
        self.refresh(True)

    def _fit_side(self) -> None:
        if not self._plan_is_open:
            self._side.setFixedWidth(PANEL_WIDTH + px(PANEL_GROWS) - PANEL_GROWS)
        elif cramped():  # The chart gives way to large text in the steps.
            self._side.setFixedWidth(LARGE_CHART_WIDTH)
        else:
            self._side.setFixedWidth(px(CHART_WIDTH))

    def show_patient(self) -> None:
        self.timing.setChecked(False)
        self._show_side()

    def _show_side(self) -> None:
        people = self._chosen()
        self.patient.show_people(people)
        shows_timers = self.timing.isChecked() and not self._plan_is_open
        shows_people = not self.timing.isChecked() and not self._plan_is_open
        if shows_timers:
            self.timers.refresh(True)
        if self._timers_area:
            self._timers_area.setVisible(shows_timers)
        self._patient_area.setVisible(shows_people and bool(people))
        self._nobody.setVisible(shows_people and not people)


def _stock_human(number: str) -> Request:
    return add.request(Newcomer(f"No. {number}"), values={"number": number, "provisional": True})
