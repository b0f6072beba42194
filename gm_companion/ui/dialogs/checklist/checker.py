"""Looks at the laptop for the checklist, and does what its buttons ask. The judging is in `session/computer`."""

import os
import shutil
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from ipaddress import ip_address
from pathlib import Path
from typing import NamedTuple
from weakref import WeakKeyDictionary

import psutil
from PySide6.QtCore import QObject, Signal

from gm_companion.campaign.moment import to_local
from gm_companion.features.clock.practice_commands import speed
from gm_companion.features.files.commands import backup
from gm_companion.features.rulings.house_rule_commands import copy
from gm_companion.rules.time_grades import HOUR
from gm_companion.session.computer import checklist
from gm_companion.session.computer.checklist import Finding, Kept, Serving, SoundTest, Step
from gm_companion.session.session import Session
from gm_companion.session.timeline import JUMP
from gm_companion.storage.disk import unused_path
from gm_companion.ui.shell.campaign_files import TO_COPY, ask_campaign
from gm_companion.ui.shell.window import MainWindow
from gm_companion.ui.shell.window_body import WindowBody

ANSWERS_LAST = 6 * HOUR * 1000  # What was heard at home the night before says nothing of the tent.
_WHERE_STICKS_APPEAR = ("/Volumes/", "/media/", "/run/media/")


class ClockSetting(NamedTuple):
    lead: int  # Of the wall clock over the steady one. It changes only when the clock is set.
    zone: timedelta | None


class Copy(NamedTuple):
    path: Path
    wall: int
    lines: int  # How long the history was.


@dataclass
class Answers:
    """What the referee has said and done. It outlasts the checklist's window, but not the open campaign."""

    begun: int  # By the steady clock.
    sound: SoundTest = "untried"
    sleep_is_off: bool = False
    clock: ClockSetting | None = None  # When it was compared with a watch.
    copying: Copy | None = None  # Asked for, and not yet seen.
    copied: Copy | None = None
    copied_elsewhere: bool = False


_ANSWERS: WeakKeyDictionary[Session, Answers] = WeakKeyDictionary()


def _answers_for(session: Session) -> Answers:
    now = session.timeline.real()
    if session not in _ANSWERS or now - _ANSWERS[session].begun > ANSWERS_LAST:
        _ANSWERS[session] = Answers(now)
    return _ANSWERS[session]


def _drive_of(path: Path) -> int | None:
    with suppress(OSError):
        return path.stat().st_dev
    return None


def _stick(campaign: Path) -> Path | None:
    """One that is plugged in, and isn't the campaign's own."""
    for drive in psutil.disk_partitions():
        is_removable = "removable" in drive.opts or drive.mountpoint.startswith(_WHERE_STICKS_APPEAR)
        folder = Path(drive.mountpoint)
        if is_removable and os.access(folder, os.W_OK) and _drive_of(folder) != _drive_of(campaign):
            return folder
    return None


class Checker(QObject):
    changed = Signal()

    def __init__(self, parent: QObject, window: MainWindow, body: WindowBody) -> None:
        super().__init__(parent)
        self._window = window
        self._body = body
        self._controller = body.controller
        self._session = body.controller.session
        if self._answers.sound in ("playing", "played"):  # It was closed before the question was answered.
            self._answers.sound = "untried"
        window.sounds.ended.connect(self._sound_ended)
        window.sounds.changed.connect(self.changed)
        window.sounds.check()
        body.controller.updated.connect(self.changed)

    @property
    def _answers(self) -> Answers:
        return _answers_for(self._session)

    def findings(self) -> dict[str, Finding]:
        power = self._window.power
        return {
            "Sound": self._sound(),
            "Battery": checklist.battery(power.battery, has_looked=power.has_looked),
            "Staying awake": checklist.staying_awake(power.awake, sleep_is_off=self._answers.sleep_is_off),
            "Disk space": self._disk(),
            "Clock": self._clock(),
            "Backup": self._backup(),
            "Copy on a stick": self._copy(),
            "Phones": self._phones(),
        }

    def _sound(self) -> Finding:
        sounds = self._window.sounds
        if sounds.failure:
            self._answers.sound = "untried"  # Whatever comes back may be another speaker.
        elif sounds.muted and self._answers.sound == "playing":  # It was cut off, so it will never end.
            self._answers.sound = "untried"
        return checklist.sound(self._answers.sound, muted=sounds.muted, failure=sounds.failure)

    def _sound_ended(self) -> None:
        if self._answers.sound == "playing":
            self._answers.sound = "played"
            self.changed.emit()

    def _disk(self) -> Finding:
        session = self._session
        free = None
        file_size = 0
        with suppress(OSError):
            free = shutil.disk_usage(session.path.parent).free
            file_size = session.path.stat().st_size
        return checklist.disk(free, file_size, is_saving=not (session.trouble or session.read_only))

    def _wall(self) -> int:
        """This computer's clock, without what the watch on screen has gained in practice."""
        timeline = self._session.timeline
        return timeline.now().utc - timeline.gained

    def _clock_setting(self) -> ClockSetting:
        wall = self._wall()
        return ClockSetting(wall - self._session.timeline.real(), to_local(wall).utcoffset())

    def _clock(self) -> Finding:
        then = self._answers.clock
        now = self._clock_setting()
        compared = then is not None and then.zone == now.zone and abs(then.lead - now.lead) <= JUMP
        anchors = self._session.campaign.tables["anchors"].values()
        timeline = self._session.timeline
        return checklist.clock(self._wall(), anchors, speed=timeline.speed, gained=timeline.gained, compared=compared)

    def _backup(self) -> Finding:
        backups = self._session.backups()
        if not backups:
            return checklist.backup(None)
        now = self._session.timeline.now().at
        taken = backups[0].taken - self._wall() + now  # On the timeline, and only to the second.
        is_behind = any(line.at >= taken + 1000 for line in self._session.history.shown[-1:])
        is_from_the_future = taken > now + JUMP  # The clock has gone back, so there is no telling.
        return checklist.backup(Kept(self._to_the_minute(backups[0].taken), is_behind or is_from_the_future))

    def _to_the_minute(self, wall: int) -> str:
        local = to_local(wall)
        if local.date() == to_local(self._wall()).date():
            return f"{local:%H:%M}"
        return f"{local:%H:%M}, {local.day} {local:%b}"

    def _copy(self) -> Finding:
        """Once it has been seen whole, the stick may be pulled out."""
        answers = self._answers
        if answers.copying and (drive := _drive_of(answers.copying.path)) is not None:
            answers.copied = answers.copying
            answers.copied_elsewhere = drive != _drive_of(self._session.path.parent)
            answers.copying = None
        kept = None
        if answers.copied:
            is_behind = answers.copied.lines != len(self._session.history.shown)
            kept = Kept(self._to_the_minute(answers.copied.wall), is_behind, answers.copied_elsewhere)
        is_being_written = bool(answers.copying and self._controller.jobs.progress)
        return checklist.copy_on_a_stick(kept, is_being_written=is_being_written)

    def _phones(self) -> Finding:
        switch = self._window.phones
        serving = None
        if switch and switch.is_serving:
            referees = switch.links.referees
            connected = [link.name for link in referees if switch.is_connected(link)]
            absent = [link.name for link in referees if link.name not in connected]
            serving = Serving(ip_address(switch.address).is_loopback, connected, absent)
        return checklist.phones(serving, in_trouble=bool(switch and switch.trouble))

    def take(self, step: Step) -> None:
        match step:
            case Step.PLAY:
                self._answers.sound = "playing"
                self._window.sounds.play("alarm")
            case Step.HEARD:
                self._answers.sound = "heard"
            case Step.NOT_HEARD:
                self._answers.sound = "not heard"
            case Step.UNMUTE:
                self._window.set_muted(False)
            case Step.SLEEP_IS_OFF:
                self._answers.sleep_is_off = True
            case Step.MOVE:
                self._window.ask_elsewhere()
            case Step.CLOCK_IS_RIGHT:
                self._answers.clock = self._clock_setting()
            case Step.TRUE_SPEED:
                self._controller.submit(speed.request(1))
            case Step.BACK_UP:
                self._controller.submit(backup.request())
            case Step.COPY:
                self._ask_where_to_copy()
            case Step.PHONES:
                self._window.show_phones()
        self.changed.emit()

    def _ask_where_to_copy(self) -> None:
        own = self._session.path
        suggested = unused_path(_stick(own) or own.parent, f"{own.stem} copy", ".zip")
        ask_campaign(self._body, self._window.preferences, "Save a copy", self._save_copy, suggested, TO_COPY)

    def _save_copy(self, path: Path) -> None:
        wanted = Copy(path, self._wall(), len(self._session.history.shown))
        is_new = not os.path.lexists(path)  # A file is never replaced, so one that is there already is not this copy.
        if self._controller.submit(copy.request(str(path))).state == "done" and is_new:
            self._answers.copying = wanted
