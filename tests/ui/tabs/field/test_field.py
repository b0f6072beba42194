"""The Field tab and the rail: hits, first aid, rulings, Abilities and Ties."""

import pytest

from gm_companion.ui.shell.tabs import TABS
from gm_companion.ui.tabs.duels.rapier import RapierBoard


@pytest.fixture
def patient(referee):
    """Odile's panel."""
    referee.given("add Anna drive=3", 'learn 1 "Bind Wounds" 3m', "learn 1 Cauterise 30s", "add Bruno")
    referee.given("add Odile number=17", "tie 17 Ruritania 3", "learn 17 Dodge 10m reaction", "learn 17 Forge 3m")
    referee.click_row(referee.page.table, "Bruno")
    referee.click_row(referee.page.table, "Odile")
    assert referee.read(referee.page.patient.name) == "17  Odile"
    return referee.page.patient


def odile(referee):
    """HP, state, and wounds."""
    return referee.row(referee.page.table, "Odile")[2:]


def names(referee):
    return referee.column(referee.page.table, 1)


def test_a_hit_by_grade_and_body_diagram(referee, patient):
    referee.strike("left-arm", 2)
    assert odile(referee) == ["3/5", "standing", "2LA 10:00"]
    referee.wait(75)
    assert referee.rail == [["8:45", "17 Odile: Double left arm, first-aid window"]]


def test_a_late_hit_is_back_dated_and_the_next_is_not(referee, patient):
    referee.strike("body", 1, minutes_ago=4)
    referee.fill(patient.when, "13:53")
    referee.strike("left-leg", 1)
    referee.strike("right-leg", 1)
    assert odile(referee)[2] == "1LL 3:00, 1B 6:00, 1RL 10:00"


def test_minutes_ago_count_from_the_click_and_not_from_the_last_tick(referee, patient):
    referee.given("17 1b")
    referee.clock.wait(2)
    happened = []
    referee.body.controller.replied.connect(lambda reply: happened.append(reply.outcome.at - reply.outcome.happened))
    referee.strike("left-leg", 1, minutes_ago=4)
    assert happened == [240_000]


def test_first_aid_that_was_done_a_while_ago(referee, patient):
    referee.given("17 2b -12")
    referee.choose(patient.when, "4 minutes ago")
    referee.push(patient.wounds, "Double body", "⋯", "Bind", "Already done")
    assert odile(referee)[0] == "4/5" and patient.when.words == ""


def test_a_wound_is_corrected_from_its_own_row(referee, patient):
    referee.enter("17 3b -2", "17 1ll")
    referee.push(patient.wounds, "Triple body", "⋯", "Correct the grade", "Single")
    referee.right_click_row(patient.wounds, "Single body", "Correct where", "Right arm")
    assert odile(referee) == ["3/5", "standing", "1RA 8:00, 1LL 10:00"]


def test_a_wound_is_healed_and_resisted(referee, patient):
    referee.given("17 2la 2ra")
    referee.push(patient.wounds, "left arm", "⋯", "Resist")
    referee.push(patient.wounds, "right arm", "⋯", "Heal")
    assert referee.read(patient.outlook) == "2 HP" and "Drive 4/5" in referee.read(patient.pools)


def test_an_unknown_number_is_added_by_mouse(referee, patient):
    referee.click(referee.page.stock)
    referee.pick("unknown casualty")
    referee.click(referee.dialog.confirm)
    assert "No. 18 ?" in names(referee)


def test_one_key_adds_an_unknown_number_and_records_the_hit(referee):
    assert "Nobody has the number 23" in referee.enter("23 2la -4")
    assert referee.button("Add 23 as a provisional Human", referee.body.strip).text().endswith("(F4)")
    referee.press("F4")
    assert referee.table(referee.page.table) == [["23", "No. 23 ?", "3/5", "standing", "2LA 6:00"]]
    assert referee.body.bar.text() == ""


def test_a_medic_takes_their_own_time_or_less_with_a_push(referee, patient):
    referee.given("17 2b")
    referee.push(patient.wounds, "Double body", "Bind", "Someone else")
    referee.choose(referee.dialog.fields[2], "yes")
    referee.click(referee.dialog.confirm)
    referee.wait(59)
    assert referee.rail == [["0:01", "1 Anna: binding Odile, at work"]]
    assert odile(referee)[0] == "3/5"
    referee.wait(1)
    assert odile(referee)[0] == "4/5"


def test_a_medic_with_no_ability_is_given_a_time_on_the_spot(referee, patient):
    referee.given("17 2b")
    referee.push(patient.wounds, "Double body", "Bind", "Someone else")
    form = referee.dialog
    referee.choose(form.fields[0], "Bruno")
    referee.click(form.confirm)
    assert "Bruno has no Ability entered" in referee.reply
    referee.choose(form.fields[1], "30s")
    referee.click(form.confirm)
    assert referee.rail == [["0:30", "2 Bruno: binding Odile, at work"]]


def test_a_typed_call_is_offered_a_time_for_the_medic(referee, patient):
    referee.enter("17 2b", "bind 17 by bruno")
    referee.click(referee.body.strip.choices[1])
    assert referee.rail == [["1:00", "2 Bruno: binding Odile, at work"]]


def test_cauterising_stops_a_bleed(referee, patient):
    referee.strike("right-arm", 5)
    assert odile(referee)[:2] == ["0/5", "● DYING 3:00"]
    referee.push(patient.wounds, "right arm", "Cauterise", "By 1 Anna (30s)")
    assert referee.rail[0] == ["3:00", "17 Odile bleeds out, help is in time"]
    referee.wait(30)
    assert odile(referee)[0] == "1/5" and referee.rail == []


def test_an_overruled_refusal_is_in_the_chronicle(referee, patient):
    referee.given("17 2b -9")
    assert referee.enter("bind 17 by anna").startswith("✖")
    referee.click(referee.button("Overrule", referee.body.strip))
    assert referee.reply.startswith("✔")
    latest = referee.table(referee.open_tab("Chronicle").table)[0]
    assert "Anna binds the Double body" in latest[3] and "Overruled by the referee" in latest[3]


@pytest.mark.parametrize(("ruling", "shown"), [("Spare", ["1/5", "standing"]), ("Dead", ["0/5", "† dead"])])
def test_a_death_waits_for_the_referees_ruling(referee, patient, ruling, shown):
    referee.given("17 5ra")
    referee.wait(600)
    assert odile(referee)[1] == "✖ DUE"
    assert referee.rail == [["DUE", "17 Odile has bled out, needs your ruling"]]
    referee.click(referee.button(ruling))
    assert odile(referee)[:2] == shown and referee.rail == []


def test_a_reaction_starts_a_cooldown_that_fatigue_can_skip(referee, patient):
    referee.more("Use an Ability", "Dodge")
    referee.wait(60)
    referee.more("Use an Ability", "Dodge")
    assert "cooldown has 9:00 left" in referee.reply
    referee.more("with a push", "Dodge")
    assert referee.rail == [["10:00", "17 Odile: Reaction, cooldown"]]
    assert "Fatigue 4/5" in referee.read(patient.pools)


def test_work_is_pushed_with_drive_and_can_be_stopped(referee, patient):
    referee.more("with a push", "Forge")
    assert referee.rail[0][0] == "1:00" and "Drive 4/5" in referee.read(patient.pools)
    referee.push(patient.wounds, "Forge", "Stop")
    assert referee.rail == []


def test_rest_brings_fatigue_back(referee, patient):
    referee.given("spend 17 fatigue 4")
    referee.more("Fatigue and Drive", "Spend 1 Fatigue")
    referee.more("Rest")
    referee.wait(599)
    assert "Fatigue 0/5" in referee.read(patient.pools)
    referee.wait(1)
    assert "Fatigue 1/5" in referee.read(patient.pools)


def test_burning_a_tie_gives_a_hit_point(referee, patient):
    referee.given("17 2la")
    referee.more("Burn Tie: Ruritania, for 1 HP")
    assert odile(referee)[0] == "4/5"
    referee.more()
    assert "Burn Tie: Ruritania, for 1 Fatigue" in referee.offered


def test_a_place_is_shown_on_the_rail_and_finds_the_casualty(referee, patient):
    referee.given("17 5ra")
    referee.fill(patient.places, "by the ford")
    referee.press("Return")
    assert referee.rail == [["3:00", "17 Odile bleeds out, by the ford · needs cauterising"]]
    referee.press("Ctrl+F")
    referee.type("ford")
    assert names(referee) == ["Odile"]


def test_a_call_that_is_left_in_the_place_box_is_kept_and_is_no_place(referee, patient):
    referee.fill(patient.places, "1 2la")
    referee.click_row(referee.page.table, "Bruno")
    assert "not recorded" in referee.reply
    assert [who.place for who in referee.body.controller.present.campaign.cast] == ["", "", ""]


def test_the_rail_clock_and_bar_are_on_every_tab(referee, patient):
    referee.given("17 1b")
    for seconds, title in enumerate(TABS, 1):
        referee.open_tab(title)
        referee.wait(1)
        assert (referee.tab, referee.rail[0][0]) == (title, f"9:{60 - seconds}")
        for widget in (referee.body.rail, referee.body.clock, referee.body.bar):
            assert widget.visibleRegion().boundingRect() == widget.rect()


@pytest.mark.parametrize("by", ["mouse", "keyboard"])
def test_a_row_of_the_rail_opens_its_casualty(referee, patient, by):
    referee.given("2 5ra", "17 1b")
    referee.open_tab("Chronicle")
    referee.click_row(referee.body.rail.rows, "Bruno") if by == "mouse" else referee.press("F3", "Return")
    assert (referee.tab, referee.read(patient.name)) == ("Field", "2  Bruno")


def test_rows_hold_still_under_the_pointer_and_the_selection_follows(referee, patient):
    table = referee.page.table
    referee.point_at_row(table, "Bruno")
    referee.enter("17 5ra")
    assert names(referee) == ["Anna", "Bruno", "Odile"]
    referee.point_away()
    assert names(referee) == ["Odile", "Anna", "Bruno"]
    assert table.selectedIndexes()[1].data() == "Odile"


def test_the_rail_holds_still_for_a_moving_pointer_but_not_for_a_forgotten_one(referee, patient):
    referee.given("2 1b")
    referee.point_at_row(referee.body.rail.rows, "Bruno")
    referee.enter("17 5ra")
    assert "Bruno" in referee.rail[0][1]
    referee.wait(9)
    assert "Odile" in referee.rail[0][1]


@pytest.mark.parametrize("timers", [False, True])
def test_a_tick_repaints_every_countdown(referee, patient, timers):
    referee.given("17 1b", "timer Fuse 10m")
    side = referee.open_timers().table if timers else patient.wounds
    tables = (referee.body.rail.rows, referee.page.table, side)
    referee.wait(1)
    before = [referee.pixels(table) for table in tables]
    referee.wait(1)
    assert [referee.pixels(table) != old for table, old in zip(tables, before, strict=True)] == [True] * 3


def test_the_rail_brings_back_whoever_the_timers_were_covering(referee, patient):
    referee.given("17 1b")
    referee.open_timers()
    referee.click_row(referee.body.rail.rows, "Odile")
    assert referee.read(patient.name) == "17  Odile"


def test_a_touch_on_the_rapier_board_can_be_late(referee, patient):
    referee.given("duel Anna vs Odile")
    referee.wait(300)
    board = referee.open_tab("Duels").findChild(RapierBoard)
    referee.choose(board.when, "3 minutes")
    referee.click(board.cards[1].touched)
    referee.click(board.cards[1].touched)
    referee.open_tab("Field")
    assert odile(referee)[2] == "1 7:00, 1 10:00"
