"""The tray with no window: what it keeps, through kills, damage and a disk that fails."""

import shutil
from unittest import mock

import pytest

from gm_companion.campaign.records import Title
from gm_companion.language.request import Request
from gm_companion.rules.refusal import Refusal
from gm_companion.session.clocks import DrivenClock
from gm_companion.session.session import Session
from gm_companion.session.tray.choices import about_a_line
from gm_companion.storage.disk import OutOfReach
from gm_companion.storage.rescue import recover_from_backup
from gm_companion.storage.store import TRAY, create_campaign


@pytest.fixture
def clock():
    return DrivenClock(1_800_000_000_000)


@pytest.fixture
def session(tmp_path, clock):
    path = tmp_path / "tent" / "zenda.toml"
    path.parent.mkdir()
    create_campaign(path, Title("Zenda"))
    with Session(path, clock, live=True) as session:
        session.run("add Odile number=17")
        yield session


@pytest.fixture
def after_a_kill(session, clock, tmp_path):
    """Opens what is on the disk at this moment, with nothing closed first."""
    opened = []

    def reopen(damage=lambda path: None):
        folder = tmp_path / f"killed {len(opened)}"
        shutil.copytree(session.path.parent, folder, ignore=shutil.ignore_patterns("*lock*", ".*"))
        damage(folder / session.folder.name / TRAY)
        opened.append(Session(folder / session.path.name, clock, live=True))
        opened[-1].tend()
        return opened[-1]

    yield reopen
    for each in opened:
        each.close()


def keep(session, text, **fields):
    return session.tray.keep(Request(text, **fields), "It was refused.", session.timeline.now().at)


def texts(session):
    return [line.text for line in session.tray.waiting]


def take_first_reading(session, line):
    choice = about_a_line(session, session.present(), line, line.text).choices[0]
    return session.submit(session.tray.settling(line, choice.request))


def test_a_line_outlasts_a_kill_with_its_time_and_its_author(session, clock, after_a_kill):
    keep(session, "Odlie 1b", author="Kit")
    clock.wait(300)
    again = after_a_kill()
    outcome = take_first_reading(again, again.tray.waiting[0])
    assert (outcome.author, outcome.at - outcome.happened, texts(again)) == ("Kit", 300_000, [])


def test_a_kill_while_settling_neither_loses_the_line_nor_counts_it_twice(session, after_a_kill):
    line = keep(session, "Odlie 1b")
    request = session.tray.settling(line, line.request("17 1b"))
    assert texts(after_a_kill()) == ["Odlie 1b"]
    session.submit(request)
    again = after_a_kill()
    assert texts(again) == []
    again.run("undo")
    assert texts(again) == ["Odlie 1b"]


def test_a_line_that_was_settled_as_an_undo_does_not_come_back(session):
    line = keep(session, "udno")
    take_first_reading(session, line)
    assert (texts(session), len(session.campaign.everyone)) == ([], 0)


def test_a_phone_s_call_that_is_sent_again_is_one_line_and_one_entry(session):
    sent = {"author": "Kit", "phone": "Kit", "key": "a"}
    line = keep(session, "57 1b", **sent)
    assert keep(session, "57 1b", **sent) is line
    take_first_reading(session, line)
    with pytest.raises(Refusal, match="gone to the tray"):
        session.submit(Request("57 1b", **sent))
    assert (texts(session), len(session.run("show 57").data["wounds"])) == ([], 1)


@pytest.mark.parametrize("rubbish", [b'{"key": "torn', b"\xff\x00", b'{"key":"a","text":"b","reason":"","at":-1}'])
def test_damage_spares_the_other_lines_and_is_told_and_kept(session, after_a_kill, rubbish):
    keep(session, "57 1b")
    again = after_a_kill(lambda path: path.write_bytes(rubbish + b"\n" + path.read_bytes()))
    copy = again.folder / "damaged tray.txt"
    assert texts(again) == ["57 1b"]
    assert rubbish in copy.read_bytes()
    assert any(str(copy) in notice for notice in again.notices())


def test_a_file_that_is_out_of_reach_is_not_written_over(session, after_a_kill):
    keep(session, "57 1b")
    with mock.patch("gm_companion.session.tray.file.read_bytes", side_effect=OutOfReach("It is in use.")):
        again = after_a_kill()
        line = keep(again, "58 1b")
        assert again.tray.unsaved == [line]
        assert sum("It is in use." in notice for notice in again.notices()) == 1
    again.tend()
    assert (texts(again), again.tray.unsaved) == (["57 1b", "58 1b"], [])


def test_half_a_surrogate_pair_stops_nothing_from_being_saved(session, after_a_kill):
    keep(session, "57 \ud83d")
    assert texts(after_a_kill()) == ["57 ?"]


@pytest.mark.parametrize("text", ["safety Odlie asthma", "saftey Odile asthma"])
def test_what_may_be_a_safety_note_is_never_written(session, text):
    line = keep(session, text)
    keep(session, "57 1b")
    assert b"asthma" not in (session.folder / TRAY).read_bytes()
    assert session.tray.unsaved == [line]


def test_the_tray_follows_the_campaign_to_a_new_file(session, clock, tmp_path):
    keep(session, "57 1b")
    recovered, _ = recover_from_backup(session.path, clock.wall())
    session.run(f'save as "{(tmp_path / "elsewhere.toml").as_posix()}"')
    session.tend()
    assert b"57 1b" in (tmp_path / "elsewhere.history" / TRAY).read_bytes()
    with Session(recovered, clock, live=True) as again:
        again.tend()
        assert texts(again) == ["57 1b"]


def test_only_finished_lines_are_ever_forgotten(session, after_a_kill):
    with mock.patch("gm_companion.session.tray.lines.MOST_FINISHED", 2):
        keep(session, "57 1b")
        for number in range(5):
            session.tray.throw_out(keep(session, f"chatter {number}"))
    assert len((session.folder / TRAY).read_bytes().splitlines()) == 3
    assert texts(after_a_kill()) == ["57 1b"]
