"""Whatever happens in a weekend, no way of keeping it changes an answer."""

from contextlib import suppress
from random import Random

import pytest

from gm_companion.campaign import sealing
from gm_companion.rules.refusal import Refusal
from gm_companion.storage.file.document import Document
from tests.campaign.weekend import CAST, answers, weekend_line
from tests.play import Play
from tests.storage.copies.laptops import Laptop, carry

SEEDS = range(8)


@pytest.fixture(autouse=True)
def no_waiting_for_the_disk(monkeypatch):
    monkeypatch.setattr("os.fsync", lambda _: None)


def reply(play, line):
    """None for a refusal."""
    with suppress(Refusal):
        return play.do(line)
    return None


def play_on(dice, play, length):
    for _ in range(length):
        reply(play, weekend_line(dice, play))
    play.do("note That is all")


@pytest.mark.parametrize("seed", SEEDS)
def test_sealing_and_reopening(tmp_path, monkeypatch, seed):
    monkeypatch.setattr(sealing.sealing, "__defaults__", (1,))
    dice = Random(seed)
    (tmp_path / "twin").mkdir()
    with Play(tmp_path) as play, Play(tmp_path / "twin") as twin:
        monkeypatch.setattr(twin.session, "seal", lambda: None)
        play.do(CAST)
        twin.do(CAST)
        for step in range(1, 101):
            line = "advance 2d" if step == 50 else weekend_line(dice, play)
            assert reply(play, line) == reply(twin, line), line
            play.session.seal()
            if step == 50:
                assert play.session.campaign.seal
            if step % 25 == 0:
                play.reopen()
            if step % 10 == 0:
                assert answers(play) == answers(twin)


@pytest.mark.parametrize("seed", SEEDS)
def test_undoing_everything_and_redoing_it(play, seed):
    play.do(CAST)
    play_on(Random(seed), play, 80)
    expected = answers(play)
    while play.session.history.undoable:
        play.do("undo")
    assert play.cast("name") == []
    play.reopen()
    while play.session.history.redoable:
        play.do("redo")
    assert answers(play) == expected


@pytest.mark.parametrize("seed", SEEDS)
def test_merging_two_laptops_and_restoring_a_backup(tmp_path, seed):
    dice = Random(seed)
    with Laptop(tmp_path / "a") as home, Laptop(tmp_path / "b", home.clock) as away:
        home.sit(CAST, "event start with *")
        carry(home, away)
        for laptop in (home, away):
            laptop.sit()
            play_on(dice, laptop, 20)
        carry(away, home)
        home.sit("catch up")
        while clashes := home.clashes:
            home.do(f"keep {dice.choice(clashes[0]['choices'])} 1")
        expected = answers(home)
        home.reopen()
        alone = Document("zenda.toml", home.path.read_bytes(), home.clock.wall()).contents
        assert (alone.campaign.tables, alone.edit, alone.hints) == (home.session.campaign.tables, None, [])
        home.do("backup")
        (by_hand, *_) = home.show("backups")["backups"]
        for line in ("halt Ford", "afflict 2 Hex harm=1", "2 1b", "2 1b", "merge 3 into 2", "remove cue Toast"):
            reply(home, line)
        number = next(each["number"] for each in home.show("backups")["backups"] if each["file"] == by_hand["file"])
        home.do(f"backup restore {number}")
        assert answers(home) == expected
