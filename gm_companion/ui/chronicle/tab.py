"""The Chronicle: what happened and when, and why anyone is as they are."""

from PySide6.QtWidgets import QStackedLayout

from gm_companion.campaign.records import Anyone, entered
from gm_companion.commands.names import matching
from gm_companion.rules.text import unmarked
from gm_companion.ui.chronicle.entries import Entries
from gm_companion.ui.chronicle.story import Story
from gm_companion.ui.desk import Desk, Reply
from gm_companion.ui.inputs import Pick, SubTabs, text_box
from gm_companion.ui.keyboard import to_the_bar
from gm_companion.ui.page import Page
from gm_companion.ui.theme import cramped
from gm_companion.ui.widgets import MARGIN, button, column, wrapping
from gm_companion.views.chronicle import subject_of

EVERYONE = ("Everyone", "")
CHOSEN = "\t"  # It begins a value from the list, and nothing typed can.
NO_MATCH = " "  # No character has this id.


class ChronicleTab(Page):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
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
        self.undo, self.redo = button("Undo", lambda: desk.run("undo")), button("Redo", lambda: desk.run("redo"))
        self.entries, self.story = Entries(desk), Story(desk)
        self.story.entry_wanted.connect(self._show_entry)
        self.table, self.mending = self.entries.table, self.entries.mending
        self._pages = QStackedLayout()
        tools = wrapping(self.views, self.who, self.search, self.undo, self.redo)
        self.setLayout(column(tools, self._pages, margin=MARGIN))
        self._pages.addWidget(self.entries)
        self._pages.addWidget(self.story)
        desk.replied.connect(self._replied)

    def _replied(self, reply: Reply) -> None:
        """A remark changes no record, so nothing else would say that there is a new line."""
        if reply.outcome and reply.outcome.kind and not reply.outcome.changes and self.isVisible():
            self.refresh(True)

    @property
    def person(self) -> Anyone | None:
        """Chosen from the list, or typed as a number or the start of a name."""
        campaign, text = self.desk.present.campaign, self.who.value
        if not text:
            return None
        if text.startswith(CHOSEN):
            return campaign.people.get(text[1:])
        found = [each for each in campaign.everyone if str(each.number) == text] or matching(text, campaign.everyone)
        return found[0] if len(found) == 1 else None

    def refresh(self, changed: bool) -> None:
        if self._setting:
            return
        history = self.desk.session.history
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
        person = next((each for each in self.desk.present.campaign.everyone if str(each.number) == number), None)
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
        line, campaign = self.entries.line, self.desk.present.campaign
        person = self.person or (subject_of(campaign, line) if line else None) or self.desk.person
        if self.views.value == "why" and person and not person.removed:
            self.desk.run(f"why {person.number}")
        self.refresh(True)

    def _offer_everyone(self) -> None:
        self.who.offer([EVERYONE, *_choices(self.desk.present.campaign.everyone)])

    def _show_entry(self, entry: str) -> None:
        if line := self.desk.session.history.entry(entered(entry)[0]):
            theirs = subject_of(self.desk.present.campaign, line)
            self._filter(self.person if theirs and theirs is self.person else None, "")
            self._open("entries")
            self.entries.select(line)


def _choices(people: list[Anyone]) -> list[tuple[str, str]]:
    return [(f"{each.number} {each.name}", f"{CHOSEN}{each.id}") for each in people]
