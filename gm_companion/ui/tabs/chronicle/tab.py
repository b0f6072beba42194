"""The Chronicle: what happened and when, and why anyone is as they are."""

from PySide6.QtWidgets import QStackedLayout

from gm_companion.campaign.records import Anyone, entered
from gm_companion.features.chronicle.rows import subject_of
from gm_companion.language.names import matching
from gm_companion.rules.text import unmarked
from gm_companion.ui.controller import Controller, Reply
from gm_companion.ui.tabs.chronicle.entries import Entries
from gm_companion.ui.tabs.chronicle.story import Story
from gm_companion.ui.tabs.page import Page
from gm_companion.ui.theme.style import cramped
from gm_companion.ui.widgets.basics import MARGIN, button, column
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import Pick, SubTabs, text_box
from gm_companion.ui.widgets.keyboard import to_the_bar

EVERYONE = ("Everyone", "")
CHOSEN = "\t"  # It begins a value from the list, and nothing typed can.
NO_MATCH = " "  # No character has this id.


class ChronicleTab(Page):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._setting = False  # The filters are half set.
        views = [("Entries", "entries", "Every change, latest first"), ("Why?", "why", "The story of someone's state")]
        self.views = SubTabs(views)
        self.views.changed.connect(self._view_chosen)
        self.who = Pick("Character", [EVERYONE], typed=True, width=8 if cramped() else 14)
        self.who.wanted.connect(self._offer_everyone)
        self.who.editTextChanged.connect(lambda: self.refresh(True))
        if edit := self.who.lineEdit():
            edit.returnPressed.connect(lambda: to_the_bar(self))
        self.search = text_box("Find in the Chronicle")
        self.search.setClearButtonEnabled(True)
        self.search.textChanged.connect(lambda: self._open("entries"))
        self.undo, self.redo = (
            button("Undo", lambda: controller.run("undo")),
            button("Redo", lambda: controller.run("redo")),
        )
        self.entries, self.story = Entries(controller), Story(controller)
        self.story.entry_wanted.connect(self._show_entry)
        self.table, self.mending = self.entries.table, self.entries.mending
        self._pages = QStackedLayout()
        tools = flow(self.views, self.who, self.search, self.undo, self.redo, fill=True)
        self.setLayout(column(tools, self._pages, margin=MARGIN))
        self._pages.addWidget(self.entries)
        self._pages.addWidget(self.story)
        controller.replied.connect(self._replied)

    def _replied(self, reply: Reply) -> None:
        """A remark changes no record, so nothing else would say that there is a new line."""
        if reply.outcome and reply.outcome.kind and not reply.outcome.changes and self.isVisible():
            self.refresh(True)

    @property
    def person(self) -> Anyone | None:
        """Chosen from the list, or typed as a number or the start of a name."""
        campaign, text = self.controller.present.campaign, self.who.value
        if not text:
            return None
        if text.startswith(CHOSEN):
            return campaign.people.get(text[1:])
        found = [each for each in campaign.everyone if str(each.number) == text] or matching(text, campaign.everyone)
        return found[0] if len(found) == 1 else None

    def refresh(self, changed: bool) -> None:
        if self._setting:
            return
        history = self.controller.session.history
        if self.views.value == "why":
            self._pages.setCurrentWidget(self.story)
            self.story.refresh(self.person)
        elif changed:
            self._pages.setCurrentWidget(self.entries)
            who = person.id if (person := self.person) else NO_MATCH if self.who.value else None
            self.entries.refresh(who, unmarked(self.search.text()))
        if changed:
            self.undo.setEnabled(bool(history.undoable))
            self.redo.setEnabled(bool(history.redoable))

    def find_text(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def answer(self, query: str) -> None:
        """`why 17`, `why 17 all`, or `history 17 TEXT` with either part empty, or `entry e41`."""
        if query.startswith("entry "):
            self._show_entry(query.removeprefix("entry "))
            return
        view, number, rest = [*query.split(" ", 2), "", ""][:3]
        person = next((each for each in self.controller.present.campaign.everyone if str(each.number) == number), None)
        if view == "why":
            self.story.begin(rest == "all")
        self._filter(person, "" if view == "why" else rest)
        self._open("why" if view == "why" else "entries")

    def _filter(self, person: Anyone | None, text: str) -> None:
        self._setting = True
        self.who.offer([EVERYONE, *_choices([person] if person else [])])
        self.who.choose(f"{CHOSEN}{person.id}" if person else "")
        self.search.setText(text)
        self._setting = False

    def _open(self, view: str) -> None:
        self.views.choose(view)
        self.refresh(True)

    def _view_chosen(self) -> None:
        """With nobody chosen, Why? is about the selected line's character, or else the selected character."""
        line, campaign = self.entries.line, self.controller.present.campaign
        person = self.person or (subject_of(campaign, line) if line else None) or self.controller.person
        if self.views.value == "why" and person and not person.removed:
            self.controller.run(f"why {person.number}")
        self.refresh(True)

    def _offer_everyone(self) -> None:
        self.who.offer([EVERYONE, *_choices(self.controller.present.campaign.everyone)])

    def _show_entry(self, entry: str) -> None:
        if line := self.controller.session.history.entry(entered(entry)[0]):
            theirs = subject_of(self.controller.present.campaign, line)
            self._filter(self.person if theirs and theirs is self.person else None, "")
            self._open("entries")
            self.entries.select(line)


def _choices(people: list[Anyone]) -> list[tuple[str, str]]:
    return [(f"{each.number} {each.name}", f"{CHOSEN}{each.id}") for each in people]
