import pytest

from gm_companion.features.field.casualties import filtered
from gm_companion.features.field.listing import Heading, Listing, scene_title


def listed(play, **asked):
    present = play.session.present()

    def words(row):
        if isinstance(row, Heading):
            return f"[{scene_title(present, row.scene)}]"
        return present.campaign.name_of(row)

    return [words(row) for row in Listing().rows(present, **asked).rows]


def test_the_field_is_ordered_by_what_is_about_to_be_lost(play):
    play.do("add Dead", "add Unhurt", "add Bound", "add Scratched", "add Due", "add Dying", "add Bleeding")
    play.do(
        "dead Dead", "hit Bound 4b", "bind Bound", "hit Scratched 1b", "hit Due 5b", "down Dying", "hit Bleeding 5la"
    )
    assert listed(play) == ["Bleeding", "Dying", "Due", "Scratched", "Bound", "Unhurt", "Dead"]


def test_a_large_cast_lists_only_those_who_need_attention_unless_asked(play):
    play.do("add Guard x9", "3 1b", "down 5", "dead 7")
    assert listed(play) == ["Guard 5", "Guard 3"]
    assert len(listed(play, everyone=True)) == 9
    assert listed(play, also=[play.session.campaign.cast[0].id]) == ["Guard 5", "Guard 3", "Guard 1"]


def test_the_dying_are_listed_whatever_is_sought(play):
    play.do("add Guard x9", "3 1b", "down 5")
    assert listed(play, find="9") == ["Guard 5", "Guard 9"]


def test_the_rest_are_under_their_scenes_and_an_empty_scene_keeps_its_heading(play):
    play.do("add Guard x9", "scene Ford 1,2", "scene Mill 3,4", "scene Camp", "1,3,9 1b", "4 1b -2", "down 2")
    assert listed(play) == [
        *("Guard 2", "[Ford]", "Guard 1", "[Mill]", "Guard 4", "Guard 3", "[Camp]", "[No scene]", "Guard 9")
    ]


def test_the_dying_are_ordered_by_the_time_left_on_their_own_clocks(play):
    play.do("add Guy", "add Odile", "scene Ford Guy", "down Guy", "halt Ford", "wait 1m", "down Odile", "wait 2m")
    assert listed(play)[:2] == ["Odile", "Guy"]
    play.do("go Ford")
    assert listed(play)[:2] == ["Odile", "Guy"]
    play.do("scene Mill Odile", "halt Mill", "wait 3m", "go Mill", "scene Ford Odile")
    assert listed(play)[:2] == ["Guy", "Odile"]


@pytest.mark.parametrize("text", ["ELOISE", "17", "sam", "ford"])
def test_the_filter_looks_at_name_number_player_and_place(play, text):
    play.do("add Guy", "add Éloïse number=17 player=Sam", "place 17 by the ford")
    assert [who.name for who in filtered(play.session.campaign.cast, text)] == ["Éloïse"]
