"""The one window, and which campaign is open in it."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QCloseEvent, QKeyEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QWidget

from gm_companion.campaign.records import GameWord
from gm_companion.campaign.state import Campaign
from gm_companion.features.clock.practice_commands import speed
from gm_companion.features.rulings.house_rule_commands import copy
from gm_companion.language.request import Request
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import counted, squash
from gm_companion.session.clocks import Clock
from gm_companion.session.computer.power import Power
from gm_companion.session.computer.preferences import Preferences, campaigns_folder, home, translocation_warning
from gm_companion.session.sample import create_sample
from gm_companion.session.session import Session
from gm_companion.session.tray.file import WaitingLine
from gm_companion.storage.archive import is_archive
from gm_companion.storage.disk import unused_path
from gm_companion.storage.rescue import Recoverable, recover_from_backup
from gm_companion.storage.store import create_campaign, title_for
from gm_companion.ui.controller import Controller, Reply
from gm_companion.ui.dialogs.games import GamesDialog
from gm_companion.ui.keys import Key
from gm_companion.ui.on_demand import open_phones
from gm_companion.ui.phones.sign import PhonesSign
from gm_companion.ui.phones.switch import PhoneSwitch
from gm_companion.ui.shell.campaign_files import TO_COPY, TO_OPEN, ask_campaign
from gm_companion.ui.shell.progress import ProgressLine
from gm_companion.ui.shell.status_line import StatusLine
from gm_companion.ui.shell.unpacking import Unpacking
from gm_companion.ui.shell.welcome import Welcome, app_icon
from gm_companion.ui.shell.window_body import WindowBody
from gm_companion.ui.system.sounds import Sounds
from gm_companion.ui.theme.looks import apply_looks, remember_place
from gm_companion.ui.widgets.basics import column, scrolling
from gm_companion.ui.widgets.keyboard import is_typing

PRACTICE_SPEED = 3


class MainWindow(QMainWindow):
    opened = Signal()  # It has a new body.

    def __init__(self, clock: Clock, preferences: Preferences, sounds: Sounds, path: Path | None) -> None:
        super().__init__()
        self._clock = clock
        self.preferences = preferences
        self.sounds = sounds
        self.body: WindowBody | None = None  # None while no campaign is open.
        self.status: StatusLine | None = None
        self.phones: PhoneSwitch | None = None
        self._warned_of_loss = False
        self._warned_of_lines: list[WaitingLine] = []
        self._testing_sound = False
        sounds.muted = preferences.muted
        sounds.ended.connect(self._sound_ended)
        self.power = Power()
        self._welcome: Welcome | None = None
        self._unpacking: Unpacking | None = None
        self.setWindowTitle("GM Companion")
        self.setWindowIcon(app_icon())
        self.resize(1366, 768)
        self._tab_left_open = preferences.tab  # It is only for the campaign that the window starts with.
        if not path or not self.open_campaign(path):
            self.welcome.setFocus()
        self._tab_left_open = ""

    @property
    def welcome(self) -> Welcome:
        """Made only if there is no campaign to show."""
        if not self._welcome:
            ways_in = (self.open_sample, self.practise, self.ask_new, self.ask_open, self.open_campaign)
            self._welcome = Welcome(*ways_in, self.preferences.recent)
            self.setCentralWidget(scrolling(self._welcome))
        return self._welcome

    def open_campaign(self, path: Path) -> bool:
        """If it can't be opened, whatever was open stays so. An archive opens later, once it is unpacked."""
        if self.body and self.body.controller.session.path == path.resolve():
            self.say(f"{path.name} is open already.")
            return True
        self._stop_unpacking()
        if is_archive(path):
            self._unpack(path)
            return False
        return self._may_leave() and self._open(path)

    def _unpack(self, archive: Path) -> None:
        self._unpacking = Unpacking(self, archive, self._clock.wall())
        self._unpacking.refused.connect(self._not_unpacked)
        self._unpacking.done.connect(partial(self._open_unpacked, archive, self._campaign))
        self.say(f"Unpacking {archive.name}…")

    def _not_unpacked(self, reason: str) -> None:
        self.say("Nothing was unpacked.")
        self.complain(reason)

    def _open_unpacked(self, archive: Path, before: Campaign | None, path: Path) -> None:
        """A call that has come meanwhile keeps its campaign open, so that the next can't go into the wrong one."""
        unpacked = f"{archive.name} was unpacked as {path}."
        if self.body and (self.body.bar.text() or self._campaign is not before):
            self.preferences.opened(path)
            self.preferences.opened(self.body.controller.session.path)
            self.complain(f"{unpacked} You were busy here, so it waits under File > Open recent.")
        elif self.open_campaign(path):
            self.say(f"{unpacked} Next time, open that and not the archive.")

    def _stop_unpacking(self) -> None:
        if self._unpacking:
            self._unpacking.stop()
            self._unpacking.deleteLater()
            self._unpacking = None

    @property
    def _campaign(self) -> Campaign | None:
        return self.body.controller.session.campaign if self.body else None

    def _open(self, path: Path) -> bool:
        try:
            session = Session(path, self._clock, live=True)
        except Refusal as refusal:
            self.complain(f"{refusal.message} The file has not been touched.")
            if isinstance(refusal, Recoverable):
                (self.status or self.welcome).offer_recovery(lambda: self._recover(path))
            return False
        self._close_campaign()
        self.preferences.opened(session.path)
        self._lay_out(session)
        if warning := translocation_warning():
            self.complain(warning)
        return True

    def _close_campaign(self) -> None:
        if self.phones:
            self.phones.close()
            self.phones.deleteLater()
            self.phones = None
        if self.body:
            self.body.controller.close()

    def _recover(self, path: Path) -> None:
        try:
            recovered, message = recover_from_backup(path, self._clock.wall())
        except Refusal as refusal:
            self.complain(refusal.message)
        else:
            if self.open_campaign(recovered):
                self.complain(message)

    def _lay_out(self, session: Session, selected: str | None = None) -> WindowBody:
        page = QWidget()
        controller = Controller(session, page)
        controller.select(selected)  # Before any tab is filled, since one that isn't on screen yet wouldn't follow.
        self.body = WindowBody(controller, self.sounds, self.power, self._tab_left_open)
        self.status = StatusLine(controller, [self.body.alarms.silence, self.body.power])
        self.status.moved.connect(self.preferences.opened)
        if self.phones:
            self.phones.attach(controller)
        else:
            self.phones = PhoneSwitch(controller, self._clock, self)
        self.phones_sign = PhonesSign(self.phones, self.status)
        page.setLayout(column(self.body, ProgressLine(controller), self.status, spacing=0))
        self.setCentralWidget(page)
        self.opened.emit()
        controller.updated.connect(self._show_title)
        controller.tick()
        self.body.bar.setFocus()
        return self.body

    def practise(self) -> None:
        """A fresh sample event, with the clock sped up."""
        if self._create(self._new_sample) and self.body:
            self.body.controller.submit(speed.request(PRACTICE_SPEED))
            self.say(
                f"Practice, at {PRACTICE_SPEED} times the speed. Three are dying: save them, with the plan's help or "
                f"by typing:  cauterise 14 by anna   {Key.HALT} halts, and the Play menu changes the speed."
            )

    def open_sample(self) -> None:
        if self._create(self._new_sample):
            self.say(f"Three are dying. Try typing:  cauterise 14 by anna   {Key.HELP} lists the keys and commands.")

    def _new_sample(self) -> Path:
        return create_sample(home() / "samples", self._clock.wall())

    def ask_new(self) -> None:
        GamesDialog(self, "Next: name it…", self._ask_name)

    def _ask_name(self, games: tuple[GameWord, ...]) -> None:
        def create(path: Path) -> Path:
            create_campaign(path, replace(title_for(path), games=games))
            return path

        def chosen(path: Path) -> None:
            if self._create(partial(create, path)) and self.body and not self.body.is_live:
                self.body.open_tab("Cast")
                self.say("Add the heroes and a foe or two here. Then the Duels tab starts a fight.")

        with suppress(OSError):
            campaigns_folder().mkdir(parents=True, exist_ok=True)
        suggested = unused_path(campaigns_folder(), "My campaign", ".toml")
        ask_campaign(self, self.preferences, "New campaign", chosen, suggested)

    def ask_open(self) -> None:
        ask_campaign(self, self.preferences, "Open a campaign", self.open_campaign, kinds=TO_OPEN)

    def ask_copy(self) -> None:
        if not self.body:
            return
        controller = self.body.controller
        own = controller.session.path
        suffix = ".zip" if controller.session.campaign.tables["pictures"] else ".toml"
        suggested = unused_path(own.parent, f"{own.stem} copy", suffix)

        def save(path: Path) -> None:
            controller.submit(copy.request(str(path)))

        ask_campaign(self, self.preferences, "Save a copy", save, suggested, TO_COPY)

    def ask_elsewhere(self) -> None:
        if self.status:
            self.status.ask_elsewhere()

    def show_phones(self) -> None:
        if self.phones:
            open_phones(self, self.phones)

    def _create(self, make: Callable[[], Path]) -> bool:
        try:
            return self.open_campaign(make())
        except (Refusal, OSError) as error:
            self.complain(str(error))
            return False

    def say(self, text: str) -> None:
        if self.body:
            self.body.strip.show_reply(Reply(Request(), text, "told"))
        else:
            self.welcome.tell(text)

    def complain(self, text: str) -> None:
        if self.status:
            self.status.warn(text)
        else:
            self.welcome.tell(text, "danger")

    def set_muted(self, muted: bool) -> None:
        self.sounds.muted = self.preferences.muted = muted
        self.preferences.save()
        if self.body:
            self.body.alarms.refresh()

    def set_theme(self, name: str) -> None:
        self.preferences.theme = name
        self.preferences.save()
        apply_looks(self.preferences)

    def set_text_size(self, percent: int) -> None:
        """Every size follows the text's, so the window is laid out afresh around the same campaign."""
        if percent == self.preferences.text_size:
            return
        self.preferences.text_size = percent
        self.preferences.save()
        apply_looks(self.preferences)
        if self.body:
            self._lay_out_again(self.body)
        else:
            self._welcome = None
            self.welcome.setFocus()

    def _lay_out_again(self, old: WindowBody) -> None:
        old.controller.leave()
        person = old.controller.person
        tab = old.tab
        typed = old.bar.text()
        body = self._lay_out(old.controller.session, person.id if person else None)
        body.open_tab(tab)
        body.gap.take_over(old.gap)
        body.reporter.set_reporter(old.controller.reporter)
        body.bar.start_afresh(typed, old.bar.editing)

    def test_sound(self, name: str) -> None:
        if self.sounds.muted:
            self.say(f"Sound is muted, so no alarm will be heard. {Key.MUTE} turns it back on.")
            return
        self._testing_sound = True
        self.say(f"Playing the {name} sound…")
        self.sounds.play(name)

    def _sound_ended(self) -> None:
        if self._testing_sound:
            self._testing_sound = False
            self.say(self.sounds.problem() or "The sound was played. If you heard nothing, turn the volume up.")

    def _show_title(self, changed: bool) -> None:
        if changed and self.body:
            name = self.body.controller.present.campaign.title.name
            path = self.body.controller.session.path
            if squash(path.stem) != squash(name):  # A recovered campaign, or a copy, has the name of the original.
                name += f" ({path.name})"
            # Qt would read [*] as the place for its "modified" mark.
            self.setWindowTitle(f"{name.replace('[*]', '[*][*]')} – GM Companion")

    def _may_leave(self) -> bool:
        """What is only in memory is never dropped without a word. Asked a second time, it lets it go."""
        if self.body:
            self.body.controller.jobs.backlog.finish()  # First, since the disk may refuse that too.
        if self.body and (self._warns_of_changes(self.body) or self._warns_of_lines(self.body)):
            return False
        self._warned_of_loss = False
        return True

    def _warns_of_changes(self, body: WindowBody) -> bool:
        session = body.controller.session
        session.tend()
        if not session.unsaved or self._warned_of_loss:
            return False
        self._warned_of_loss = True
        changes = counted(session.unsaved, "change")
        self.complain(f"{changes} would be lost. Save elsewhere first, or do it again to go on.")
        return True

    def _warns_of_lines(self, body: WindowBody) -> bool:
        unsaved = body.controller.session.tray.unsaved
        if not unsaved or unsaved == self._warned_of_lines:
            return False
        self._warned_of_lines = unsaved
        lines = counted(len(unsaved), "line")
        self.say(f"{lines} not recorded would be lost. Do it again to go on all the same.")
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.body and event.key() == Qt.Key.Key_Escape:
            self.body.bar.setFocus()
        elif self.body and is_typing(event) and not QApplication.activePopupWidget():
            self.body.keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.WindowStateChange and self.body:
            others = (each for each in QApplication.topLevelWidgets() if each is not self)
            is_seen_elsewhere = self.body.controller.serves_phones or any(each.isVisible() for each in others)
            self.body.controller.live.unseen = self.isMinimized() and not is_seen_elsewhere
            self.body.controller.tick()
        super().changeEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._may_leave():
            event.ignore()
            return
        remember_place(self, self.preferences)
        self.preferences.tab = self.body.tab if self.body else ""
        self.preferences.save()
        self._stop_unpacking()
        self.power.close()
        if self.body:
            self.sounds.close()
        self._close_campaign()
