"""Replies say what a call really did: what is lost for good, what was corrected, and what was wasted."""

import pytest

from gm_companion.features.cast.cast_columns import COLUMNS
from gm_companion.features.reference.finder import Finder
from gm_companion.language.request import Request
from gm_companion.storage.disk import Unreadable
from gm_companion.storage.file.parsing import parsed
from tests.play import Having


def listed_as(play, column):
    present = play.session.present()
    return [COLUMNS[column].cell_of(present, who).text for who in present.campaign.everyone]


def test_a_lost_limb_is_told_from_a_disabled_one_and_comes_back_with_its_hit(play):
    play.do("add Guy hp=9 wound-level=2", "hit Guy 9la", "spare Guy", "recover Guy")
    assert play.do("hit Guy 2rl").endswith("7 HP, left arm lost, right leg disabled.")
    assert play.show("Guy") == Having(disabled=["left-arm", "right-leg"], lost_limbs=["left-arm"])
    assert (listed_as(play, "Name"), listed_as(play, "State")) == (["Guy (arm lost)"], ["left arm lost"])
    assert "Guy has their left arm back." in play.do("void e2")


def test_an_event_ends_by_naming_its_own_dead_and_gives_npcs_no_xp(play):
    play.do("add Guy", "add Odile", "add Thug hp=2", "add Anna hp=6 player=Sam", "add Boss hp=9", "event start")
    play.do("checkin 1,2,3,4,5", "hit Odile 5b", "dead Odile")
    said = play.do("event end xp=3 Boss=1").splitlines()
    assert said[1:4] == [
        "Died: Odile.",
        "XP: 3 each to Guy and Anna; 1 to Boss.",
        "NPCs, who get none unless named: Thug.",
    ]
    assert play.cast("xp") == [3, 0, 0, 3, 1]
    assert listed_as(play, "Name")[1] == "† Odile (dead)"
    play.do("wait 1h", "event start")
    assert "Died" not in play.do("event end")


def test_a_corrected_entry_says_how_it_stands(play, tmp_path):
    play.do("add Guy", "add Anna", "event start", "wait 5m", "hit Guy 1b", "wait 1m")
    play.do("retime e4 @14:02", "reassign e4 to Anna", "amend e4 2la 1b")

    def row():
        return next(each for each in play.show("history")["entries"] if each["entry"] == "e4")

    mark = "moved to Anna; now Double left arm and Single body; re-timed to 14:02:00"
    assert row() == Having(corrected=mark, retimed="14:02:00", happened=None)
    assert f"(corrected: {mark}) 1 Guy: Single body" in play.do("show history")
    play.do(f"export chronicle {tmp_path / 'told.md'}")
    line = next(each for each in (tmp_path / "told.md").read_text("utf-8").splitlines() if "Guy: Single" in each)
    assert line.startswith("- **14:02**") and "time corrected from 14:05 to 14:02" in line
    assert "moved from Guy" in line and "corrected to Double left arm" in line
    play.do("undo", "undo", "undo")
    assert row() == Having(corrected=None, retimed=None)


def test_burning_into_a_full_pool_says_that_the_point_is_lost(play):
    play.do("add Guy", "tie Guy Zenda 3")
    assert play.session.preview(Request("burn Guy Zenda")).message.endswith(
        "HP was full, so the point from level 3 is LOST."
    )
    play.do("hit Guy 1b")
    assert "LOST" not in play.session.preview(Request("burn Guy Zenda")).message
    assert "Guy's Drive was full, so the point from level 1 is LOST." in play.do("burn Guy Zenda 3")


@pytest.mark.parametrize(
    ("secret", "change"),
    [
        ("add Michael hidden=yes", "set Michael name=Stranger"),
        ("add Michael hidden=yes", "remove Michael"),
        ("world add faction Michael secret=yes", "world set Michael name=Stranger"),
        ("world add faction Michael secret=yes", "world remove Michael"),
    ],
)
def test_what_names_a_secret_stays_unseen_when_the_name_goes(play, secret, change):
    play.do("add Guy", secret, "join Guy 3", 'timer "Michael strikes" 5m', "timer Tea 5m")
    play.do('condition Guy "Sworn to Michael"', change)
    assert "Michael" not in str(shown := play.show("public")) and [t["name"] for t in shown["timers"]] == ["Tea"]


def test_a_handout_only_names_a_picture_and_lists_ties_only_if_asked(play, tmp_path):
    play.do("add Éloïse", 'world add site Inn text="See ![a](x.png) and ![b][c]."', "tie Éloïse Inn 2")
    play.do(f"handout {tmp_path / 'a.md'} Inn", f"handout {tmp_path / 'b.md'} Inn ties=yes")
    without, asked = ((tmp_path / name).read_text("utf-8") for name in ("a.md", "b.md"))
    assert r"See \[picture: a\] and !\[b][c]." in without
    assert "Éloïse" not in without and "**Tie of:** Éloïse" in asked


def test_an_event_with_no_year_is_said_to_be_off_the_timeline(play):
    assert play.do("world add event Riot").endswith("It has no year, and the timeline needs one to show it.")
    assert "timeline" not in play.do("world add event Truce year=2360")


def test_an_american_spelling_finds_the_ability(play):
    found = Finder().find(play.session.campaign, "cauterize")
    assert ("Ability", "Cauterise") in [(each.label, each.name) for each in found[:3]]


def test_getting_worse_is_not_told_as_good_news(play):
    play.do("add Guard", "hit Guard 5b", "backup", "dead Guard", "backup restore 1")
    assert play.do("undo").endswith("Guard is now at 0 HP, dead.")


def test_a_bare_down_is_a_wound_and_a_window_has_not_shut_until_it_has(play):
    play.do("add Guy", "add Odile", 'learn Odile "Bind Wounds" 3m', "down Guy")
    assert "has shut" not in play.do("why Guy")
    assert "Odile binds the wound" in play.session.preview(Request("bind Guy by Odile")).message
    assert "has shut" in play.do("wait 11m", "why Guy")


def test_a_game_given_as_a_key_is_offered_as_a_word(play):
    assert play.offers("add Cas game=blades") == ["add Cas blades"]


@pytest.mark.parametrize("quote", ['"', "'", '"""'])
def test_an_unclosed_quote_is_called_that(quote):
    with pytest.raises(Unreadable) as caught:
        parsed("z.toml", f"format = 1\nname = {quote}Zenda\n")
    assert caught.value.message.startswith("z.toml, line 2: a quotation mark is opened and never closed")
