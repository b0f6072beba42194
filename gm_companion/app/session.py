"""The open campaign: run a command, and have it safe on disk before saying so."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import Self

from msgspec.structs import replace

from gm_companion.app.clocks import Clock
from gm_companion.app.jobs import finished
from gm_companion.app.saver import Saver
from gm_companion.app.timeline import Timeline
from gm_companion.campaign.history import History, Kind, Line, packed
from gm_companion.campaign.present import Present
from gm_companion.campaign.records import Alarms, Change
from gm_companion.campaign.sealing import sealing
from gm_companion.campaign.state import Campaign
from gm_companion.commands.effects import Job, SaveCopy
from gm_companion.commands.interpreter import Outcome, interpret, interpret_reopening
from gm_companion.storage.files import Unreadable, Unsaved, unused_path
from gm_companion.storage.store import Store
from gm_companion.views.deadlines import still_acknowledged


class Session:
    """A `live` session is the window's: it holds the campaign from the start, and goes on taking calls when the disk
    won't. Any other claims the campaign at its first change, and refuses what it can't save."""

    def __init__(self, path: Path, clock: Clock, *, live: bool = False) -> None:
        self._clock, self._live = clock, live
        self.dice = Random()
        self._store = Store(path, clock.wall())
        self._saver = Saver(self._store)
        self._unsaved: list[tuple[Line, Campaign]] = []
        self._journal_trouble = self._edit_trouble = ""
        self.path, self.folder = self._store.path, self._store.folder
        self._take_stock()
        if live:
            try:
                self._claim()
            except Unsaved as refusal:
                self._journal_trouble = refusal.message

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _take_stock(self) -> None:
        self.campaign, stamp = self._store.saved
        self.timeline = Timeline(self._clock, self.campaign.anchor, stamp.as_of)

    def _claim(self) -> None:
        known = self.campaign
        self._store.claim("the GM Companion window" if self._live else "gm-companion run", self._clock.wall())
        self._journal_trouble = ""
        if self._store.saved.campaign is not known:
            self._take_stock()

    @property
    def history(self) -> History:
        return self._store.history

    @property
    def read_only(self) -> bool:
        return not self._store.claimed

    @property
    def unsaved(self) -> int:
        """Changes that are only in memory."""
        return len(self._unsaved)

    @property
    def trouble(self) -> str:
        """Why saving isn't working; empty when it is."""
        return self._journal_trouble or self._edit_trouble or self._saver.trouble

    def present(self) -> Present:
        return Present(self.campaign, self.timeline.now())

    def notices(self) -> list[str]:
        """What the user should be told, once."""
        notices, self._store.notices = self._store.notices, []
        return [*notices, *self.timeline.notices()]

    def preview(self, line: str) -> Outcome:
        """What `run` would do."""
        outcome = interpret(self.present(), self.history, line, Random())
        self.timeline.allow(outcome.effect, self._live)
        if outcome.rolled:
            outcome.message = "The dice are rolled when you press Enter."
        return outcome

    def _interpret(self, line: str, dice: Random) -> Outcome:
        outcome = interpret_reopening(self.present(), self.history, line, dice)
        self.timeline.allow(outcome.effect, self._live)
        return outcome

    def run(self, line: str) -> Outcome:
        """Raises a refusal, and then nothing has changed."""
        self.tend()
        outcome = self._interpret(line, self.dice)
        if outcome.kind and self.read_only:
            self._claim()
            outcome = self._interpret(line, self.dice)
        if outcome.kind:
            self._anchor(outcome.at)
            if outcome.reopened:
                self._commit("aside", outcome.at, outcome.reopened)
            self._commit(outcome.kind, outcome.at, outcome.changes, outcome)
            self._rearm_alarms()
            if not self._live and outcome.kind == "entry" and outcome.entry % 1000 == 0:
                self.seal()
        self.timeline.follow(effect := outcome.effect)
        if isinstance(effect, SaveCopy):
            self.save_copy(Path(os.path.expanduser(effect.path)))
        elif isinstance(effect, Job) and not (effect.slow and self._live):  # The window has workers for those.
            outcome.message, outcome.data, _ = finished(effect, effect.work(*effect.arguments), self.folder)
        return outcome

    def seal(self) -> None:
        """It may take a few tenths of a second, so the window does it when nothing is about to fall due."""
        if not (self.read_only or self.trouble) and (
            changes := sealing(present := self.present(), self.history.serial + 1)
        ):
            with suppress(Unsaved):
                self._commit("aside", present.moment.at, changes)

    def save_copy(self, path: Path) -> None:
        self._store.copy_to(path, self.campaign, self.timeline.now().at)

    def tend(self) -> None:
        """Housekeeping, before each command and each second: retry what failed, and take in what others did."""
        now = self.timeline.now()
        try:
            if self.read_only:
                if self._store.refresh(now.at):
                    self._take_stock()
            elif self._flush() and self._store.take_in_edit(now.at):
                self.campaign, self._edit_trouble, self._saver.trouble = self._store.saved.campaign, "", ""
                self._saver.now()  # The journal may refer to an id only once the file has it.
        except (Unreadable, Unsaved) as refusal:
            self._edit_trouble = f"{refusal.message} The file is left as it is; calls still go into the journal."
        if not self.read_only:
            if self._live:
                self._anchor(now.at)
            if not self._store.edited:
                self._edit_trouble = ""
            self._saver.soon()

    def _anchor(self, at: int) -> None:
        """Record how the timeline now stands to the wall clock, if that has changed."""
        if anchor := self.timeline.new_anchor(self.campaign.anchor, f"a{self.history.serial + 1}-{at}", at):
            self._commit("aside", at, [Change("anchors", anchor.id, None, anchor)])

    def _rearm_alarms(self) -> None:
        present, old = self.present(), self.campaign.alarms
        if old.acknowledged and (new := Alarms(still_acknowledged(present))) != old:
            with suppress(Unsaved):  # The command itself is saved, and must not be reported as refused.
                self._commit("aside", present.moment.at, [Change("alarms", "alarms", old, new)])

    def _commit(self, kind: Kind, at: int, changes: Sequence[Change], outcome: Outcome | None = None) -> None:
        line = Line(self.history.serial + 1, kind, at, records=packed(changes))
        if outcome and kind != "aside":
            line = replace(
                line, entry=outcome.entry, words=outcome.words, message=outcome.message, happened=outcome.happened
            )
        worked_out = outcome and outcome.before is self.campaign
        campaign = outcome.campaign if outcome and worked_out else self.campaign.applied(changes)
        if self._live:
            self._unsaved.append((line, campaign))
            self._flush()
        else:
            self._store.append(line, campaign)
        self.campaign = campaign
        self.history.add(line)
        self._saver.soon()

    def _flush(self) -> bool:
        try:
            while self._unsaved:
                self._store.append(*self._unsaved[0])
                del self._unsaved[0]
        except Unsaved as refusal:
            self._journal_trouble = refusal.message
            return False
        self._journal_trouble = ""
        return True

    def close(self) -> None:
        if not self.read_only:
            self.tend()
            self.seal()
            self._saver.now()
            if self._store.edited and self._store.behind:
                self._leave_a_copy()
            self._store.release()

    def _leave_a_copy(self) -> None:
        """The file wasn't ours to write, and may never again match the journal."""
        copy = unused_path(self._store.folder, "as the app had it", ".toml")
        with suppress(Unsaved):
            self.save_copy(copy)
            self._store.notices.append(f"The campaign as the app had it is kept as {copy}.")
