"""A live session, hosted by a loop on a driven clock: no Qt."""

import subprocess
import sys

import pytest

from gm_companion.campaign.records import TABLES
from gm_companion.campaign.subjects import SUBJECT_OF_TABLE, Subject
from gm_companion.language.request import Request
from gm_companion.rules.refusal import Refusal
from gm_companion.session.live import LiveSession
from tests.play import Play


class Host:
    """Does all that a window or a server has to: it listens, and wakes the session when that asks."""

    def __init__(self, play):
        self.play = play
        self.live = LiveSession(play.session)
        self.heard = []
        self.live.listeners.append(self.heard.append)
        self.live.wake()
        self.start = play.clock.wall()

    def do(self, *lines):
        for line in lines:
            self.live.submit(Request(line))
        return self.heard[-1].subjects

    def pass_time(self, seconds):
        """Gives the news of that time."""
        self.heard.clear()
        left = round(seconds * 1000)
        while (wait := self.live.until_wake()) <= left:
            self.play.clock.wait(wait / 1000)
            left -= wait
            self.live.wake()
        self.play.clock.wait(left / 1000)
        return self.heard

    def sounds(self, seconds):
        """Each with the real milliseconds from the start at which it was heard."""
        rung = []
        self.live.listeners.append(lambda news: rung.append((self.play.clock.wall() - self.start, news.sound)))
        self.pass_time(seconds)
        return [(at, sound) for at, sound in rung if sound]


@pytest.fixture
def host(tmp_path):
    with Play(tmp_path, live=True) as play:
        yield Host(play)


def test_it_loads_no_qt():
    check = "import sys, gm_companion.session.live; sys.exit('PySide6' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0


def test_every_table_has_a_subject():
    assert SUBJECT_OF_TABLE.keys() == TABLES.keys()


def test_listeners_hear_what_changed_by_subject(host):
    assert host.do("add Guy") == {Subject.CAST, Subject.DEADLINES, Subject.CHRONICLE}
    assert host.do("down Guy") == {Subject.FIELD, Subject.DEADLINES, Subject.CHRONICLE}
    assert host.do("give Guy 2 marks") == {Subject.MONEY, Subject.CHRONICLE}
    assert host.do("undo") == {Subject.MONEY, Subject.CHRONICLE}
    assert host.do("show Guy") == set()
    with pytest.raises(Refusal):
        host.do("heal Nobody 1")
    assert host.heard[-1].subjects == set()


def test_turning_to_another_duel_is_news_once(host):
    host.do("add A blades", "add B blades", "add C blades", "add D blades", "duel A vs B", "duel C vs D")
    assert Subject.DUELS in host.do("duel A")
    assert [news.subjects for news in host.pass_time(2)] == [set(), set()]


def test_every_listener_hears_the_same(host):
    second = []
    host.live.listeners.append(second.append)
    host.do("halt")
    assert second == host.heard[-1:]
    assert second[0].present.halted


def test_an_edit_of_the_file_is_news_too(host):
    host.do("add Guy")
    host.play.reopen()
    host = Host(host.play)
    host.play.path.write_text(host.play.path.read_text("utf-8").replace('"Guy"', '"Gaston"'), "utf-8")
    assert any(Subject.CAST in news.subjects for news in host.pass_time(5))
    assert host.heard[-1].present.campaign.cast[0].name == "Gaston"


def test_it_asks_to_be_woken_on_the_second(host):
    host.play.clock.wait(0.3)
    host.live.tick()
    assert host.live.until_wake() == 700
    assert [news.subjects for news in host.pass_time(3)] == [set()] * 3


@pytest.mark.parametrize("unseen", [False, True])
def test_an_alarm_is_heard_at_its_very_millisecond(host, unseen):
    host.live.unseen = unseen
    host.pass_time(0.25)
    host.do("timer Fuse 3m")
    assert host.sounds(200) == [(120_250, "warning"), (180_250, "alarm")]


def test_a_practice_that_is_sped_up_rings_sooner(host):
    host.do("speed 30", "timer Fuse 3m")
    assert host.sounds(7) == [(4000, "warning"), (6000, "alarm")]


def test_unseen_it_is_woken_seldom(host):
    host.live.unseen = True
    host.live.tick()
    assert len(host.pass_time(60)) == 6


def test_a_request_after_sleep_is_told_after_the_gap(host):
    host.do("add Guy", "down Guy")
    host.play.clock.wait(11 * 60)
    host.heard.clear()
    host.do("note awake")
    gap, note = host.heard
    assert gap.gap.end - gap.gap.start == 11 * 60_000
    assert (gap.sound, note.gap, note.subjects) == ("death", None, {Subject.CHRONICLE})


def test_history_is_sealed_only_in_a_lull_with_nothing_about_to_fall_due(host, monkeypatch):
    sealed = []
    monkeypatch.setattr(host.live, "do_chore", lambda _: sealed.append(host.play.clock.wall() - host.start))
    host.pass_time(50)
    host.do("timer Fuse 130s")
    host.pass_time(100)
    assert sealed == [120_000]  # A minute from the request would have been ten seconds before the warning.


def test_a_fault_in_the_watch_neither_stops_the_ticks_nor_spins(host, monkeypatch):
    host.pass_time(0.5)
    host.do("timer Fuse 2s")
    host.pass_time(1.75)
    monkeypatch.setattr(host.live.watch, "look", lambda _: 1 / 0)
    host.play.clock.wait(0.25)
    with pytest.raises(ZeroDivisionError):
        host.live.wake()
    assert host.live.until_wake() == 500
