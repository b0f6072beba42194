"""The GM's journal: dated pages that are theirs alone until they say otherwise."""

import shutil
from pathlib import Path

import pytest

from tests.play import Having, Play

TODAY = "Saturday 1 May 2027"


def pages(play):
    return [(page["name"], page["date"], page["secret"]) for page in play.show("journal")["pages"]]


def handed_out(play, tmp_path, entries="all"):
    play.do(f'handout "{tmp_path / "h.md"}" {entries}')
    return (tmp_path / "h.md").read_text("utf-8")


def test_writing_starts_todays_page_and_then_adds_to_it(play):
    play.do("journal write They reached [[Zenda]].", "journal write The ferryman lied.")
    assert pages(play) == [(TODAY, "2027-05-01", True)]
    assert play.show(f"entry {TODAY}")["text"] == "They reached Zenda.\n\nThe ferryman lied."
    assert play.show("entry Zenda")["links"]["In the journal"] == [TODAY]
    assert [found["name"] for found in play.ask("search ferryman")["results"]] == [TODAY]
    play.do("undo", "undo")
    assert pages(play) == []


def test_an_evening_keeps_its_page_past_midnight_and_the_next_has_its_own(play):
    play.do("journal write One.")
    play.reopen("2027-05-02T00:40:00")
    play.do("journal write Two.")
    assert len(pages(play)) == 1
    play.reopen("2027-05-02T19:00:00")
    play.do("journal write Three.", 'journal add "The masked ball" date=2027-04-03')
    assert [name for name, _, _ in pages(play)] == ["Sunday 2 May 2027", TODAY, "The masked ball"]
    assert play.ask("search april")["results"][0]["name"] == "The masked ball"


def test_a_page_is_handed_out_only_once_it_is_revealed_and_then_without_its_secrets(play, tmp_path):
    play.do('journal add Recap text="We met at [[Zenda]].\\n\\nGM: xyzzy"')
    assert "Recap" not in handed_out(play, tmp_path)
    play.do("world reveal Recap")
    play.reopen()
    text = handed_out(play, tmp_path, "Recap")
    assert "We met at" in text and "1 May 2027" in text and "xyzzy" not in text
    assert "That page is public" in play.do("journal write More.")
    play.do("world hide Recap")
    assert "Recap" not in handed_out(play, tmp_path)


def test_no_change_of_kind_makes_a_page_public(play):
    play.do("world add journal One", "world set One kind=site", "world add place Two", "world set Two kind=journal")
    assert [play.show(f"entry {name}")["secret"] for name in ("One", "Two")] == [True, True]


def test_a_title_is_no_secret_name(play, tmp_path):
    play.do("journal add Ambush", "timer Ambush 5m", "world write Zenda Known for the Ambush.")
    assert play.show("public")["timers"][0]["name"] == "Ambush"
    assert "the Ambush" in handed_out(play, tmp_path, "Zenda")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("journal add Ball date=2027-02-30", "A date is"),
        ("journal add Ball date=8/5/27", "A date is"),
        ("journal add Germany", "means Germanic States"),
        ("journal add Odile", "means Odile"),
        ("world set Zenda date=2027-05-01", "Only a journal page"),
    ],
)
def test_refusals(play, line, reason):
    play.do("add Odile")
    assert reason in play.refused(line).message


def test_a_kept_file_opens_whole_and_a_page_written_by_hand_is_secret(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kept")
    shutil.copy(Path(__file__).parents[2] / "storage" / "kept" / "desk.toml", folder / "zenda.toml")
    with Play(folder) as play:
        play.do("world write Notes More.")
        play.reopen()
        assert pages(play) == [("Recap", "2027-04-24", False), ("Notes", "2027-04-17", True)]
        assert play.show("entry Havel")["links"] == Having(**{"Owed by": ["Mirela"], "In the cast": ["The Stranger"]})
