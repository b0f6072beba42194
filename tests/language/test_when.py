from tests.play import Having


def test_every_way_to_say_when(play):
    play.reopen("2027-05-01T14:07:00")
    play.do("add Man x6", "1 1b -4", "2 1b 4m ago", "3 1b @14:03", "4 1b @1403", "5 1b -240s")
    play.do("6 1b @14:02 1la @14:06:30")
    assert [wounds[0]["window"] for wounds in play.cast("wounds")] == [360, 360, 360, 360, 360, 300]
    assert play.wounds("6", "window")[1] == 570
    assert "not a time on a watch" in play.refused("1 1b @25:00").message


def test_a_watch_time_reaches_back_across_midnight(play):
    play.reopen("2027-05-02T00:02:00")
    play.do("add Guy", "hit Guy 1b @23:58")
    assert play.show("Guy")["wounds"][0] == Having(window=360)


def test_a_fast_watch_means_now_and_an_afternoon_typed_as_a_morning_is_caught(play):
    play.reopen("2027-05-01T14:07:00")
    play.do("add Guy", "hit Guy 1b @14:08")
    assert play.show("Guy")["wounds"][0] == Having(window=600)
    assert "Did you mean @14:03" in play.refused("hit Guy 1b @2:03").message
    assert "probably a slip" in play.refused("hit Guy 1b @14:30").message
    play.do("hit Guy 1la -5h")
    assert play.show("Guy") == Having(hp=3)
    assert play.show("Guy")["wounds"][1] == Having(window=0)


def test_a_watch_time_may_be_two_minutes_ahead_or_three_hours_back_and_no_more(play):
    play.do("add Guy", "hit Guy 1b @14:02", "hit Guy 1b @11:00")
    assert play.wounds("Guy", "window") == [600, 0]
    assert "probably a slip" in play.refused("hit Guy 1b @14:02:01").message
    assert "probably a slip" in play.refused("hit Guy 1b @10:59:59").message


def test_a_likely_slip_offers_both_readings(play):
    play.do("add Guy")
    assert play.offers("hit Guy 1b @1:55") == ["hit Guy 1b @13:55", "hit Guy 1b -12h5m"]


def test_a_minus_typed_apart_from_its_number_is_still_minutes_ago(play):
    play.do("add Guy", "hit Guy 3b - 4")
    assert play.show("Guy") == Having(hp=2, wounds=[Having(grade=3, window=360)])


def test_a_time_needs_a_wound_before_it(play):
    play.do("add Guy")
    assert "no wound before it" in play.refused("hit Guy -4 3b").message


def test_a_halt_may_have_begun_at_any_hour(play):
    play.do("timer Siege 12h -6h", "halt @09:00")
    assert play.show("timer Siege") == Having(left=11 * 3600)


def test_a_halt_whose_end_is_still_to_come_is_not_taken_for_yesterdays(play):
    play.do("wait 15m")
    assert "@14:20 is still to come" in play.refused("halt @14:10..14:20").message
    assert play.offers("halt @14:10..14:20") == ["halt @14:10..now"]


def test_a_halt_typed_backwards_offers_the_swap(play):
    assert play.offers("halt @13:55..13:50") == ["halt @13:50..@13:55"]
