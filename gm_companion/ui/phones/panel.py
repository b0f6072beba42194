"""The Phones panel: turn it on, hand out links, and see who is connected."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QStackedLayout, QWidget

from gm_companion.language.effects import Job
from gm_companion.language.request import Request
from gm_companion.phones.links import Link
from gm_companion.printing.qr_codes import players_poster
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import plain
from gm_companion.ui.controller import Reply
from gm_companion.ui.dialogs.file_chooser import ask_save, local_paper
from gm_companion.ui.dialogs.player.beside import SideDialog, bring_forward
from gm_companion.ui.dialogs.room import show_with_room
from gm_companion.ui.phones.advice import advice
from gm_companion.ui.phones.code import CodeCard
from gm_companion.ui.phones.link_list import PLAYERS, LinkList
from gm_companion.ui.phones.network_row import NetworkRow
from gm_companion.ui.phones.switch import PhoneSwitch
from gm_companion.ui.widgets.basics import button, column, label, row
from gm_companion.ui.widgets.excerpt import Excerpt
from gm_companion.ui.widgets.inputs import Pick, as_is

ON_SHOW = 120_000  # Milliseconds for which a referee's code stays up.
PRIVACY = "Phones use plain HTTP, which is only as private as the Wi-Fi's password."


def open_phones(window: QWidget, switch: PhoneSwitch) -> None:
    """There is only ever one."""
    if switch.can_read_links() and not bring_forward(window, PhonesPanel):
        PhonesPanel(window, switch)


class PhonesPanel(SideDialog):
    def __init__(self, window: QWidget, switch: PhoneSwitch) -> None:
        super().__init__(window)
        self.setWindowTitle("Phones")
        self._switch = switch
        self._controller = switch.controller
        self._session = switch.controller.session
        self._on_show: Link | None = None
        self._shown_at = 0
        self._was_connected = False  # When its code was put up.
        self.network = NetworkRow(switch)
        self.links = LinkList(switch)
        self.name = Pick("A referee's name", typed=True)
        self.message = Excerpt(2)
        self.card = CodeCard(self._put_away, self._ask_to_print)
        self._advice = advice()
        self._pages = QStackedLayout()
        self._lay_out()
        self.links.code_wanted.connect(partial(self._attempt, self._show_code))
        self.links.revoke_wanted.connect(partial(self._attempt, self._revoke))
        self.links.new_link_wanted.connect(partial(self._attempt, self._renew))
        if box := self.name.lineEdit():
            box.returnPressed.connect(self._add_the_named)
        switch.changed.connect(self._refresh)
        self._controller.updated.connect(self._refresh)
        self._controller.destroyed.connect(self.deleteLater)
        self._offer_names()
        self.name.wanted.connect(self._offer_names)
        self._refresh()
        show_with_room(self, 880, 560)
        if switch.is_serving:  # Or a stray Enter would press Turn off.
            self.links.setFocus()

    def _lay_out(self) -> None:
        adding = row(self.name, button("Add referee", self._add_the_named))
        adding.setStretch(0, 1)
        people = column(self.links, adding, self.message)
        people.setStretch(0, 1)
        middle = row(people, self._pages, spacing=12)
        middle.setStretch(0, 6)
        middle.setStretch(1, 5)
        foot = row(label(PRIVACY, tone="muted", wrap=True), button("Close", self.close))
        foot.setStretch(0, 1)
        whole = column(self.network, middle, foot, margin=10)
        whole.setStretch(1, 1)
        self.setLayout(whole)
        self._pages.addWidget(self._advice)
        self._pages.addWidget(self.card)

    def _refresh(self) -> None:
        self.network.refresh()
        self.links.refresh()
        if self._on_show and not self._may_stay(self._on_show):
            self._on_show = None
        if self._on_show:
            self.card.show_link(self._on_show.name, self._switch.url(self._on_show))
            self._pages.setCurrentWidget(self.card)
        else:
            self.card.show_link("", "")
            self._pages.setCurrentWidget(self._advice)

    def _may_stay(self, link: Link) -> bool:
        """A referee's code is never left up for a passing player to scan."""
        if not self._switch.is_serving or link != self.links.link_of(link.name):
            return False
        if link.name == PLAYERS:
            return True
        if self._switch.is_connected(link) and not self._was_connected:
            return False
        return not self._session.secrets_hidden and self._session.timeline.real() - self._shown_at < ON_SHOW

    def _offer_names(self) -> None:
        """Those already heard on the radio, who have no link."""
        have_links = {plain(link.name) for link in self._switch.links.referees}
        typed = self.name.currentText()
        self.name.offer(as_is(name for name in self._session.history.referees() if plain(name) not in have_links))
        if typed != self.name.currentText():
            self.name.setEditText(typed)

    def _attempt(self, action: Callable[[str], None], name: str) -> None:
        self.message.say("")
        try:
            if self._session.read_only:
                raise Refusal("This window can only read the campaign.")
            action(name)
        except Refusal as refusal:
            self.message.say(f"✖ {refusal.message}", "danger")
        self._switch.changed.emit()

    def _add_the_named(self) -> None:
        self._attempt(self._add, self.name.value)

    def _add(self, name: str) -> None:
        heard = (known for known in self._session.history.referees() if plain(known) == plain(name))
        link = self._switch.links.add(next(heard, name))
        self.name.setEditText("")
        self._offer_names()
        news = f"{link.name} has a link."
        self._hand_out(link, news)
        self._controller.replied.emit(Reply(Request(), news, "told"))  # Or it would seem a call in the wrong box.

    def _renew(self, name: str) -> None:
        links = self._switch.links
        old = self.links.link_of(name)
        link = links.renew(old) if old else links.add(name)
        self._hand_out(link, "There is a new link, and the old one no longer works.")

    def _hand_out(self, link: Link, news: str) -> None:
        self.links.refresh()
        self.links.pick(link.name)
        self.message.say(f"{news} {self._why_no_code(link.name)}".strip())
        self._put_up(link)

    def _revoke(self, name: str) -> None:
        if link := self.links.link_of(name):
            self._switch.links.revoke(link)
        if name == PLAYERS:
            self.message.say("The players' old link no longer works. They have a new code.")
        else:
            self.message.say(f"{name}'s link no longer works. Calls still on that phone won't arrive.")

    def _why_no_code(self, name: str) -> str:
        if not self._switch.is_serving:
            return "Turn Phones on to show the code."
        if name != PLAYERS and self._session.secrets_hidden:
            return "A referee's code isn't shown while Hide secrets is ticked, on the World tab."
        return ""

    def _show_code(self, name: str) -> None:
        if reason := self._why_no_code(name):
            raise Refusal(reason)
        self.links.pick(name)
        self._put_up(self.links.link_of(name))

    def _put_up(self, link: Link | None) -> None:
        self._on_show = link
        self._shown_at = self._session.timeline.real()
        self._was_connected = link is not None and self._switch.is_connected(link)

    def _put_away(self) -> None:
        self._on_show = None
        self._refresh()

    def _ask_to_print(self) -> None:
        ask_save(self, self._controller, "Save the players' code", "Players' code.pdf", "PDF (*.pdf)", self._print)

    def _print(self, path: Path) -> None:
        url = self._switch.url(self._switch.links.players)
        if not url:
            self.message.say(f"✖ {self._why_no_code(PLAYERS)}", "danger")
            return
        title = self._session.campaign.title.name
        self._controller.jobs.start(Request(), Job(players_poster, (title, url, str(path), local_paper()), str(path)))
