"""The GM's canon outlives an update of the shipped world."""

import json
from pathlib import Path

import pytest
from msgspec.structs import replace

from gm_companion.campaign.queries import world
from gm_companion.world.gazetteer import Gazetteer, load_gazetteer
from tests.play import Having


@pytest.fixture
def update(play, monkeypatch):
    def update(*new, without=""):
        entries = [
            replace(
                e,
                text=e.text.replace(f"[[{without}|", "[[europe|"),
                links=tuple(x for x in e.links if x.target != without),
            )
            for e in load_gazetteer().entries.values()
            if e.id != without
        ]
        monkeypatch.setattr(world, "load_gazetteer", lambda: Gazetteer([*entries, *new]))
        world.overlay.cache_clear()
        play.reopen()

    yield update
    world.overlay.cache_clear()


def shipped(id_, **changes):
    return replace(load_gazetteer().entries[id_], **changes)


def test_an_entry_renamed(play, update):
    play.do('world add person Anna text="[[Hapsburg]] of [[Zenda]]" based-in=Zenda', "world write Zenda Mine.")
    play.do("add Guy homeland=Zenda")
    update(
        shipped("zenda", name="Tarlenheim", text="New words."), shipped("habsburgs", name="The Lorraines", aliases=())
    )
    assert play.show("entry Anna") == Having(text="The Lorraines of Tarlenheim", missing=[])
    town = play.show("entry Tarlenheim")
    assert town == Having(text="New words.", annotation="Mine.")
    assert (town["links"]["Homeland of"], town["links"]["Seat of"]) == (["Guy"], ["Anna", "Duke Rupert"])


def test_an_entry_dropped_becomes_the_gm_s_own(play, update):
    play.do("world write Zenda GM: Mine.", "world hide Zenda", 'world add person Anna text="Of [[Zenda]]"')
    update(without="zenda")
    assert play.show("entry Zenda") == Having(own=True, secret=True, kind="city", annotation="GM: Mine.")
    assert play.show("entry Zenda")["links"] == {"Mentioned in": ["Anna"]}
    play.do("world rename Zenda Zendau")
    assert play.show("entry Anna")["text"] == "Of Zendau"


def test_a_link_to_an_entry_dropped_leads_to_nothing(play, update):
    play.do('world add person Anna text="Of [[Zenda]]" based-in=Zenda')
    update(without="zenda")
    assert play.show("entry Anna") == Having(text="Of Zenda", missing=["Zenda"])


def test_an_entry_newly_shipped_captures_no_link(play, update):
    play.do("add Odile", "world add city Prague text=Mine.", 'world add person Anna text="[[Prague]], [[Odile]]"')
    update(*(shipped("zenda", id=name.lower(), name=name, text="Theirs.", links=()) for name in ("Prague", "Odile")))
    assert play.show("entry Prague") == Having(text="Mine.", links={"Mentioned in": ["Anna"]})
    assert play.show("entry book:prague") == Having(text="Theirs.", links={})
    assert play.show("entry Odile")["links"] == {}
    assert play.ask("find prague")["names"][:2] == ["Prague", "Prague"]


def test_every_id_and_name_once_shipped_still_leads_to_its_entry():
    """Sheets name their homelands and Ties, so an entry that is renamed keeps its old name as an alias."""
    released = json.loads((Path(__file__).parent / "shipped_names.json").read_text("utf-8"))
    assert {name: load_gazetteer().names.find(name) for name in released} == released
