import pytest

from tests.play import Having


def test_names_as_people_type_them(play):
    play.do("add Rupert number=14", "add Rudolph", 'add "Éloïse de Zenda"', "add d'Artagnan")
    assert "Rupert (no. 14) or Rudolph" in play.refused("hit Ru 1b").message
    play.do("14 1la", "hit eloise 1B", "hit ZENDA single body", "hit d'art 1")
    assert "Rupert already" in play.refused("add rupert").message
    assert "Rupert's" in play.refused("add Michael number=14").message
    assert "Nobody is called" in play.refused("hit Nobody 1b").message
    assert "no such grade" in play.refused("hit Rupert 0b").message
    assert "Nobody is called" in play.refused("hit Rupert,Nobody 1b").message
    assert play.show("Rupert") == Having(hp=4)
    assert len(play.show("Rupert")["wounds"]) == 1
    assert play.show("“Éloïse de Zenda”") == Having(hp=3, name="Éloïse de Zenda")
    assert play.show("d'Artagnan") == Having(hp=4)
    assert play.show("d'Artagnan")["wounds"][0] == Having(location="unknown")


def test_extras_get_names_that_stay_theirs(play):
    play.do("add Ruffian x3 hp=2 wound-level=1", 'remove "Ruffian 2"', "add Ruffian x2", "hit Ruffian* 1la")
    assert play.cast("name") == ["Ruffian 1", "Ruffian 3", "Ruffian 4", "Ruffian 5"]
    assert play.cast("hp") == [1, 1, 4, 4]


def test_a_whole_name_wins_over_the_start_of_another(play):
    play.do("add Annabel", "add Anna", "hit anna 1b")
    assert play.cast("hp") == [5, 4]


def test_an_ambiguous_or_mistyped_name_offers_who_was_meant(play):
    play.do("add Rupert", "add Rudolph")
    assert play.offers("hit Ru 1b -4") == ["hit 1 1b -4", "hit 2 1b -4"]
    assert play.offers("hit Rupret 1b") == ["hit Rupert 1b", "provisional hit Rupret 1b"]


def test_a_batch_suffix_needs_no_quotes(play):
    play.do("add Ruffian x3", "hit Ruffian 2 1b")
    assert play.cast("hp") == [5, 4, 5]


@pytest.mark.parametrize("other", ["Ruffian 1", "Ruffian 21"])
def test_a_hit_on_a_missing_ruffian_never_lands_on_another(play, other):
    play.do(f'add "{other}"')
    assert "Nobody is called “Ruffian 2”" in play.refused("hit Ruffian 2 1b").message


def test_a_newcomer_does_not_fill_a_gap_in_the_numbers(play):
    play.do("add Man x3", "remove 2", "add Guy")
    assert play.cast("number") == [1, 3, 4]


def test_a_hash_starts_a_comment_only_after_a_space_and_outside_quotes(play):
    play.do('add "Guard #2" player=Jo#1 # race=troll')
    assert play.show("1") == Having(name="Guard #2", player="Jo#1", race="human")


def test_a_renamed_character_keeps_their_wounds(play):
    play.do("add Guy", "hit Guy 2la", "set Guy name=Michael", "add Guy")
    assert play.cast("hp") == [3, 5]
