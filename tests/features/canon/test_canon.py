"""The GM's own canon, by its commands."""

from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gm_companion.campaign.queries.world import gazetteer_of
from gm_companion.features.canon.articles import Reader
from gm_companion.features.canon.values import as_line, as_paragraphs
from gm_companion.language.completion import complete
from gm_companion.language.words import split
from gm_companion.world.entry import KINDS
from gm_companion.world.lore import KindWord
from tests.play import Having, Play


def links(play, name):
    return play.show(f"entry {name}")["links"]


def test_the_file_s_words_are_the_gazetteer_s():
    assert set(get_args(KindWord)) == {"place", *KINDS}


def test_an_entry_is_linked_from_both_ends_found_and_undone(play):
    play.do('world add place Old Mill part-of=Ruritania pin=13.2,50.5 aliases="Mühle" text="Near [[Zenda]]."')
    assert play.show("entry muhle") == Having(name="Old Mill", own=True, position=[13.2, 50.5], text="Near Zenda.")
    assert "Old Mill" in links(play, "Ruritania")["Includes"]
    assert "Old Mill" in links(play, "Zenda")["Mentioned in"]
    assert play.ask("find old mil")["names"][0] == "Old Mill"
    play.do("undo")
    assert "Old Mill" not in play.ask("find old mill")["names"] + links(play, "Ruritania")["Includes"]


def test_events_join_the_timeline_in_order(play):
    play.do(
        'world add event The Siege year=2300-2302 text="[[Zenda]] holds."', "world add event Dawn year=-40 secret=yes"
    )
    entries = play.show("timeline")["entries"]
    assert entries[0] == Having(year=-40, until=None, text="Dawn", secret=True)
    assert entries[-3] == Having(year=2300, until=2302, text="The Siege: Zenda holds.", own=True)
    assert "The Siege" in links(play, "Zenda")["In history"]


def test_annotating_overriding_and_reverting(play):
    book, hungary = play.show("entry Zenda"), links(play, "Hungary")
    play.do("world write Zenda Market on Fridays.", "world write Zenda Ask [[Plato]].")
    assert play.show("entry Zenda") == Having(text=book["text"], annotation="Market on Fridays.\n\nAsk Plato.")
    play.do('world set Zenda text="A ruin." name=Zendau not-part-of=Ruritania', "world unlink Poland borders Hungary")
    assert play.show("entry Zenda") == Having(name="Zendau", text="A ruin.", amended=True)
    assert "Zendau" in play.show("entry Duke Rupert")["text"]
    assert "Zendau" not in links(play, "Ruritania")["Includes"]
    assert "Poland" not in links(play, "Hungary")["Borders"]
    play.do("world revert Zendau", "world link Hungary borders Poland")
    assert (play.show("entry Zenda"), links(play, "Hungary")) == (book, hungary)
    assert play.show("canon")["entries"] == []


def test_a_link_to_nothing_is_said_and_heals(play):
    assert "No entry yet for Lost Abbey" in play.do(
        'world add person Anna text="Of [[Lost Abbey]]." based-in="lost abbey"'
    )
    assert play.show("entry Anna")["missing"] == ["Lost Abbey", "lost abbey"]
    play.do("world add place The Lost Abbey")
    assert (play.show("entry Anna")["missing"], links(play, "Lost Abbey")) == ([], {"Seat of": ["Anna"]})
    assert "lead nowhere" in play.do("world remove Lost Abbey")


def test_everything_follows_an_entry_s_rename_though_the_old_name_is_used_again(play):
    play.do(
        "world add faction Black Hand",
        'world add person Anna member-of="Black Hand" text="[[the black hand]], or [[Black Hand|them]]."',
        'add Guy faction="Black Hand" notes="Owes the [[Black Hand]]"',
        'add Odile\ntie Odile "Black Hand" 2\nadd Max\nantipathy Max "Black Hand" 3\nburn Max Black',
    )
    before = play.session.campaign
    play.do("world rename Black Hand Red Glove")
    expected = {"Members": ["Anna"], "Faction of": ["Guy"], "Tie of": ["Odile"], "In notes on": ["Guy"]}
    assert links(play, "Red Glove") == expected | {"Antipathy of": ["Max"]}
    assert play.show("entry Anna")["text"] == "Red Glove, or them."
    assert (play.show("Odile")["ties"], play.show("Max")["ties"]) == ({"Red Glove": 2}, {"Black Hand": 2})
    play.do("undo")
    assert play.session.campaign == before
    play.do("redo", "world add faction Black Hand")
    assert links(play, "Red Glove") == expected


def test_links_follow_a_character_s_rename(play):
    play.do("add Odile\nadd Guy\ntie Guy Odile 3", 'world add place Inn ruled-by=Odile text="[[Odile]] sings."')
    play.do('set Odile name="Marie [the Red]"')
    reader = Reader(play.session.campaign)
    assert [e.name for e in dict(reader.about(reader.campaign.everyone[0]))["Tie of"]] == ["Guy"]
    play.do("add Odile", 'world add place Barn text="[[Odile]] sleeps."')
    assert play.show("entry Inn") == Having(text="Marie the Red sings.", links={"Ruled by": ["Marie [the Red]"]})
    assert play.show("Guy")["ties"] == {"Odile": 3}
    reader = Reader(play.session.campaign)
    about = {who.name: {k: [e.name for e in v] for k, v in reader.about(who)} for who in reader.campaign.everyone}
    assert about["Marie [the Red]"] == {"Ruler of": ["Inn"]}
    assert about["Odile"] == {"Mentioned in": ["Barn"], "Tie of": ["Guy"]}  # It says Odile, and now there is one.


def test_only_a_last_secret_makes_a_link_one_and_names_complete(play):
    play.do("world add faction The Secret Society", "world link Plato member-of The Secret Society")
    play.do("world link Sulla member-of Secret Society secret")
    assert "Members: Plato, Sulla (GM only)" in play.do("show entry Secret Society")
    assert complete(play.session.present(), play.session.history, "world hide soc").choices == ['"The Secret Society"']


def test_a_tie_to_money_is_not_to_the_rules_for_it(play):
    play.do("add Guy homeland=ruritania\ntie Guy Money 2")
    assert links(play, "Ruritania")["Homeland of"] == ["Guy"]
    assert "Tie of" not in links(play, "Coins")


def test_long_text_is_kept_as_paragraphs_that_a_person_can_edit(play):
    text = '# The "Inn"\n\nC:\\new “quoted” """ #1\n\n' + "word " * 4000 + "end"
    play.do(f"world add place Inn text={as_line(text)}")
    play.reopen()
    assert play.show("entry Inn")["text"] == text
    play.close()
    written = play.path.read_text("utf-8")
    assert 'text = """\n# The' in written
    play.path.write_text(written.replace("word end", "word\n\nBy [[Zenda]]."), "utf-8")
    play.reopen()
    assert "Inn" in links(play, "Zenda")["Mentioned in"]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.text(st.sampled_from('an\\"“”„#= \n\t\x00é')))
def test_any_text_goes_through_a_command_line(text):
    (word,) = split(as_line(text))
    assert as_paragraphs(word.text) == "\n".join(each.rstrip() for each in text.replace("\0", "").split("\n")).strip()


def test_canon_written_by_hand(tmp_path):
    (tmp_path / "zenda.toml").write_text(
        'format = 1\npractice = true\n[[world]]\nname = "Inn"\nkind = "Place"\nlongitude = 13\nlatitude = 50.5\n'
        'links = [{ type = "part of", to = "Zenda" }]\n[[world]]\namends = "zenda"\nannotation = "See the [[inn]]."\n'
    )
    with Play(tmp_path) as play:
        assert play.show("entry Inn") == Having(position=[13, 50.5], links={"Part of": ["Zenda"]})
        assert play.show("entry Zenda") == Having(annotation="See the inn.", missing=[])


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ('text = "x"', "needs a name"),
        ('name = "A"\nyear = 9\nlast_year = 3', "line 5"),
        ('name = "A"\nlatitude = 3', "both longitude and latitude"),
        ('name = "A"\nkind = "tavern"', "kind"),
    ],
)
def test_a_faulty_record_is_reported_with_its_place_and_left_alone(tmp_path, keys, said):
    (tmp_path / "zenda.toml").write_text(f"format = 1\n[[world]]\n{keys}\n")
    with Play(tmp_path) as play:
        assert said in " ".join(play.session.notices())
        play.do("world add place Inn")
    assert keys in (tmp_path / "zenda.toml").read_text("utf-8")


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("world add place zenda", "taken, by the entry Zenda"),
        ("world add place X aliases=Rome", "taken"),
        ("world add place a|b", "can't hold"),
        ("world add event X year=2365..60", "backwards"),
        ("world add event X year=soon", "A year is like"),
        ("world add place X txet=a", "Did you mean text?"),
        ("world pin Zenda 200,3", "-180 to 180"),
        ("world pin Zenda nan,3", "longitude and a latitude"),
        ("world rename Zenda Strelsau", "taken"),
        ("world set Zenda text=a borders=Zenda", "itself"),
        ("world unlink Zenda borders Rome", "has no link"),
        ("world remove Zenda", "the book's"),
        ("world revert Zenda", "already"),
        ("world hide Ruritainia", "Did you mean Ruritania?"),
        ("world hide Rudolph", "could be"),
        ("handout Zenda Rome", "ends in .pdf, .html or .md"),
    ],
)
def test_refusals(play, line, said):
    assert said in play.refused(line).message


def test_the_gazetteer_is_kept_until_the_canon_changes_and_then_mostly_shared(play):
    play.do("world add place Inn", "world add place Barn")
    before = gazetteer_of(play.session.campaign)
    play.do("add Guy", "hit Guy 1b")
    assert gazetteer_of(play.session.campaign) is before
    play.do("world write Inn Cosy.")
    after = gazetteer_of(play.session.campaign).entries
    assert [id_ for id_, entry in before.entries.items() if after[id_] is not entry] == ["own:inn"]


def test_the_reference_shows_the_campaign_s_house_rules(play):
    def read(name):
        return " ".join(play.do(f"find {name}").split())

    assert "Any wound but a Critical 10 minutes" in read("first aid")
    play.do("rule window 5m", "rule bleed 1m", "rule gold-rate 5 marks", "rule boxes 4,2,2,1,1", "rule margins 2,4")
    assert "First-aid window 5m 10m" in read("first aid")
    assert "Any wound but a Critical 5 minutes" in read("first aid")
    assert "bleeds out in 1 minute" in read("wounds")
    assert "32,000" in read("coins")
    assert "Scratch 1–2 4" in read("fudging blades")
    assert "Up to 4 ranks" in read("stunting")


def test_a_link_by_id_reads_as_the_name(play):
    play.do("""
        add Odile
        world add place "The Ford"
        world add place Mill text="By [[own:the-ford]] and [[book:zenda]], home of [[cast:odile]]."
    """)
    assert play.show("entry Mill")["text"] == "By The Ford and Zenda, home of Odile."
