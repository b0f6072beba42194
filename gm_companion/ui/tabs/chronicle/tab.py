"""The Chronicle: what happened and when, and why anyone is as they are."""

from PySide6.QtWidgets import QStackedLayout

from gm_companion.campaign.records import Anyone, entered
from gm_companion.features.chronicle.commands import redo, why
from gm_companion.features.chronicle.filters import Filter
from gm_companion.features.chronicle.rows import first_concerned
from gm_companion.language.kinds.names import matching
from gm_companion.rules.text import unmarked
from gm_companion.ui.controller import Controller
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
        letters = 8 if cramped() else 14
        self.who = Pick("Character", [EVERYONE], typed=True, width=letters)
        self.who.wanted.connect(self._offer_everyone)
        self.who.editTextChanged.connect(lambda: self.refresh(True))
        if edit := self.who.lineEdit():
            edit.returnPressed.connect(lambda: to_the_bar(self))
        self.search = text_box("Find in the Chronicle")
        self.search.setClearButtonEnabled(True)
        self.search.textChanged.connect(lambda: self._open("entries"))
        self.redo = button("Redo", lambda: controller.submit(redo.request()))
        self.entries = Entries(controller)
        self.story = Story(controller)
        self.story.entry_wanted.connect(self._show_entry)
        self.table = self.entries.table
        self.mending = self.entries.mending
        self._pages = QStackedLayout()
        tools = flow(self.views, self.who, self.search, self.redo, fill=True)
        self.setLayout(column(tools, self._pages, margin=MARGIN))
        self._pages.addWidget(self.entries)
        self._pages.addWidget(self.story)

    @property
    def person(self) -> Anyone | None:
        """Chosen from the list, or typed as a number or the start of a name."""
        campaign = self.controller.present.campaign
        text = self.who.value
        if not text:
            return None
        if text.startswith(CHOSEN):
            return campaign.people.get(text[1:])
        if numbered := self._numbered(text):
            return numbered
        found = matching(text, campaign.everyone)
        return found[0] if len(found) == 1 else None

    def _numbered(self, number: str) -> Anyone | None:
        return next((each for each in self.controller.present.campaign.everyone if str(each.number) == number), None)

    def _whose_lines(self) -> str | None:
        if person := self.person:
            return person.id
        return NO_MATCH if self.who.value else None

    def refresh(self, changed: bool) -> None:
        if self._setting:
            return
        history = self.controller.session.history
        if self.views.value == "why":
            self._pages.setCurrentWidget(self.story)
            self.story.refresh(self.person)
        elif changed:
            self._pages.setCurrentWidget(self.entries)
            self.entries.refresh(Filter(self._whose_lines(), unmarked(self.search.text())))
        if changed:
            self.redo.setVisible(bool(history.redoable))

    def find_text(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def answer(self, query: str) -> None:
        """`why 17`, `why 17 all`, or `history 17 TEXT` with either part empty, or `entry e41`."""
        if query.startswith("entry "):
            self._show_entry(query.removeprefix("entry "))
            return
        view, _, rest = query.partition(" ")
        number, _, rest = rest.partition(" ")
        if view == "why":
            self.story.begin(everything=rest == "all")
            self._filter(self._numbered(number), "")
            self._open("why")
        else:
            self._filter(self._numbered(number), rest)
            self._open("entries")

    def _filter(self, person: Anyone | None, text: str) -> None:
        self._setting = True
        choices = [EVERYONE]
        if person:
            choices.append(_choice(person))
        self.who.offer(choices)
        _, value = choices[-1]
        self.who.choose(value)
        self.search.setText(text)
        self._setting = False

    def _open(self, view: str) -> None:
        self.views.choose(view)
        self.refresh(True)

    def _view_chosen(self) -> None:
        """With nobody chosen, Why? is about the selected line's character, or else the selected character."""
        line = self.entries.line
        of_the_line = first_concerned(self.controller.present.campaign, line) if line else None
        person = self.person or of_the_line or self.controller.person
        if self.views.value == "why" and person and not person.removed:
            self.controller.submit(why.request(person))
        self.refresh(True)

    def _offer_everyone(self) -> None:
        self.who.offer([EVERYONE, *map(_choice, self.controller.present.campaign.everyone)])

    def _show_entry(self, entry: str) -> None:
        if line := self.controller.session.history.entry(entered(entry)[0]):
            theirs = first_concerned(self.controller.present.campaign, line)
            still_wanted = theirs if theirs is self.person else None
            self._filter(still_wanted, "")
            self._open("entries")
            self.entries.select(line)


def _choice(person: Anyone) -> tuple[str, str]:
    return f"{person.number} {person.name}", f"{CHOSEN}{person.id}"
