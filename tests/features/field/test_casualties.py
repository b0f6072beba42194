import pytest

from gm_companion.features.field.casualties import ByUrgency, filtered


def test_the_field_is_ordered_by_what_is_about_to_be_lost(play):
    play.do("add Dead", "add Unhurt", "add Bound", "add Scratched", "add Due", "add Dying", "add Bleeding")
    play.do(
        "dead Dead", "hit Bound 4b", "bind Bound", "hit Scratched 1b", "hit Due 5b", "down Dying", "hit Bleeding 5la"
    )
    campaign = play.session.campaign
    order = [campaign.name_of(who) for who in ByUrgency().ordered(play.session.present(), campaign.cast)]
    assert order == ["Bleeding", "Dying", "Due", "Scratched", "Bound", "Unhurt", "Dead"]


@pytest.mark.parametrize("text", ["ELOISE", "17", "sam", "ford"])
def test_the_filter_looks_at_name_number_player_and_place(play, text):
    play.do("add Guy", "add Éloïse number=17 player=Sam", "place 17 by the ford")
    assert [who.name for who in filtered(play.session.campaign.cast, text)] == ["Éloïse"]
