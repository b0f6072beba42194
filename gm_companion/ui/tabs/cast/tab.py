"""The Cast tab: who is in the campaign, their sheets, the builder, and the catalogue."""

from functools import cached_property, partial

from PySide6.QtCore import QRect
from PySide6.QtWidgets import QWidget

from gm_companion.features.cast.cast_list import CastList, filters_for
from gm_companion.games.registry import GAMES, plays_live
from gm_companion.ui.controller import Controller
from gm_companion.ui.dialogs.cast_files import ask_export, ask_import, ask_print
from gm_companion.ui.tabs.cast.adding import AddRow
from gm_companion.ui.tabs.cast.builder import Builder
from gm_companion.ui.tabs.cast.catalogue import CataloguePage
from gm_companion.ui.tabs.cast.crew.page import CrewPage
from gm_companion.ui.tabs.cast.lace import LaceSheet
from gm_companion.ui.tabs.cast.listing import CastRows, WholeTable
from gm_companion.ui.tabs.cast.menu import cast_menu
from gm_companion.ui.tabs.cast.pages import Pages
from gm_companion.ui.tabs.cast.sheets import Sheets
from gm_companion.ui.tabs.cast.templates import TemplatesPage
from gm_companion.ui.tabs.page import Page
from gm_companion.ui.theme.style import cramped, px
from gm_companion.ui.widgets.basics import MARGIN, button, column, row, set_tone
from gm_companion.ui.widgets.flow import flow
from gm_companion.ui.widgets.inputs import Pick, SubTabs, as_is, text_box
from gm_companion.ui.widgets.popups import Menu, on_screen

_VIEWS = (
    ("Sheets", "sheets", "One character at a time"),
    ("Table", "table", "Everyone, to sort and compare"),
    ("Builder", "builder", "Make a player's character by the game's steps"),
    ("Catalogue", "catalogue", "The skills, Abilities and spells that there are"),
    ("Templates", "templates", "NPCs kept for making more of"),
    ("Crew", "crew", "Waves of NPCs, and who plays whom"),
)
_FOR_LIVE_PLAY = ("builder", "catalogue", "crew")
_LISTED = ("#", "Name", "Race", "Game")


class CastTab(Page):
    """Each view but the first is built when it is first shown."""

    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self._listed = CastList()
        self._pages = Pages(self.rebuilt.emit)
        self.view = SubTabs(_VIEWS)
        self.view.changed.connect(lambda: self.refresh(True))
        self.search = text_box("Find on any sheet")
        self.narrow = Pick("Show", width=12)
        self.search.setMinimumWidth(px(110 if cramped() else 150))
        self.search.setClearButtonEnabled(True)
        self.narrow.offer(as_is(filters_for(controller.present.campaign)))
        for changed in (self.search.textChanged, self.narrow.currentIndexChanged):
            changed.connect(lambda: self.refresh(True))
        self.adding = AddRow(controller)
        self.table = CastRows(controller, "Cast", _LISTED)
        self.table.sort_wanted.connect(self._sort)
        self.table.menu_wanted.connect(self._open_menu)
        self.sheets = Sheets(controller)
        self.table.doubleClicked.connect(lambda: self.sheets.turn_to("sheet"))
        self.sheets.sent_to.connect(self.sent_to)
        self.sheets.rebuilt.connect(self.rebuilt)
        self.manage = button("Add someone…", self._add_or_stop, tone="primary")
        self.more = button("More ▾", self._open_more, tip="Copy, merge or remove; import, export and print")
        self._lay_out()
        controller.selected.connect(self._selected)

    def _lay_out(self) -> None:
        self._for_the_cast = [self.search, self.narrow, self.manage, self.more]
        self.adding.hide()
        beside = row(self.table, self.sheets, spacing=12)
        beside.setStretch(0, 28)
        beside.setStretch(1, 72)
        self._one_by_one = QWidget()
        whole = column(self.adding, beside)
        whole.setStretch(1, 1)
        self._one_by_one.setLayout(whole)
        layout = column(flow(self.view, *self._for_the_cast), self._pages, margin=MARGIN)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    @property
    def lace(self) -> LaceSheet:
        return self.sheets.lace

    @cached_property
    def whole(self) -> WholeTable:
        whole = WholeTable(self.controller, self._sort)
        whole.table.sort_wanted.connect(self._sort)
        whole.table.menu_wanted.connect(self._open_menu)
        whole.opened.connect(lambda: self.turn_to("sheets"))
        return whole

    @cached_property
    def builder(self) -> Builder:
        builder = Builder(self.controller)
        builder.rebuilt.connect(self.rebuilt)
        builder.finished.connect(lambda: self.answer("sheet"))
        return builder

    @cached_property
    def catalogue(self) -> CataloguePage:
        page = CataloguePage(self.controller)
        page.rebuilt.connect(self.rebuilt)
        return page

    @cached_property
    def templates(self) -> TemplatesPage:
        return TemplatesPage(self.controller)

    @cached_property
    def crew(self) -> CrewPage:
        return CrewPage(self.controller)

    def turn_to(self, view: str) -> None:
        self.view.choose(view)
        self.refresh(True)

    def refresh(self, changed: bool) -> None:
        if not changed:
            return
        self._suit_the_games()
        view = self.view.value
        if not self.controller.present.campaign.everyone:
            self.show_adding(True)
        for each in self._for_the_cast:
            each.setVisible(view in ("sheets", "table"))
        if view not in ("sheets", "table"):
            page = getattr(self, view)
            self._pages.turn_to(page)
            page.refresh()
            return
        self._listed.text = self.search.text()
        self._listed.narrowed = self.narrow.value
        order = self._listed.ordered(self.controller.present)
        if view == "sheets":
            self.table.show_list(order, self._listed)
            self._pages.turn_to(self._one_by_one)
        else:
            self.whole.show_list(order, self._listed)
            self._pages.turn_to(self.whole)
        self.controller.select_at_first(order)
        self._show_selection()

    def _suit_the_games(self) -> None:
        campaign = self.controller.present.campaign
        is_live = plays_live(campaign)
        for (_, view, _), each in zip(_VIEWS, self.view.buttons, strict=True):
            each.setVisible(is_live or view not in _FOR_LIVE_PLAY or view == self.view.value)
        self.narrow.offer(as_is(filters_for(campaign)))
        self.adding.offer_games()
        self.table.show_columns(_LISTED)

    def show_adding(self, is_shown: bool) -> None:
        """Then its own Add is the main action."""
        self.adding.setVisible(is_shown)
        self.manage.setText("Done adding" if is_shown else "Add someone…")
        set_tone(self.manage, "" if is_shown else "primary")

    def _add_or_stop(self) -> None:
        if self.adding.isVisible():
            self.show_adding(False)
        else:
            self.show_adding(True)
            self.turn_to("sheets")
            self.adding.name.setFocus()

    def find_text(self) -> None:
        if self.view.value not in ("sheets", "table", "catalogue"):
            self.turn_to("sheets")
        search = self.catalogue.search if self.view.value == "catalogue" else self.search
        search.setFocus()
        search.selectAll()

    def answer(self, query: str) -> None:
        """`query` is a view, a page of the sheet, or a game for which someone is about to be added."""
        if query in [view for _, view, _ in _VIEWS]:
            self.turn_to(query)
            return
        what, _, name = query.partition(":")  # A result of the search: who:ID, template:ID, skill:NAME, ability:NAME.
        if name and what == "template":
            self.turn_to("templates")
            self.templates.table.pick(name)
            self.templates.refresh()
            return
        if name and what in ("skill", "ability"):
            self.turn_to("catalogue")
            self.catalogue.show_entry(what, name)
            return
        if what == "who":  # They must not be filtered out.
            self.search.clear()
            self.narrow.setCurrentIndex(0)
        if query in [game.word for game in GAMES]:
            self.show_adding(True)
        self.turn_to("sheets")
        if query in ("sheet", "skills", "experience", "notes"):
            self.sheets.turn_to(query)
        elif query in [game.word for game in GAMES]:
            self.adding.offer_games(also=query)
            self.adding.game.choose(query)
            self.adding.name.setFocus()

    def _sort(self, title: str, descending: bool | None = None) -> None:
        """Unless told which way, sorting by the same column again reverses it."""
        if descending is None:
            descending = title == self._listed.sorted_by and not self._listed.descending
        self._listed.sorted_by = title
        self._listed.descending = descending
        self.refresh(True)

    def _selected(self) -> None:
        if self.isVisible():
            self._show_selection()

    def _show_selection(self) -> None:
        if self.view.value == "table":
            self.whole.table.follow_selection()
        elif self.view.value == "sheets":
            self.table.follow_selection()
            self.sheets.refresh()

    def _menu(self) -> Menu:
        table = self.whole.table if self.view.value == "table" else self.table
        return cast_menu(self, self.controller, table.people)

    def _open_menu(self, place: QRect) -> None:
        self._menu().open_under(place)

    def _open_more(self) -> None:
        menu = self._menu()
        menu.addSeparator()
        menu.add("Import a roster…", partial(ask_import, self, self.controller))
        menu.add("Export the roster…", partial(ask_export, self, self.controller))
        menu.add("Print sheets, cards or the crib…", partial(ask_print, self, self.controller))
        menu.open_under(on_screen(self.more))
