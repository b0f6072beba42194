"""The keys that the triage plan goes by."""

from tests.play import Having


def test_side_and_availability_are_set_shown_stored_and_cleared(play):
    play.do("add Anna side=Crown available=no", "add Guy")
    play.reopen()
    assert play.show("Anna") == Having(side="Crown", available=False)
    assert play.show("Guy") == Having(side="", available=True)
    assert "\nSide: Crown\nUnavailable" in play.do("show Anna")
    play.do("set Anna side=none available=")
    assert play.show("Anna") == Having(side="", available=True)


def test_a_template_keeps_both_and_a_clone_keeps_the_side(play):
    play.do("add Leech side=Rebels available=no", "template Leech", "add Barber template=Leech", "clone Leech Quack")
    assert play.show("Barber") == Having(side="Rebels", available=False)
    assert play.show("Quack") == Having(side="Rebels", available=True)


def test_a_roster_has_columns_for_them(play, tmp_path):
    roster = tmp_path / "cast.csv"
    roster.write_text("Name,Side,Available\nAnna,Crown,no\nGuy,,\n")
    play.do(f'import "{roster.as_posix()}"')
    assert play.cast("side") == ["Crown", ""]
    assert play.cast("available") == [False, True]
