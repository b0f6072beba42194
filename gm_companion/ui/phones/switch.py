"""Whether the window is serving phones, and what becomes of that when the laptop crashes, sleeps or changes network."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, Signal

from gm_companion.phones.links import Link, Links
from gm_companion.rules.refusal import Refusal
from gm_companion.session.clocks import Clock
from gm_companion.ui.controller import Controller
from gm_companion.ui.phones.left_on import LeftOn, erase_note, read_note, write_note
from gm_companion.ui.phones.networks import is_ours

if TYPE_CHECKING:
    from gm_companion.phones.service import Phones

# All in milliseconds.
LAPSE = 3_600_000  # After this long without serving, the laptop may be anywhere, so the GM is asked again.
CHECK_EVERY = 5000
NOTE_EVERY = 300_000
QUIET = 300_000  # A referee who hasn't been heard for this long is warned of.

READ_ONLY = "This window can only read the campaign, so it can't take phones' calls."
LAPSED = (
    "Phones were left on, and are now off, so any calls are waiting on the referees' phones. "
    "Open Phones, below, to turn them on or to leave them off."
)


class PhoneSwitch(QObject):
    """One open campaign's. It is off, on, or waiting for its address to be usable again."""

    changed = Signal()
    called = Signal(object)  # The server's `Taken`, for each new call from a phone.
    _posted = Signal(object)  # Work from the server's thread, to be done on the window's.

    def __init__(self, controller: Controller, clock: Clock, parent: QObject) -> None:
        super().__init__(parent)
        self._clock = clock
        self._session = controller.session
        self._path = self._session.path
        self._folder = self._session.folder
        self._links: Links | None = None
        self._server: Phones | None = None
        self._is_in_charge = False  # A window that can only read leaves the note and the links to the one that isn't.
        self._on_since = 0  # These are by the steady clock.
        self._served_at = 0
        self._next_check = 0
        self._next_note = 0
        self._heard_at: dict[Link, int] = {}
        self.address = ""  # Where it is serving, or waiting to. Empty while it is off.
        self.trouble = ""  # Why phones can't get through, though the GM never turned them off.
        self._posted.connect(self._do, Qt.ConnectionType.QueuedConnection)
        self.attach(controller)

    @property
    def links(self) -> Links:
        """They are read when they are first wanted."""
        if not self._links:
            self._links = Links(self._path)
        return self._links

    def can_read_links(self) -> bool:
        """If not, the GM is told why."""
        try:
            return bool(self.links)
        except Refusal as refusal:
            self.controller.warned.emit(refusal.message)
            return False

    @property
    def is_serving(self) -> bool:
        return self._server is not None

    def attach(self, controller: Controller) -> None:
        """The window has been laid out afresh. Serving goes on from the new controller's first tick."""
        self._stop()
        self.controller = controller
        self._next_check = 0
        controller.changed.connect(self._tend)

    def turn_on(self, address: str, port: int | None = None) -> None:
        """It raises a refusal if it can't. With no `port` it is the last one, and with 0 a new one."""
        self.controller.live.ring_first()
        self._stop()
        self._start(address, port)
        self._on_since = self._clock.steady()
        self.changed.emit()

    def turn_off(self) -> None:
        self._stop()
        self.address = ""
        self.trouble = ""
        if self._is_in_charge:
            erase_note(self._folder)
        self.changed.emit()

    def close(self) -> None:
        """Before the session closes. If it was on, the campaign remembers that."""
        if self._server:
            self._leave_note()
        self._stop()
        self.address = ""

    def url(self, link: Link) -> str:
        return self._server.url(link) if self._server else ""

    def is_connected(self, link: Link) -> bool:
        return self._server is not None and self._server.presence(link).connected

    def silence(self, link: Link) -> int | None:
        """Milliseconds since its phone was last heard, or None if it never was."""
        self._note_heard(link)
        if link not in self._heard_at:
            return None
        return self._clock.steady() - self._heard_at[link]

    def is_quiet(self, link: Link) -> bool:
        """It is a referee's, and has not been heard for a while."""
        if not self._server or not link.name or self.is_connected(link):
            return False
        silence = self.silence(link)
        if silence is None:
            silence = self._clock.steady() - self._on_since
        return silence >= QUIET

    def _note_heard(self, link: Link) -> None:
        """The server forgets when it is stopped."""
        seconds = self._server.presence(link).heard if self._server else None
        if seconds is not None:
            self._heard_at[link] = self._clock.steady() - round(seconds * 1000)

    def _do(self, work: object) -> None:
        if callable(work):
            work()

    def _start(self, address: str, port: int | None = None) -> None:
        from gm_companion.phones.service import Phones  # With Phones off, aiohttp is never loaded.

        if self._session.read_only:
            raise Refusal(READ_ONLY)
        server = Phones(self.controller.live, self.links, post=self._posted.emit, worker=self.controller.planner)
        server.listeners.append(self.called.emit)
        server.start(address, port)
        self._server = server
        self.controller.serves_phones = True
        self._served_at = self._clock.steady()
        self.address = address
        self.trouble = ""
        self._leave_note()

    def _stop(self) -> None:
        if self._server:
            for link in self.links.all:
                self._note_heard(link)
            self._server.stop()
            self._server = None
            self.controller.serves_phones = False

    def _leave_note(self) -> None:
        self._next_note = self._clock.steady() + NOTE_EVERY
        write_note(self._folder, LeftOn(self.address, self._clock.wall()))

    def _tend(self) -> None:
        """At each tick."""
        if self._path != self._session.path:
            self._follow_the_campaign()
        if not self._is_in_charge and not self._session.read_only:
            self._is_in_charge = True
            self._links = None  # Another window may have changed them until now.
            self._carry_on_from_note()
        if self.address and self._clock.steady() >= self._next_check:
            self._next_check = self._clock.steady() + CHECK_EVERY
            self._check()
            self.changed.emit()

    def _follow_the_campaign(self) -> None:
        """It carries on in another file. The one that stays behind must not start serving if it is opened."""
        if self._is_in_charge:
            erase_note(self._folder)
            self._bring_links_along()
        self._path = self._session.path
        self._folder = self._session.folder
        if self._server:
            self._leave_note()

    def _bring_links_along(self) -> None:
        try:
            if self.links.referees or self.links.address:
                self.links.follow(self._session.path)
            else:
                self._links = None
        except Refusal as refusal:
            self.controller.warned.emit(refusal.message)

    def _carry_on_from_note(self) -> None:
        note = read_note(self._folder)
        if not note:
            return
        away = self._clock.wall() - note.at
        was_this_laptop = self.can_read_links() and note.address == self.links.address
        if 0 <= away <= LAPSE and was_this_laptop:
            self.address = note.address
            self._on_since = self._clock.steady()
            self._served_at = self._clock.steady() - away
            self.trouble = "Phones are starting again."
        else:
            self.trouble = LAPSED
            self.changed.emit()

    def _check(self) -> None:
        if self._clock.steady() - self._served_at > LAPSE:
            self._stop()
            self.address = ""
            self.trouble = LAPSED
        elif not is_ours(self.address):
            self._stop()
            self.trouble = (
                f"Phones can't reach this laptop: its address, {self.address}, has gone or changed. Bring that hotspot "
                "or router back, or choose another network under Phones. Calls wait on the phones meanwhile."
            )
        elif not self._server:
            self._start_again()
        else:
            self._served_at = self._clock.steady()
            if self._served_at >= self._next_note:
                self._leave_note()

    def _start_again(self) -> None:
        was_in_trouble = bool(self.trouble)
        try:
            self._start(self.address)
        except Refusal as refusal:
            self.trouble = f"Phones can't reach this laptop. {refusal.message}"
        else:
            if was_in_trouble:
                self.controller.noticed.emit(f"Phones are on again, at {self.address}.")
