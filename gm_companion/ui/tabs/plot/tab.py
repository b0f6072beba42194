"""The Plot tab: the running order as a list or a chart, beside the chosen cue."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QRect
from PySide6.QtWidgets import QStackedWidget

from gm_companion.campaign.queries.cues import cues_of
from gm_companion.campaign.tables.cues import Cue
from gm_companion.features.cues.commands import add_cue, remove_cue
from gm_companion.features.cues.importing.commands import export_cues
from gm_companion.features.cues.running_order import Slot, running_order
from gm_companion.rules.text import counted
from gm_companion.ui.controller import Controller, Reply
from gm_companion.ui.dialogs.file_chooser import ask_open, ask_save
from gm_companion.ui.dialogs.printing import PrintDialog
from gm_companion.ui.tabs.page import Page
from gm_companion.ui.tabs.plot.actions import CueMenus
from gm_companion.ui.tabs.plot.chart import TimeChart
from gm_companion.ui.tabs.plot.cue_list import CueList
from gm_companion.ui.tabs.plot.form import CueForm
from gm_companion.ui.tabs.plot.importing import ImportCues
from gm_companion.ui.tabs.plot.panel import CuePanel
from gm_companion.ui.widgets.basics import MARGIN, button, column, label, row, scrolling, set_tone
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import SubTabs
from gm_companion.ui.widgets.popups import Menu, RefusalNote, on_screen
from gm_companion.world.article import Reference
from gm_companion.world.entry import CAST

_NO_CUES = "No cues yet.\nA cue is something that is to happen in the plot. Add one, or import a spreadsheet."
_HIDDEN = "Cues are never public.\nUntick Hide secrets, on the World tab, to see them."
_MINUTE = 60_000


class PlotTab(Page):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._slots: list[Slot] = []
        self._minute = 0
        self.new = button("New cue…", lambda: CueForm(self.window(), controller), tone="primary")
        self.files = button("Import, print ▾", self._open_files)
        self.view = SubTabs([("List", 0, ""), ("Time chart", 1, "")])
        self.notice = label(tone="muted", wrap=True)
        self.list = CueList(controller)
        self.chart = TimeChart(controller)
        self.panel = CuePanel(controller, self._told)
        self._lay_out()
        self.refusal = RefusalNote(self)
        self._connect()

    def _lay_out(self) -> None:
        self._views = QStackedWidget()
        self._views.addWidget(self.list)
        self._views.addWidget(scrolling(self.chart))
        top = flow(self.view, None, self.new, self.files)
        order = column(top, self._views, self.notice, spacing=4)
        order.setStretch(1, 1)
        whole = row(order, self.panel, margin=MARGIN, spacing=12)
        whole.setStretch(0, 2)
        whole.setStretch(1, 1)
        self.setLayout(whole)

    def _connect(self) -> None:
        self.view.changed.connect(self._show_chosen)
        self.list.picked.connect(self._picked)
        self.list.removal_wanted.connect(lambda: self.controller.submit(remove_cue.request(self._chosen())))
        self.chart.picked.connect(self._choose)
        for view in (self.list, self.chart):
            view.edit_wanted.connect(self._edit)
            view.menu_wanted.connect(self._open_menu)
        self.panel.followed.connect(self._follow)
        self.panel.rebuilt.connect(self.rebuilt)
        self.controller.replied.connect(self._hear)

    def refresh(self, changed: bool) -> None:
        present = self.controller.present
        minute = present.moment.utc // _MINUTE
        if not changed and minute == self._minute:
            self.list.repaint_changes()
            self.panel.tick()
            return
        was_empty = not self._slots
        self._minute = minute
        self._slots = [] if present.secrets_hidden else running_order(present)
        self.list.empty = _HIDDEN if present.secrets_hidden else _NO_CUES
        self.new.setEnabled(not present.secrets_hidden)
        self.files.setEnabled(not present.secrets_hidden)
        self.list.show_slots(self._slots)
        if was_empty:
            self.list.choose(next((slot.cue.id for slot in self._slots if not slot.firing), None))
        self._show_notice()
        self._show_chosen()

    def answer(self, query: str) -> None:
        """A cue's id, or nothing for the whole running order."""
        self.refresh(True)
        if query:
            self._choose(query)

    def take_offer(self) -> None:
        """Fire the chosen cue if it is due, and run the command that is shown with it."""
        chosen = [slot for slot in self._slots if slot.cue.id in self.list.chosen]
        if len(chosen) != 1 or chosen[0].state(self.controller.present) != "due":
            return
        if self.panel.run.isVisible():
            self.panel.run.click()
        else:
            self.panel.fire.click()

    def _show_notice(self) -> None:
        waiting = sum(1 for slot in self._slots if slot.cue.watch and not slot.due and not slot.firing)
        self.notice.setText(f"{counted(waiting, 'cue')} won't ring until you start the event, on the Events tab.")
        self.notice.setVisible(bool(waiting))

    def _show_chosen(self) -> None:
        chosen = self.list.chosen
        self.panel.show_slots([slot for slot in self._slots if slot.cue.id in chosen])
        self.panel.setVisible(bool(self._slots))
        set_tone(self.new, "" if len(chosen) == 1 else "primary")
        self._views.setCurrentIndex(self.view.value if self._slots else 0)
        if self.view.value:
            self.chart.show_slots(self._slots, chosen)

    def _chosen(self) -> list[Cue]:
        return [cues_of(self.controller.present.campaign)[key] for key in self.list.chosen]

    def _choose(self, cue_id: str) -> None:
        self.list.choose(cue_id)
        self._picked()

    def _picked(self) -> None:
        self.refusal.hide()
        self._show_chosen()

    def _hear(self, reply: Reply) -> None:
        self.refusal.hide()
        outcome = reply.outcome
        if outcome and outcome.command == add_cue.name and self.isVisible():
            self._choose(outcome.changes[0].id)

    def _told(self, reply: Reply, place: QRect) -> None:
        if reply.state == "refused":
            self.refusal.say(reply.message, place)

    def _edit(self) -> None:
        if chosen := self._chosen():
            CueForm(self.window(), self.controller, chosen[0])

    def _open_menu(self, place: QRect) -> None:
        CueMenus(self, self.controller, self._chosen(), place, self._told).open_all()

    def _follow(self, link: Reference) -> None:
        if link.character:
            who = link.id.removeprefix(CAST)
            self.sent_to.emit("Cast", f"who:{who}")
            self.controller.select(who)
        elif link.missing:
            self.sent_to.emit("World", link.name)
        else:
            self.sent_to.emit("World", f"entry:{link.id}")

    def _open_files(self) -> None:
        menu = Menu(self)
        menu.add("Import a spreadsheet…", self._ask_import)
        menu.add("Export a spreadsheet…", self._ask_export)
        menu.add("Print for the crew…", partial(PrintDialog, self.window(), self.controller, "cues"))
        menu.open_under(on_screen(self.files))

    def _ask_import(self) -> None:
        preview = partial(ImportCues, self.window(), self.controller)
        kinds = "Spreadsheets (*.xlsx *.csv *.tsv *.txt)"
        ask_open(self.window(), self.controller, "Import a running order", kinds, preview)

    def _ask_export(self) -> None:
        def chosen(path: Path) -> None:
            self.controller.submit(export_cues.request(str(path)))

        name = f"{self.controller.present.campaign.title.name} running order.xlsx"
        kinds = "Excel workbook (*.xlsx);;CSV (*.csv)"
        ask_save(self.window(), self.controller, "Export the running order", name, kinds, chosen)
