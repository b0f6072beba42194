import pytest

from tests.play import Having

WEEK = 7 * 86400


@pytest.fixture
def zenda(play):
    play.do(
        "add Odile\nadd Guy weapon=rapier\nadd Rupert weapon=rapier\nadd Ruffian",
        "add Porthos blades\nadd Jussac blades",
        'tie Odile Ruritania 3\nantipathy Guy "Black Michael" 2\nlearn Odile Potion 1w',
        "event start Midwinter 2 with Odile,Guy,Porthos",
    )
    return play


def xp(play):
    return [each["xp"] for each in play.show("cast")["characters"] if each["game"] == "lace"]


def test_arrivals_and_leavers_are_kept_with_their_times(zenda):
    zenda.do("wait 30m", "checkin Rupert,Ruffian -10", "checkout Guy", "absent Ruffian")
    assert zenda.show("event") == Having(name="Midwinter 2", started="2027-05-01T14:00:00+01:00", ended=None)
    assert "Odile, Guy (left 14:30), Rupert (arrived 14:20) and Porthos" in zenda.do("show event")
    assert "checked in later" in zenda.refused("checkout Rupert -15").message
    assert "here already" in zenda.do("checkin Odile")
    zenda.do("wait 1m", "checkin Guy")
    assert [each["left"] for each in zenda.show("event")["present"]] == [None] * 4


def test_xp_goes_to_the_living_who_came_with_changes_for_some(zenda):
    zenda.do("checkin Rupert", "checkout Guy", "dead Rupert")
    assert "XP: 3 to Odile; 5 to Guy; 1 to Ruffian." in zenda.do("event end xp=3 Guy=+2 Ruffian=1")
    assert xp(zenda) == [3, 5, 0, 1]


def test_the_end_is_one_undo_step_even_after_a_restart(zenda):
    zenda.do("hit Odile 2b", "burn Odile Ruritania 2", "timer Fuse 10m", "duel Guy vs Rupert", "duel Porthos vs Jussac")
    before = zenda.show("cast"), zenda.show("timers"), zenda.show("event")
    zenda.do("event end xp=3 timers=cancel")
    after = zenda.show("cast")
    assert (zenda.show("timers")["timers"], zenda.show("duel")["over"]) == ([], True)
    zenda.reopen()
    zenda.do("undo")
    assert (zenda.show("cast"), zenda.show("timers"), zenda.show("event")) == before
    zenda.do("redo")
    assert zenda.show("cast") == after


def test_the_dying_need_a_ruling(zenda):
    zenda.do("hit Guy 5b", "hit Ruffian 3b 2b")
    assert "Guy and Ruffian are dying" in zenda.refused("event end").message
    assert zenda.offers("event end") == ["spare 2,4", "dead 2,4", "overrule event end"]
    zenda.do("overrule event end", "wait 1d")
    assert zenda.show("Ruffian") == Having(status="dying", death_in=600)


def test_recovery_leaves_lost_limbs_the_dead_and_those_named(zenda):
    zenda.do("hit Guy 5ra", "spare Guy", "hit Odile 4b", "spend Odile drive 2", "hit Rupert 2b", "hit Ruffian 5b")
    zenda.do("dead Ruffian", "duel Porthos vs Jussac", "roll 4 -4", "strike")
    assert "Lost for good: Guy's right arm." in zenda.do("event end unhealed Rupert")
    assert zenda.show("Guy") == Having(hp=5, disabled=["right-arm"])
    assert zenda.show("Odile") == Having(hp=5, fatigue=5, drive=5, status="standing", half_speed=False, wounds=[])
    assert (zenda.show("Rupert")["hp"], zenda.show("Ruffian")["status"]) == (3, "dead")
    assert zenda.show("Jussac")["penalty"] == 0
    assert zenda.do("recover Guy,Rupert") == "Recovered: Rupert."
    assert "deaths stay" in zenda.refused("recover Ruffian").message


def test_a_duel_that_is_left_open_keeps_its_wounds(zenda):
    zenda.do("duel Porthos vs Jussac", "roll 3 -3", "strike", "event end duels=keep")
    assert (zenda.show("duel")["over"], zenda.show("Jussac")["penalty"]) == (False, -1)
    assert "still in a duel" in zenda.refused("recover Jussac").message


@pytest.mark.parametrize(
    ("words", "level", "earned"),
    [("", 3, 0), ("ties=burned", 1, 0), ("Odile:Rur=4", 1, 4), ("ties=burned 1:Ruritania=restore", 3, 0)],
)
def test_a_burned_tie_is_restored_or_paid_for_or_neither(zenda, words, level, earned):
    zenda.do("burn Odile Ruritania 2", f"event end {words}")
    assert zenda.show("Odile") == Having(ties={"Ruritania": level}, xp=earned)


def test_a_tie_that_was_paid_for_is_not_restored_by_a_later_event(zenda):
    zenda.do('burn Guy Black\nevent end Guy:"Black Michael"=5\nevent start with present')
    assert zenda.show("event")["open"]["burned_ties"] == []
    zenda.do("burn Guy Black", "event end")
    assert zenda.show("Guy") == Having(ties={"Black Michael": 1}, xp=5)


def test_a_level_that_the_referee_set_is_the_one_restored(zenda):
    zenda.do("burn Guy Black", "antipathy Guy Black Michael 3", "burn Guy Black", "burn Odile Rur", "untie Odile Rur")
    zenda.do("event end")
    assert [zenda.show(who)["ties"] for who in ("Guy", "Odile")] == [{"Black Michael": 3}, {"Ruritania": 0}]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("event end 3", "xp=3"),
        ("event end xp=-1", "whole number"),
        ("event end Guy=lots", "Guy's XP"),
        ("event end Nobody=1", "Nobody is called"),
        ("event end Porthos=1", "Fudging Blades"),
        ("event end Odile:Zenda=1", "no Tie"),
        ("event end xp=2 Odile:Ruritania=1", "none were burned"),
        ("event end Odile:Ruritania=maybe", "restore, burned"),
        ("event end unhealed", "WHO is missing"),
        ("event start", "still under way"),
        ("show event Spring", "no event"),
    ],
)
def test_a_bad_line_changes_nothing_and_says_why(zenda, line, cause):
    assert cause in zenda.refused(line).message


def test_between_events_only_advance_counts(zenda):
    zenda.do("use Odile Potion", "event end", "wait 30d")
    assert zenda.show("clock") == Having(halted=True, between_events=True, event=None)
    assert zenda.offers("go") == ["event start", "overrule go"]
    zenda.do("advance 1d", "wait 1d", "event start Spring", "wait 10s")
    assert zenda.show("Odile")["busy"] == WEEK - 86400 - 10
    assert [each["name"] for each in zenda.show("events")["events"]] == ["Midwinter 2", "Spring"]


def test_a_late_go_from_before_the_end_does_not_restart_play(zenda):
    zenda.do("halt", "wait 10m", "event end", "go -5")
    assert zenda.show("clock")["halted"]


def test_an_event_can_be_started_late_but_not_before_the_last_ended(zenda):
    zenda.do("timer Fuse 1h", "event end", "wait 1h")
    assert "can't start sooner" in zenda.refused("event start -2h").message
    assert "has been an event" in zenda.refused("event start midwinter 2").message
    zenda.do("event start -20")
    assert (zenda.show("timer Fuse")["left"], zenda.show("event")["name"]) == (2400, "Event 2")


def test_with_no_event_the_clock_is_as_it_was(play):
    play.do("halt", "go")
    assert play.do("advance 1w") == "Play time moves on by 1 week."
    assert play.show("clock") == Having(halted=False, between_events=False)
    assert play.offers("event end") == ["event start"]
    assert "nothing to advance to" in play.refused("advance next").message


def test_advance_reports_what_it_completes(zenda):
    zenda.do("event end", "use Odile Potion", "work Guy Ride to Strelsau 1mo push", "work Rupert Sulk 3mo")
    zenda.do("timer Siege 3d", "timer Tea 1d real")
    assert zenda.ask("advance next")["completed"] == [Having(kind="timer", name="Siege", after=3 * 86400)]
    outcome = zenda.session.run("advance 1w")
    assert "Completed: Odile's Potion and Guy's Ride to Strelsau. Next: Rupert's Sulk, in 80 days." in outcome.message
    assert outcome.data["under_way"] == [Having(who="Rupert", left=80 * 86400)]
    zenda.reopen()
    assert zenda.show("downtime") == Having(advanced=10 * 86400)
    assert [each["name"] for each in zenda.show("downtime")["completed"]] == ["Siege", "Potion", "Ride to Strelsau"]
    zenda.do("undo")
    assert [each["name"] for each in zenda.show("downtime")["completed"]] == ["Siege"]


def test_work_is_one_piece_at_a_time(zenda):
    zenda.do("use Odile Potion")
    assert "one piece of work at a time" in zenda.refused("work Guy,Odile Digging 1w").message
    zenda.do("overrule work Guy,Odile Digging 1d")
    assert [each["name"] for each in zenda.show("downtime")["under_way"]] == ["Digging", "Digging"]


def test_undoing_the_end_days_later_runs_no_clock(zenda):
    zenda.do("use Odile Potion", "event end xp=30", "wait 3d")
    assert "Play stays halted" in zenda.do("undo")
    zenda.do("wait 1h", "event end xp=3")
    assert zenda.show("Odile") == Having(busy=WEEK, xp=3)


@pytest.mark.parametrize("lines", ["undo\nwait 1s\ngo\nwait 1s\nredo", "event start\nhalt\nwait 1s\ngo\nundo"])
def test_going_back_to_between_events_halts_play(zenda, lines):
    zenda.do("event end", "wait 1m", lines)
    assert zenda.show("clock") == Having(halted=True, between_events=True)


def test_a_namesake_inherits_no_purse_or_attendance(zenda):
    zenda.do("give Ruffian 1 mark", "remove Ruffian,Guy", "add Ruffian", "add Guy", "event end xp=2")
    assert (zenda.show("Ruffian")["purse"], zenda.show("Guy")["xp"]) == (0, 0)
    assert "Guy" in zenda.do("show event")


def test_striking_an_advance_takes_back_its_report_but_an_ending_cannot_be_struck(zenda):
    ending = zenda.session.run("event end xp=1").entry
    zenda.do("use Odile Potion", "advance 1w", f"void e{ending + 2}")
    assert zenda.show("downtime") == Having(advanced=0, completed=[], under_way=[Having(name="Potion")])
    assert "undo" in zenda.refused(f"void e{ending}").message


def test_a_hit_reported_after_the_end_is_healed_unless_it_needs_a_ruling(play):
    play.do("add A\nadd B\nadd C\nadd D", "event start with *", "hit B,D 1b", "wait 20m", "event end")
    play.do("hit A,B 2la -5", "hit C,D 3b 3b -5")
    assert play.cast("hp") == [5, 5, -1, -2]
    assert play.cast("status") == ["standing", "standing", "dying", "dying"]


def test_a_correction_never_undoes_a_recovery(play):
    play.do("add Guy", "hit Guy 4b", "recover Guy")
    assert play.do("set Guy endurance=2") == "Guy's endurance is 2. Now: 4 HP."
