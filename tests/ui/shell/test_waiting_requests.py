"""The window goes on while a request reopens sealed history."""

from unittest import mock

import pytest

from gm_companion.campaign.reopening import Reopened
from gm_companion.campaign.tables.baselines import Sealed
from gm_companion.campaign.work import Progress
from gm_companion.language.request import Request
from gm_companion.storage.disk import OutOfReach
from gm_companion.ui.shell.progress import ProgressLine
from gm_companion.ui.tabs.chronicle.story import Story
from tests.play import Play
from tests.session.test_long_work import OLD_HIT, with_a_sealed_past
from tests.ui.referee import Referee, settle


class Brake:
    """Reopening goes no further until it is let go."""

    def __init__(self, monkeypatch):
        self.is_on = True
        once = Reopened.once

        def braked(reopened):
            while self.is_on:
                yield Progress("Reopening sealed history")
            yield from once(reopened)

        monkeypatch.setattr(Reopened, "once", braked)


@pytest.fixture
def brake(monkeypatch):
    return Brake(monkeypatch)


@pytest.fixture
def referee(qtbot, tmp_path, brake):
    with Play(tmp_path, "2027-05-01T13:50:00") as play:
        with_a_sealed_past(play)
    referee = Referee(play.path)
    yield referee
    brake.is_on = False
    referee.quit()


def let_go(referee, brake, qtbot):
    brake.is_on = False
    qtbot.waitUntil(lambda: not referee.body.controller.jobs.progress, timeout=30_000)
    settle()


def entries(referee):
    return [line.words for line in referee.body.controller.session.history.shown]


def test_alarms_ring_and_calls_are_taken_meanwhile(referee, brake, qtbot):
    referee.enter("timer Fuse 10s")
    assert referee.enter(f"void {OLD_HIT}") == "Reopening sealed history… Calls can go on meanwhile."
    qtbot.waitUntil(referee.window.findChild(ProgressLine).isVisible)
    referee.wait(10)
    assert referee.sounds.played
    assert "Anna" in referee.enter("hit Anna 1b")
    referee.body.controller.live.submit(Request("hit Anna 2la", phone="Sam", key="1"))
    assert "under way already" in referee.enter(f"void {OLD_HIT}")
    let_go(referee, brake, qtbot)
    assert "Struck out" in referee.reply
    assert entries(referee)[-4:] == ["timer Fuse 10s", "hit Anna 1b", "hit Anna 2la", f"void {OLD_HIT}"]
    assert not referee.window.findChild(ProgressLine).isVisible()


@pytest.mark.parametrize("how", ["undo", "Stop"])
def test_it_can_be_stopped_and_then_nothing_has_changed(referee, brake, qtbot, how):
    referee.enter("hit Anna 1b")
    before = referee.body.controller.session.campaign
    referee.enter(f"void {OLD_HIT}")
    if how == "undo":
        referee.press("Ctrl+Z")
    else:
        qtbot.waitUntil(referee.window.findChild(ProgressLine).isVisible)
        referee.click(referee.button("Stop"))
    let_go(referee, brake, qtbot)
    assert "Stopped" in referee.reply
    assert referee.body.controller.session.campaign is before
    assert not referee.body.tray_actions.lines


def test_undo_takes_back_a_call_that_came_after_it(referee, brake, qtbot):
    referee.enter(f"void {OLD_HIT}", "hit Anna 1b")
    assert "Undid" in referee.enter("undo")
    let_go(referee, brake, qtbot)
    assert "Struck out" in referee.reply


def test_closing_finishes_it(referee, brake):
    referee.enter(f"void {OLD_HIT}")
    brake.is_on = False
    referee.window.close()
    referee.restart()
    assert entries(referee)[-1] == f"void {OLD_HIT}"


def test_a_line_that_is_refused_in_the_end_waits_in_the_tray_with_its_time(referee, brake, qtbot):
    made = referee.body.controller.present.moment.at
    referee.enter("amend Guy 2la")
    referee.wait(5)
    referee.enter("hit Guy 1ra")
    let_go(referee, brake, qtbot)
    assert [(line.text, line.at) for line in referee.body.tray_actions.lines] == [("amend Guy 2la", made)]


def test_a_whole_story_is_told_once_it_has_been_reopened(referee, brake, qtbot):
    referee.enter("why Guy all")
    let_go(referee, brake, qtbot)
    assert referee.tab == "Chronicle"
    story = referee.page.findChild(Story)
    qtbot.waitUntil(lambda: any(step.entry == OLD_HIT for step in story.why.steps), timeout=30_000)
    assert "Reading" not in story.verdict.text()
    assert OLD_HIT not in referee.body.controller.session.campaign.facts


@pytest.mark.parametrize("how", ["undo", "Ctrl+Z"])
def test_undo_stops_it_even_if_the_entry_before_is_long_to_undo(referee, brake, qtbot, monkeypatch, how):
    monkeypatch.setattr("gm_companion.campaign.groundwork.LONG_LINE", 0)
    referee.enter(f"void {OLD_HIT}")
    before = entries(referee)
    with pytest.raises(Sealed):
        referee.body.controller.session.preview(Request("undo"))
    referee.enter(how) if how == "undo" else referee.press(how)
    let_go(referee, brake, qtbot)
    assert "Stopped" in referee.reply and entries(referee) == before


def test_an_undo_that_names_an_entry_leaves_it_under_way(referee, brake, qtbot):
    referee.enter("hit Anna 1b", f"void {OLD_HIT}")
    assert "Undid" in referee.enter(f"undo e{referee.body.controller.session.history.last_entry}")
    let_go(referee, brake, qtbot)
    assert "Struck out" in referee.reply


def test_a_line_from_the_tray_is_out_of_reach_while_it_waits_and_comes_back_as_edited(referee, brake, qtbot):
    tray = referee.body.tray_actions
    referee.enter("void e4x")
    tray.enter(f"void {OLD_HIT}", tray.lines[0])
    assert not tray.lines
    referee.body.controller.jobs.stop()
    assert [line.text for line in tray.lines] == [f"void {OLD_HIT}"]


def test_a_line_that_was_entered_twice_while_it_waited_goes_to_the_tray_once(referee, brake, qtbot):
    referee.enter(f"void {OLD_HIT}", f"void {OLD_HIT}")
    let_go(referee, brake, qtbot)
    referee.enter(f"void {OLD_HIT}")
    assert len(referee.body.tray_actions.lines) == 1


def test_a_ruling_that_reaches_back_is_held_by_a_doubt_like_any_other(referee, brake, qtbot):
    referee.enter("Anna 1b via Kit", "Anna 1b via Sam")
    line = f"void {OLD_HIT}; overrule dead Anna"
    assert referee.enter(line).startswith("Reopening")
    let_go(referee, brake, qtbot)
    assert "Before you rule a death" in referee.reply
    assert entries(referee)[-1] == "Anna 1b via Sam"
    assert [each.text for each in referee.body.tray_actions.lines] == [line]


def test_closing_warns_if_the_disk_refuses_what_was_under_way(referee, brake, qtbot):
    session = referee.body.controller.session
    referee.enter(f"void {OLD_HIT}")
    brake.is_on = False
    with mock.patch("gm_companion.storage.journal.log.sync_to_disk", side_effect=OSError("the disk is full")):
        assert not referee.window.close()
        assert session.unsaved
    session.tend()
    referee.restart()
    assert entries(referee)[-1] == f"void {OLD_HIT}"


def test_a_line_waits_in_the_tray_if_the_history_goes_before_it_is_reopened(referee, brake, qtbot):
    referee.enter(f"void {OLD_HIT}")
    with mock.patch("gm_companion.storage.journal.log.Journal.line", side_effect=OutOfReach("It has gone.")):
        let_go(referee, brake, qtbot)
    assert [line.text for line in referee.body.tray_actions.lines] == [f"void {OLD_HIT}"]
