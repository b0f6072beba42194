from tests.play import Having


def test_a_hit_on_someone_whose_name_begins_like_a_later_command_is_still_a_hit(play):
    play.do("add Planchet", "add Speed", "plan 3b", "speed 2", "plan 1")
    assert play.cast("hp") == [1, 3]
    assert play.ask("plan") == Having(saved=[])


def test_a_first_command_is_never_taken_for_a_name(play):
    play.do("add Binder")
    play.refused("bind 3b")


def test_a_whole_name_is_still_shown(play):
    play.do('add "Canon Ludovic"', "add Public", "add Timers")
    assert play.show("canon ludovic") == Having(number=1)
    assert play.show("public") == Having(number=2)
    assert "number" not in play.show("timers")
