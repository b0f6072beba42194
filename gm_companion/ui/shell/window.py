"""The one window, and which campaign is open in it."""

import gc
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QCloseEvent, QKeyEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QWidget

from gm_companion.language.request import Request
from gm_companion.language.words import quote
from gm_companion.rules.refusal import Refusal
from gm_companion.rules.text import counted, squash
from gm_companion.session.clocks import Clock
from gm_companion.session.power import Power
from gm_companion.session.preferences import Preferences, campaigns_folder, home
from gm_companion.session.sample import create_sample
from gm_companion.session.session import Session
from gm_companion.session.unrecorded import KeptLine
from gm_companion.storage.disk import unused_path
from gm_companion.storage.rescue import Recoverable, recover_from_backup
from gm_companion.storage.store import create_campaign, title_for
from gm_companion.ui.controller import Controller, Reply
from gm_companion.ui.shell.campaign_files import ask_campaign
from gm_companion.ui.shell.menus import Menus
from gm_companion.ui.shell.progress import ProgressLine
from gm_companion.ui.shell.status_line import StatusLine
from gm_companion.ui.shell.welcome import Welcome, app_icon
from gm_companion.ui.shell.window_body import WindowBody
from gm_companion.ui.system.sounds import Sounds
from gm_companion.ui.theme.looks import apply_looks, remember_place
from gm_companion.ui.widgets.basics import column, scrolling
from gm_companion.ui.widgets.keyboard import is_typing

PRACTICE_SPEED = 3


class MainWindow(QMainWindow):
    def __init__(self, clock: Clock, preferences: Preferences, sounds: Sounds, path: Path | None) -> None:
        super().__init__()
        self._clock, self.preferences, self.sounds = clock, preferences, sounds
        self.view: WindowBody | None = None
        self.status: StatusLine | None = None
        self._warned_of_loss = self._testing_sound = False
        self._warned_of_lines: list[KeptLine] = []
        sounds.muted = preferences.muted
        sounds.ended.connect(self._sound_ended)
        self.menus = Menus(self)
        self.menus.enable(False)
        self.power = Power()
        self._welcome: Welcome | None = None
        self.setWindowTitle("GM Companion")
        self.setWindowIcon(app_icon())
        self.resize(1366, 768)
        if not (path and self.open_campaign(path)):
            self.welcome.setFocus()

    @property
    def welcome(self) -> Welcome:
        """Made only if there is no campaign to show."""
        if not self._welcome:
            ways_in = (self.open_sample, self.practise, self.ask_new, self.ask_open, self.open_campaign)
            self._welcome = Welcome(*ways_in, self.preferences.recent)
            self.setCentralWidget(scrolling(self._welcome))
        return self._welcome

    def open_campaign(self, path: Path) -> bool:
        """If it can't be opened, whatever was open stays so."""
        if self.view and self.view.controller.session.path == path.resolve():
            self.say(f"{path.name} is open already.")
            return True
        if not self._may_leave():
            return False
        try:
            session = Session(path, self._clock, live=True)
        except Refusal as refusal:
            self.complain(f"{refusal.message} The file has not been touched.")
            if isinstance(refusal, Recoverable):
                (self.status or self.welcome).offer_recovery(lambda: self._recover(path))
            return False
        if self.view:
            self.view.controller.close()
        self.preferences.opened(session.path)
        self._lay_out(session)
        return True

    def _recover(self, path: Path) -> None:
        try:
            recovered, message = recover_from_backup(path, self._clock.wall())
        except Refusal as refusal:
            self.complain(refusal.message)
        else:
            if self.open_campaign(recovered):
                self.complain(message)

    def _lay_out(self, session: Session) -> WindowBody:
        gc.unfreeze()
        page = QWidget()
        controller = Controller(session, page)
        self.view, self.status = WindowBody(controller, self.sounds, self.power), StatusLine(controller)
        self.status.moved.connect(self.preferences.opened)
        page.setLayout(column(self.view, ProgressLine(controller), self.status, spacing=0))
        self.setCentralWidget(page)
        self.menus.enable(True)
        controller.updated.connect(self._show_title)
        controller.tick()
        self.view.bar.setFocus()
        gc.freeze()  # All that was just loaded is here to stay, and a full collection over it would stall a command.
        return self.view

    def practise(self) -> None:
        """A fresh sample event, with the clock sped up."""
        if self._create(lambda: create_sample(home() / "samples", self._clock.wall())) and self.view:
            self.view.controller.run(f"speed {PRACTICE_SPEED}")
            self.say(
                f"Practice, at {PRACTICE_SPEED} times the speed. Three are dying: save them, with the plan's help or "
                "by typing:  cauterise 14 by anna   F9 halts, and the Play menu changes the speed."
            )

    def open_sample(self) -> None:
        if self._create(lambda: create_sample(home() / "samples", self._clock.wall())):
            self.say("Three are dying. Try typing:  cauterise 14 by anna   F1 lists the keys and commands.")

    def ask_new(self) -> None:
        def create(path: Path) -> Path:
            create_campaign(path, title_for(path))
            return path

        with suppress(OSError):
            campaigns_folder().mkdir(parents=True, exist_ok=True)
        suggested = unused_path(campaigns_folder(), "My campaign", ".toml")
        ask_campaign(self, self.preferences, "New campaign", lambda path: self._create(lambda: create(path)), suggested)

    def ask_open(self) -> None:
        ask_campaign(self, self.preferences, "Open a campaign", self.open_campaign)

    def ask_copy(self) -> None:
        if view := self.view:
            own = view.controller.session.path
            suggested = unused_path(own.parent, f"{own.stem} copy", ".toml")
            ask_campaign(
                self,
                self.preferences,
                "Save a copy",
                lambda path: view.controller.run(f"copy {quote(str(path))}"),
                suggested,
            )

    def ask_elsewhere(self) -> None:
        if self.status:
            self.status.ask_elsewhere()

    def _create(self, make: Callable[[], Path]) -> bool:
        try:
            return self.open_campaign(make())
        except (Refusal, OSError) as error:
            self.complain(str(error))
            return False

    def say(self, text: str) -> None:
        if self.view:
            self.view.strip.show_reply(Reply(Request(), text, "told"))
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
        if self.view:
            self.view.alarms.refresh()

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
        if old := self.view:
            old.controller.leave()
            person, tab, typed = old.controller.person, old.tab, old.bar.text()
            view = self._lay_out(old.controller.session)
            view.controller.select(person.id if person else None)
            view.open_tab(tab)
            view.bar.kept = old.bar.kept
            view.bar.kept_changed.emit()
            view.bar.put(typed)
        else:
            self._welcome = None
            self.welcome.setFocus()

    def test_sound(self, name: str) -> None:
        if self.sounds.muted:
            self.say("Sound is muted, so no alarm will be heard. Ctrl+M turns it back on.")
            return
        self._testing_sound = True
        self.say(f"Playing the {name} sound…")
        self.sounds.play(name)

    def _sound_ended(self) -> None:
        testing, self._testing_sound = self._testing_sound, False
        if testing:
            self.say(self.sounds.problem() or "The sound was played. If you heard nothing, turn the volume up.")

    def _show_title(self, changed: bool) -> None:
        if changed and self.view:
            name, path = self.view.controller.present.campaign.title.name, self.view.controller.session.path
            if squash(path.stem) != squash(name):  # A recovered campaign, or a copy, has the name of the original.
                name += f" ({path.name})"
            # Qt would read [*] as the place for its "modified" mark.
            self.setWindowTitle(f"{name.replace('[*]', '[*][*]')} – GM Companion")

    def _may_leave(self) -> bool:
        """Changes that are only in memory are never dropped without a word."""
        if self.view:
            self.view.controller.session.tend()
            if (unsaved := self.view.controller.session.unsaved) and not self._warned_of_loss:
                self._warned_of_loss = True
                self.complain(
                    f"{counted(unsaved, 'change')} would be lost. Save elsewhere first, or do it again to go on."
                )
                return False
            kept = self.view.bar.kept.lines
            if kept and not self.view.bar.kept.is_saved and kept != self._warned_of_lines:
                self._warned_of_lines = list(kept)
                self.say(f"{counted(len(kept), 'line')} not recorded would be lost. Do it again to go on all the same.")
                return False
        self._warned_of_loss = False
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.view and event.key() == Qt.Key.Key_Escape:
            self.view.bar.setFocus()
        elif self.view and is_typing(event) and not QApplication.activePopupWidget():
            self.view.keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.WindowStateChange and self.view:
            others = (each for each in QApplication.topLevelWidgets() if each is not self)
            self.view.controller.live.unseen = self.isMinimized() and not any(each.isVisible() for each in others)
            self.view.controller.tick()
        super().changeEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._may_leave():
            event.ignore()
            return
        remember_place(self, self.preferences)
        self.preferences.tab = self.view.tab if self.view else ""
        self.preferences.save()
        self.power.close()
        if self.view:
            self.sounds.close()
            self.view.controller.close()
