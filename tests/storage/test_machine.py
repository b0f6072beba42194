"""Play of all three games, among undo, restarts, crashes, time, backups, hand edits and a failing disk."""

import errno
import shutil
import tempfile
import tomllib
from pathlib import Path
from random import Random
from unittest import mock

from hypothesis import HealthCheck, Phase, note, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from gm_companion.campaign.present import Present
from gm_companion.campaign.records import entered
from gm_companion.campaign.reopening import Reopened
from gm_companion.campaign.sealing import sealing
from gm_companion.campaign.state import Campaign
from gm_companion.campaign.work import completed
from gm_companion.games.lace.character import character_data
from gm_companion.rules.refusal import Refusal
from gm_companion.storage.file.document import Document
from tests.campaign.test_properties import any_line as lace_line
from tests.campaign.test_tabletop_properties import LINES as TABLETOP
from tests.play import Play

CAST = """
add Man x3 weapon=rapier technique=3 xp=40 magic=7
learn 1 "Bind Wounds" 3m
learn 2 Cauterise 1m
learn 3 Dodge 3m reaction
tie 1 Home 3
add Guard x3 blades fudge-points=2 acrobatics=good luck=good
add Wit x2 stunts
trait 7,8 Nimble 5
duel 7 vs 8 on Fighter
duel 4 vs 5,6
"""
BETWEEN = [
    *["event start with 1,2", "checkin {who}", "checkout {who}", "event end xp=3", "event name Fête"] * 2,
    *["xp {who} 3 Held the ford", "buy {who} strength", "skill {who} Knives 2", "refund {who}", "recover {who}"],
    *["trade {who} endurance reason", 'work {who} "A ride" 1d', "advance 1d", "hide {who}", "reveal {who}"],
    *["give {who} 2 marks", "pay {who} 1 mark to {other}", "share 3 marks among 1,2 for “loot”"],
    *["ability Glow 30s spell Knives=1 lasts=10m", "buy {who} Glow", "use {who} Glow on {other}", "dispel {who} Glow"],
    *[
        "catalogue skill Juggling dexterity=6",
        "catalogue remove Juggling",
        "template {who} Stock",
        "add Copy template=Stock x2",
    ],
    *["world add place Mill part-of=Ruritania", r'world set Mill text="One. \n\n GM: two \\ \n"', "world remove Mill"],
    *["world link Mill haunted-by Man 1 secret", "world write Zenda Mined.", "world pin Mill 13.1,50.4"],
    *['set {who} notes=" two  words " homeland=Hungary', "plan first {who}", "plan walk 30s", "note Rain"],
    *["reassign e{entry} to {who}", "why {who}", "search mill", "show public", "show event", "show downtime"],
]
SEEDS = st.integers(0, 10**6)


def any_line(dice, play):
    who, other = dice.choices("123", k=2)
    fighter, foe = dice.choices("456", k=2)
    return dice.choice(
        [
            lace_line(dice, play),
            dice.choice(BETWEEN).format(who=who, other=other, entry=play.session.history.last_entry),
            dice.choice(TABLETOP).format(who=fighter, other=foe, wit=dice.choice("78"), anyone=dice.choice("45678")),
        ]
    )


class Referee(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp())
        self.patches = [
            mock.patch("os.fsync"),
            mock.patch("gm_companion.session.saving.recorder.sealing", lambda present, line: sealing(present, line, 3)),
        ]
        for patch in self.patches:
            patch.start()
        self.play = Play(self.folder)
        self.backed_up = None
        self.comments = 0

    def teardown(self):
        self.play.close()
        for patch in self.patches:
            patch.stop()
        shutil.rmtree(self.folder)

    @property
    def session(self):
        return self.play.session

    def records(self):
        """With sealing taken back, and without the app's own notes, which undo and a restore leave alone."""
        reopened = Reopened(Campaign(self.session.campaign.tables), self.session.history)
        while reopened.campaign.seal:
            completed(reopened.once())
        campaign = reopened.campaign
        # Undoing an event's end never restarts the game: a halt of the app's own stays behind.
        clock = {key: each for key, each in campaign.tables["clock"].items() if entered(key)[1] < 900_000}
        return {**campaign.tables, "clock": clock, "alarms": None, "anchors": None, "duel": None}

    def attempt(self, line):
        note(line)
        self.session.tend()
        before = self.session.campaign, self.play.journal.read_bytes()
        try:
            return self.session.run(line)
        except Refusal as refusal:
            assert refusal.message
            assert (self.session.campaign, self.play.journal.read_bytes()) == before
            return None

    @initialize(seed=SEEDS)
    def muster(self, seed):
        self.session.dice = Random(seed)
        self.play.do(CAST)

    @rule(seed=SEEDS)
    def play_on(self, seed):
        dice = self.session.dice = Random(seed)
        for _ in range(8):
            self.attempt(any_line(dice, self.play))

    @rule(seed=SEEDS)
    def call_undo_and_redo(self, seed):
        dice = self.session.dice = Random(seed)
        for _ in range(4):
            before = self.records()
            if (outcome := self.attempt(any_line(dice, self.play))) and outcome.kind == "entry":
                after = self.records()
                self.play.do("undo")
                assert self.records() == before
                self.play.do("redo")
                assert self.records() == after

    @rule(seconds=st.sampled_from([0.4, 45, 700, 90_000]))
    def wait(self, seconds):
        self.play.clock.wait(seconds)

    @rule(crash=st.booleans())
    def restart(self, crash):
        self.play.do("take over")  # Only a writer brings the file up to date.
        before = self.records(), self.play.show("cast"), list(self.session.history.shown)
        self.session.notices()
        if crash:
            self.play.crash()
        self.play.reopen()
        assert (self.records(), list(self.session.history.shown)) == (before[0], before[2])
        assert [who["status"] for who in self.play.show("cast")["characters"]] == [
            who["status"] for who in before[1]["characters"]
        ]
        if not crash:
            alone = Document("zenda.toml", self.play.path.read_bytes(), self.play.clock.wall()).contents
            assert (alone.campaign.tables, alone.hints) == (self.session.campaign.tables, [])
            assert self.session.notices() == []

    @rule()
    def back_up_or_restore(self):
        if not self.backed_up:
            self.play.do("backup")
            self.backed_up = self.session.backups()[0].number, self.records()
            return
        (number, then), now, self.backed_up = self.backed_up, self.records(), None
        if self.session.run(f"backup restore {number}").kind:
            assert self.records() == {**then, "notes": now["notes"]}  # The Chronicle is never restored.
            self.play.do("undo")
        assert self.records() == now

    @rule()
    def comment_in_an_editor(self):
        before, self.comments = self.records(), self.comments + 1
        with self.play.path.open("a", encoding="utf-8") as file:
            file.write("# By hand\n")
        self.session.tend()
        assert self.records() == before

    @rule(seed=SEEDS)
    def call_on_a_full_disk(self, seed):
        self.play.do("note Filling")
        with mock.patch("os.fsync", side_effect=OSError(errno.ENOSPC, "No space left on device")):
            outcome = self.attempt(any_line(Random(seed), self.play))
        assert not (outcome and outcome.kind)

    @invariant()
    def what_is_remembered_is_what_the_records_say(self):
        present = self.session.present()
        afresh = Present(Campaign(present.campaign.tables), present.moment)
        for who in present.campaign.cast:
            assert (data := character_data(present, who)) == character_data(afresh, who)
            assert data["hp"] <= data["max_hp"] and 0 <= data["drive"] <= data["max_drive"]

    @invariant()
    def the_file_is_toml_and_has_every_comment(self):
        assert tomllib.loads(text := self.play.path.read_text("utf-8"))["format"] == 2
        assert text.count("# By hand") == self.comments


TestReferee = Referee.TestCase
TestReferee.settings = settings(
    max_examples=25,
    stateful_step_count=25,
    phases=[Phase.generate],  # A seed doesn't shrink.
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
