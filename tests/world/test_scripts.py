"""Names in every script: which are the same, and how they are found."""

import unicodedata

import pytest

from gm_companion.features.cast.cast_list import CastList
from gm_companion.rules.text import plain, squash

DIFFERENT = [
    ("ハン", "パン"),
    ("かき", "かぎ"),
    ("राम", "रीमा"),
    ("கலா", "காலா"),
    ("ปู", "ปี"),
    ("ข้าว", "ข่าว"),
    ("하나", "한아"),
    ("Зайка", "Заика"),
    ("Αθηνά", "Αθήνα"),
    ("حَسَن", "حُسْن"),
    ("שָׂרָה", "שָׁרָה"),
]


@pytest.mark.parametrize(("one", "other"), DIFFERENT)
def test_a_mark_makes_another_name(play, one, other):
    play.do(f'add "{one}" player=First', f'add "{other}" player=Second')
    assert [play.show(f'"{name}"')["player"] for name in (one, other)] == ["First", "Second"]
    assert not any("~" in id_ for id_ in play.session.campaign.people)
    play.do(f'world add place "{one}"', f'world add place "{other}"', f'world add place Inn text="[[{other}]]"')
    assert [play.ask(f"find {name}")["names"][0] for name in (one, other)] == [one, other]
    assert ["Mentioned in" in play.show(f'entry "{name}"')["links"] for name in (one, other)] == [False, True]


@pytest.mark.parametrize(
    ("one", "other"),
    [("Jiří", "JIRI"), ("Łódź", "lodz"), ("Nguyễn", "nguyen"), ("İzmir", "izmir"), ("ﾊﾟﾝ", "パン"), ("ЗАЙКА", "зайка")],
)
def test_case_width_and_latin_accents_make_no_difference(one, other):
    assert plain(one) == plain(other)


@pytest.mark.parametrize("name", [name for pair in DIFFERENT for name in pair])
def test_a_name_is_the_same_however_it_is_composed(name):
    assert squash(unicodedata.normalize("NFD", name)) == squash(name) == plain(plain(name))


@pytest.mark.parametrize(("name", "typed"), [("Νίκος", "ΝΙΚΟΣ"), ("Пётр", "петр"), ("أَحْمَد", "احمد"), ("דָּוִד", "דוד")])
def test_optional_marks_may_be_left_out(play, name, typed):
    play.do(f'add "{name}"', f'world add place Inn text="[[{typed}]]"')
    assert play.show(typed)["name"] == play.ask(f"search {typed}")["names"][0] == name
    assert play.show("entry Inn")["missing"] == []
    cast = CastList()
    cast.text = typed
    assert len(cast.ordered(play.session.present())) == 1
    play.do(f'world add place "{name} 2"')
    assert play.show(f'entry "{typed} 2"')["name"] == f"{name} 2"


def test_without_its_marks_a_name_that_could_be_two_is_neither(play):
    play.do("add Αθηνά", "add Αθήνα", 'world add place Inn text="[[Αθηνα]]"')
    assert "could be" in play.refused("hit αθηνα 1la").message
    assert play.show("entry Inn")["missing"] == ["Αθηνα"]


@pytest.mark.parametrize(
    ("name", "part"),
    [
        ("新世界の塔", "世界"),
        ("北山古城", "城"),
        ("Zenda城下町", "下町"),
        ("東のZenda", "zenda 東"),
        ("김철수", "철수"),
        ("กรุงเทพมหานครอมรรัตนโกสินทร์", "มหานครอมรรัตน"),
    ],
)
def test_part_of_a_name_without_spaces_is_found(play, name, part):
    play.do(f'world add place "{name}"', f'add "{name}2"', f'world add place Inn text="あれは{name}だった"')
    assert play.ask(f"find {part}")["names"] == [name, "Inn"]
    assert set(play.ask(f"search {part}")["names"]) == {name, f"{name}2", "Inn"}
    cast = CastList()
    cast.text = part
    assert len(cast.ordered(play.session.present())) == 1


def test_a_search_does_not_find_another_name_for_want_of_a_mark(play):
    play.do("world add place パン屋", "world add person रीमा")
    assert play.ask("find ハン")["names"] == play.ask("find राम")["names"] == []


@pytest.mark.parametrize(
    ("link", "words"),
    [("Zenda#Market", "Zenda"), ("Zenda#Market|stalls", "stalls"), ("Zenda^a1", "Zenda"), ("Zenda#^a1", "Zenda")],
)
def test_a_link_to_a_heading_leads_to_its_entry(play, link, words):
    play.do("world add place Zenda Market", f'world add place Inn text="[[{link}]]"', f'add Guy notes="[[{link}]]"')
    assert (play.show("entry Inn")["text"], play.show("entry Inn")["missing"]) == (words, [])
    links = play.show("entry Zenda")["links"]
    assert ("Inn" in links["Mentioned in"], links["In notes on"]) == (True, ["Guy"])
    play.do("world rename Zenda Hentzau")
    assert play.show("Guy")["notes"] == f"[[{link.replace('Zenda', 'Hentzau')}]]"


def test_a_name_may_have_a_number_sign_of_its_own(play):
    play.do("world add person Agent", 'world add person "Agent#7"', 'add "Spy #2"', 'add "Spy#3"', "add Odile")
    play.do('world add place Inn text="[[Agent#7]], [[Spy #2]], [[Spy#3]], [[Odile#Youth]], [[#Cellar]]"')
    inn = play.show("entry Inn")
    assert (inn["text"], inn["missing"]) == ("Agent#7, Spy #2, Spy#3, Odile, Cellar", [])
    assert play.show("entry Agent")["links"] == {}
