"""A correction, a restore, a copy or a sealing that pauses, and the calls that are taken in its pauses."""

from contextlib import suppress
from random import Random

import pytest

from gm_companion.campaign.groundwork import Lengthy
from gm_companion.campaign.work import completed
from gm_companion.language.request import Request
from gm_companion.rules.refusal import Refusal
from gm_companion.session.clocks import DrivenClock
from gm_companion.session.session import Session
from tests.play import Having, Play

OLD_HIT = "e4"


def with_a_sealed_past(play):
    """Backup 1 has Guy's old hit, and none of the rest."""
    play.do("add Guy", "add Anna", "add Extra x60 hp=9", "hit Guy 1la")
    play.do("wait 1m", "backup")
    for _ in range(3):
        play.do("spend Extra* drive", *["hit Extra* 1b", "heal Extra* 1"] * 2)
        play.do("advance 2d")
        play.session.seal()
    assert OLD_HIT not in play.session.campaign.facts


@pytest.fixture
def play(tmp_path):
    with Play(tmp_path) as opened:
        with_a_sealed_past(opened)
        opened.live = True
        opened.reopen()
        yield opened


def begun(play, line):
    work = play.session.submitting(Request(line))
    next(work)
    return work


def restore(play, *more):
    backup = next(each for each in play.session.backups() if each.reason == "by hand")
    return " ".join([f"backup restore {backup.number}", *more])


def with_a_call_in_every_pause(play, work):
    """Gives the outcome, and how many there were."""
    number = 0
    while True:
        try:
            next(work)
        except StopIteration as end:
            return end.value, number
        play.clock.wait(0.001)
        if number < 100:
            play.do(f'timer "Fuse {number}" 30m')
        number += 1


def test_calls_in_every_pause_neither_starve_a_correction_nor_are_lost(play):
    outcome, calls = with_a_call_in_every_pause(play, begun(play, f"void {OLD_HIT}"))
    assert calls > 10 and outcome.entry == play.session.history.last_entry
    instants = [line.at for line in play.session.history.shown]
    assert instants == sorted(instants)
    play.crash()
    play.reopen()
    assert len(play.session.campaign.timers) == min(calls, 100)
    assert play.wounds("Guy", "grade") == []


def test_a_correction_counts_from_when_it_was_made(play):
    made = play.session.present().moment.at
    work = begun(play, f"retime {OLD_HIT} -4")
    play.clock.wait(30)
    play.do("hit Anna 1b")
    completed(work)
    hits = {fact.who: fact.at for fact in play.session.campaign.facts.values()}
    assert (hits["guy"], hits["anna"]) == (made - 240_000, made + 30_000)


def test_a_correction_never_falls_on_a_wound_that_came_after_it(play):
    work = begun(play, "amend Guy 2la")
    play.clock.wait(1)
    play.do("hit Guy 1ra")
    with pytest.raises(Refusal, match="now that means something else"):
        completed(work)
    assert play.wounds("Guy", "grade") == [1, 1]


def test_two_corrections_at_once_are_both_made(play):
    first = begun(play, f"void {OLD_HIT}")
    second = begun(play, "void e6")
    completed(first)
    completed(second)
    play.reopen()
    assert not {OLD_HIT, "e6"} & play.session.campaign.facts.keys()
    assert [line.words for line in play.session.history.shown[-2:]] == [f"void {OLD_HIT}", "void e6"]


@pytest.mark.parametrize("kind", ["correction", "restore"])
def test_nothing_is_changed_or_written_until_the_last_pause_is_over(play, kind):
    before = play.session.campaign
    journal = play.journal.read_bytes()
    for _ in begun(play, f"void {OLD_HIT}" if kind == "correction" else restore(play)):
        assert play.session.campaign is before
        assert play.journal.stat().st_size == len(journal)
    assert play.session.campaign != before


def test_a_kill_between_the_reopening_and_the_correction_changes_no_answer(play):
    cast = play.show("cast")
    play.close()
    file = play.path.read_bytes()
    play.reopen()
    play.do(f"void {OLD_HIT}")
    play.crash()
    *lines, _ = play.journal.read_bytes().splitlines(keepends=True)
    play.journal.write_bytes(b"".join(lines))
    play.path.write_bytes(file)
    play.reopen()
    assert OLD_HIT in play.session.campaign.facts
    assert play.show("cast") == cast


@pytest.mark.parametrize("line", [f"void {OLD_HIT}", "why Guy all", "amend Guy 2la"])
def test_a_preview_reads_no_sealed_history(play, monkeypatch, line):
    monkeypatch.setattr("gm_companion.campaign.reopening.Reopened.once", None)
    with pytest.raises(Refusal, match="reopened when you press Enter"):
        play.session.preview(Request(line))


@pytest.mark.parametrize("halt", ["", "halt"])
def test_a_restore_keeps_the_calls_that_were_taken_while_it_waited(play, halt):
    work = begun(play, restore(play, halt))
    play.clock.wait(2)
    play.do("halt", "hit Anna 2b")
    outcome, _ = with_a_call_in_every_pause(play, work)
    assert "What was entered after you asked for it stands." in outcome.message
    timers = len(play.session.campaign.timers)
    play.crash()
    play.reopen()
    assert play.wounds("Anna", "grade") == [2] and play.wounds("3", "grade") == []
    assert play.session.present().halted and timers > 10
    play.do("undo")
    assert play.wounds("Anna", "grade") == [2] and len(play.wounds("3", "grade")) == 6
    assert len(play.session.campaign.timers) == timers


def test_a_restore_that_would_take_away_someone_just_hit_is_refused(play):
    play.do("add Latecomer")
    work = begun(play, restore(play))
    play.do("hit Latecomer 3b")
    with pytest.raises(Refusal, match="Nothing was restored"):
        completed(work)
    assert play.wounds("Latecomer", "grade") == [3]


def test_a_correction_is_not_made_in_a_campaign_that_has_moved_meanwhile(play, tmp_path):
    work = begun(play, f"void {OLD_HIT}")
    play.do(f'save as "{tmp_path / "elsewhere.toml"}"')
    with pytest.raises(Refusal, match="moved meanwhile"):
        completed(work)
    assert play.wounds("Guy", "grade") == [1]


def test_a_copy_has_what_was_asked_for_before_it_and_not_what_came_while_it_was_made(play, tmp_path):
    correction = begun(play, f"void {OLD_HIT}")
    work = begun(play, f'copy "{tmp_path / "copy.toml"}"')
    completed(correction)
    next(work)
    play.do("hit Anna 2b")
    completed(work)
    with Session(tmp_path / "copy.toml", DrivenClock(play.clock.wall())) as copy:
        assert copy.run("show Anna").data == Having(wounds=[])
        assert copy.run("show Guy").data == Having(wounds=[])
    play.reopen()
    assert play.wounds("Anna", "grade") == [2]


def test_sealing_gives_way_to_a_call(play):
    play.do(f"void {OLD_HIT}")
    work = play.session.sealing()
    next(work)
    play.do("hit Anna 2b")
    completed(work)
    assert not play.session.campaign.seal and play.wounds("Anna", "grade") == [2]
    play.session.seal()
    assert play.session.campaign.seal


@pytest.fixture
def twins(tmp_path, monkeypatch):
    """The same record in a window and in a script, of a size that the window won't play through in one go."""
    monkeypatch.setattr("gm_companion.campaign.groundwork.MANY_FACTS", 100)
    monkeypatch.setattr("gm_companion.campaign.groundwork.LONG_LINE", 5000)
    for name in ("window", "script"):
        (tmp_path / name).mkdir()
    with Play(tmp_path / "window", live=True) as window, Play(tmp_path / "script") as script:
        for each in (window, script):
            each.do("add Guy", "add Extra x60 hp=9", "down Guy", "halt")
            each.clock.wait(900)
            each.do("go", "hit Extra* 1b", "heal Extra* 1", "hit Extra* 1la")
            each.clock.wait(60)
        yield window, script


@pytest.mark.parametrize("line", ["void e4", "retime e4 @14:09", "undo"])
def test_playing_much_through_again_pauses_and_gives_what_a_script_gets(twins, line):
    window, script = twins
    with pytest.raises(Lengthy):
        window.session.preview(Request(line))
    assert completed(begun(window, line)).message == script.do(line)
    assert window.show("cast") == script.show("cast")


def test_calls_taken_while_a_halt_is_struck_out_count_in_the_result(twins):
    window, script = twins
    work = begun(window, "void e4")
    for number in range(2, 7):
        next(work)
        for each in twins:
            each.do(f"hit {number} 2ra")
    assert completed(work).message == script.do("void e4")
    assert window.show("cast") == script.show("cast")
    assert window.session.campaign.facts == script.session.campaign.facts


def test_progress_in_reopening_only_goes_forward(play):
    work = begun(play, f"void {OLD_HIT}")
    done = [each.done for each in work if each.doing == "Reopening sealed history" and each.total]
    assert done == sorted(done) and len(set(done)) == 3


def test_a_kill_while_a_line_waits_leaves_it_in_the_tray_with_its_time(play):
    made = play.session.present().moment.at
    work = begun(play, f"void {OLD_HIT}")
    play.clock.wait(3)
    assert play.session.tray.waiting == []
    play.crash()
    play.reopen()
    play.session.tend()
    assert [(line.text, line.at) for line in play.session.tray.waiting] == [(f"void {OLD_HIT}", made)]
    work.close()


def test_a_kill_just_after_it_is_recorded_does_not_offer_it_again(play):
    completed(begun(play, f"void {OLD_HIT}"))
    play.crash()
    play.reopen()
    play.session.tend()
    assert play.session.tray.waiting == [] and play.wounds("Guy", "grade") == []


def test_a_line_that_waited_stays_out_of_the_tray_when_it_is_undone(play):
    play.do(f"void {OLD_HIT}", "undo")
    play.reopen()
    play.session.tend()
    assert play.session.tray.waiting == []


def test_a_restore_is_not_mixed_with_one_that_was_asked_for_before_it(play):
    play.do("hit Anna 1la")
    play.reopen()
    play.do("hit Anna 2ra")
    closing = next(each for each in play.session.backups() if each.reason == "at closing")
    first = begun(play, restore(play))
    assert "still under way" in play.refused(f"backup restore {closing.number}").message
    first.close()
    play.do(f"backup restore {closing.number}")
    assert play.wounds("Anna", "grade") == [1]


def test_a_hand_edit_in_a_pause_is_kept_with_the_correction(play):
    work = begun(play, f"void {OLD_HIT}")
    play.session._persistence._saver.now()
    play.path.write_text(play.path.read_text("utf-8").replace('"Anna"', '"Anne"  # Mine.', 1), "utf-8")
    play.session._persistence.finish_reading(play.session.present().moment.at)
    completed(work)
    play.reopen()
    assert play.wounds("Guy", "grade") == [] and play.cast("name")[1] == "Anne"
    assert "# Mine." in play.path.read_text("utf-8")


CORRECTIONS = ("void e4", "void e7", "retime e4 -4", "reassign e4 to Anna", "retime e8 -1", "void e11")
CALLS = (
    "hit {} 1la",
    "hit {} 2b -1",
    "heal {} 1",
    "spend {} drive",
    "halt",
    "go",
    "timer Fuse{} 5m",
    "note {}",
    "undo",
)


@pytest.mark.parametrize("seed", range(6))
def test_a_correction_that_waited_comes_to_what_a_script_gets_by_making_it_last(play, tmp_path, seed):
    dice = Random(seed)
    correction = CORRECTIONS[seed]
    (tmp_path / "script").mkdir()
    with Play(tmp_path / "script") as script:
        with_a_sealed_past(script)
        for each in (play, script):
            each.do("note Begun", "note Once", "note Twice")
        work = begun(play, correction)
        for _ in range(dice.randint(3, 12)):
            next(work)
            call = dice.choice(CALLS).format(dice.randint(2, 6))
            for each in (play, script):
                with suppress(Refusal):
                    each.do(call)
        assert completed(work).message == script.do(correction)
        play.crash()
        play.reopen()
        assert play.show("cast") == script.show("cast")


@pytest.mark.parametrize("calls", [0, 1, 1000])
def test_catching_up_pauses_and_keeps_both_sides_and_the_calls_taken_meanwhile(play, tmp_path, calls):
    play.close()
    (tmp_path / "other").mkdir()
    (tmp_path / "other" / "zenda.toml").write_bytes(play.path.read_bytes())
    with Play(tmp_path / "other", "2027-05-01T14:01:00") as other:
        other.do("hit Anna 1ra")
    play.reopen()
    play.do("hit Anna 2ll")
    play.close()
    play.path.write_bytes(other.path.read_bytes())
    play.reopen()
    taken = 0
    for _ in begun(play, "catch up"):
        if taken < calls:
            play.do(f"note Call {taken}")
            taken += 1
    assert bool(taken) == bool(calls) and not play.session.may_catch_up
    play.crash()
    play.reopen()
    assert sorted(play.wounds("Anna", "grade")) == [1, 2]
    play.do("undo")
    assert play.wounds("Anna", "grade") == [1] and len(play.session.campaign.tables["notes"]) == taken
