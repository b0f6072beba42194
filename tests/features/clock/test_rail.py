from tests.play import Having


def rows(play, field):
    return [row[field] for row in play.show("urgent")["rows"]]


def test_the_dying_come_first_then_those_awaiting_a_ruling_then_timers_then_the_rest(play):
    play.do("add Guy", "add Odile", "add Rupert", "add Michael", "add Anna", "learn Anna Dodge 3m reaction")
    play.do(
        "hit Guy 1b -9", "down Odile -2", "hit Rupert 5ra -1", "hit Michael 5b", "use Anna Dodge", "timer Powder 2m"
    )
    assert play.show("urgent")["rows"] == [
        Having(text="3 Rupert bleeds out", left=120, detail="needs cauterising"),
        Having(text="2 Odile dies", left=480, detail="needs 1 HP"),
        Having(text="4 Michael is due to die", left=0, detail="needs your ruling"),
        Having(text="Powder", left=120),
        Having(text="1 Guy: Single body", left=60),
        Having(text="5 Anna: Reaction", left=180),
    ]


def test_a_timer_in_its_last_minute_joins_the_dying(play):
    play.do("add Guy", "down Guy", "timer Fuse 61s")
    assert rows(play, "kind") == ["death", "timer"]
    play.do("wait 1s")
    assert rows(play, "kind") == ["timer", "death"]


def test_a_casualty_has_one_row_however_many_wounds(play):
    play.do("add Guy", "hit Guy 1b -2 1la -7 1ra")
    assert play.show("urgent")["rows"] == [Having(text="1 Guy: Single left arm", left=180)]


def test_the_rail_says_where_a_casualty_lies(play):
    play.do("add Guy", "down Guy", "place Guy by the ford")
    assert rows(play, "detail") == ["by the ford · needs 1 HP"]


def test_the_rail_says_whether_help_is_enough(play):
    play.do("add Guy", "add Medic x2", "hit Guy 3la 3ra", "bind Guy by 2 takes 1m")
    assert rows(play, "detail")[0] == "needs more help"
    play.do("bind Guy by 3 takes 3m")
    assert rows(play, "detail")[0] == "help is in time"
    play.do("hit Guy 3ll")
    assert rows(play, "detail")[0] == "beyond first aid"


def test_the_dead_and_what_is_days_away_are_left_off(play):
    play.do("add Guy", "down Guy", "dead Guy", "timer Potion 1w")
    assert play.show("urgent") == Having(rows=[], alarms=[])


def test_acknowledging_clears_a_finished_timer_but_not_a_death(play):
    play.do("add Guy", "hit Guy 5b", "timer Fuse 1s", "wait 1s")
    assert rows(play, "kind") == ["timer", "death"]
    play.do("ack")
    assert rows(play, "kind") == ["death"]
