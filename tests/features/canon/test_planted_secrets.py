"""A marker is planted in every secret place, and looked for in everything that is made for the players."""

import base64
import json
import re
from random import Random

import pytest
from msgspec.json import encode
from pypdf import PdfReader
from PySide6.QtGui import QImage

from gm_companion.campaign.present import Present
from gm_companion.campaign.queries.world import gazetteer_of
from gm_companion.campaign.records import Change
from gm_companion.campaign.tables.screen import OnScreen
from gm_companion.features.pictures.views import picture_data, public_picture, public_portrait
from gm_companion.features.public.screen import public
from gm_companion.world.secrets import public_text
from tests.planting import NEVER_CLOSED, PUBLIC_COLOUR, SECRET_COLOUR, SECRET_PLACES, Planting, has_colour, leaks

SEEDS = range(3)


@pytest.fixture(params=SEEDS)
def planted(request, play):
    planting = Planting(request.param)
    play.do(*planting.lines)
    return planting


def written(play, path, command, rest):
    play.do(f'{command} "{path}" {rest}')
    if path.suffix == ".md":
        return path.read_text("utf-8")
    pdf = PdfReader(path)
    return " ".join(" ".join(page.extract_text() for page in pdf.pages).split()) + str(pdf.metadata)


@pytest.mark.parametrize(("name", "entries"), [("h.md", "all all:rule"), ("h.pdf", "ours, timeline, Ruritania")])
def test_handouts(play, planted, tmp_path, qapp, name, entries):
    text = written(play, tmp_path / name, "handout", f"{entries} ties=yes")
    assert leaks(text) == []
    assert "GM only" not in text
    assert [word for word in (*planted.public, "The Fair", "Far Inn", "Annie") if word not in text] == []


@pytest.mark.parametrize("kind", ["sheets", "cards"])
def test_sheets_and_cards(play, planted, tmp_path, qapp, kind):
    text = written(play, tmp_path / "s.pdf", f"print {kind}", "for Odile,Guy,Athos,Rick")
    assert leaks(text) == []
    assert [word for word in ("Odile", "Guy", "Zenda", "Charm", "Wit") if word not in text] == []


def test_pictures_in_handouts(play, planted, tmp_path, qapp):
    play.do(*planted.pictures(), f'handout "{tmp_path / "h.html"}" ours')
    page = (tmp_path / "h.html").read_text("utf-8")
    [content] = map(base64.b64decode, re.findall("base64,([^']*)'", page))
    assert has_colour(QImage.fromData(content), PUBLIC_COLOUR)
    assert not has_colour(QImage.fromData(content), SECRET_COLOUR)
    texts = [written(play, tmp_path / name, "handout", "ours") for name in ("h.md", "h.pdf")]
    assert leaks(page + content.decode("latin-1") + "".join(texts)) == []
    assert (tmp_path / "h.pdf").read_bytes().count(b"/Subtype /Image") == 1


def test_maps_and_portraits_for_the_players(play, planted):
    play.do(*planted.pictures())
    campaign = play.session.campaign
    views = {id_: public_picture(campaign, id_) for id_ in campaign.tables["pictures"]}
    assert [id_ for id_, view in views.items() if view] == ["xyzzy-woods", "face"]
    assert [pin["label"] for pin in picture_data(views["xyzzy-woods"])["pins"]] == ["Zenda", "Far Inn", "Camp"]
    assert leaks(repr(list(views.values()))) == []
    assert [public_portrait(campaign, id_) for id_ in campaign.tables["portraits"]] == [None] * 5
    play.session.secrets_hidden = True
    assert leaks(play.do("show pictures") + play.do("show picture Woods") + play.do("show site-map")) == []
    assert leaks(play.refused("pin remove Woods 4").message + play.refused("show picture Moor").message) == []


def test_journal_pages_and_relationships_while_secrets_are_hidden(play, planted):
    assert len(play.show("journal")["pages"]) == 3 and leaks(play.do("show relationships"))
    play.session.secrets_hidden = True
    assert [page["name"] for page in play.show("journal")["pages"]] == ["Recap"]
    assert [each["type"] for each in play.show("relationships")["relationships"]] == ["Pities"]
    asked = ["show journal", "show relationships", "search 2027", "search night"]
    asked += [f"show entry {name}" for name in ("Recap", "Anna", "Zenda", "Rome", "Paris", "Old Mill")]
    assert leaks("".join(map(play.do, asked))) == []
    assert "In the journal" not in play.show("entry Anna")["links"]


def test_the_gm_is_told_what_a_sheet_leaves_off(play, tmp_path, qapp):
    play.do("add Odile faction=Inquisition", "world hide Inquisition")
    assert "Left off as secret: Inquisition." in play.do(f'print sheets "{tmp_path / "s.pdf"}"')


def test_the_player_screen(play, planted):
    shown = play.show("public")
    assert leaks(json.dumps(shown) + play.do("show public")) == []
    assert (shown["initiative"]["order"], shown["timers"][0]["name"]) == (["Guy", "Odile"], "Tide")


def test_whatever_is_put_up_on_the_player_screen(play, planted):
    """As by a hand edit, since the commands refuse what is secret."""
    play.do(*planted.pictures())
    campaign = play.session.campaign
    entries = [entry.id for entry in gazetteer_of(campaign).entries.values() if entry.own or entry.amended]
    things = [OnScreen(entry=id_) for id_ in (*entries, "timeline", "ruritania")]
    things += [OnScreen(picture=id_) for id_ in campaign.tables["pictures"]]
    said = ""
    for thing in things:
        with_it = campaign.applied([Change("screen", "screen", None, thing)])
        said += encode(public(Present(with_it, play.session.present().moment), play.session.history)).decode()
    assert leaks(said) == [] and "GM only" not in said
    assert [word for word in (*planted.public, "Far Inn", "Camp", "Recap") if word not in said] == []


def test_fights_dice_and_encounters_on_the_player_screen(play, planted):
    play.do("add Thug x2 blades", 'add "Xyzzy Spy" blades hidden=yes', 'add "Jussac GM: xyzzy" blades', "hide Thug 2")
    play.do('template Jussac "Xyzzy Guard"', 'encounter "Xyzzy Ambush" "Xyzzy Guard" x2', "roll initiative Thug*,Athos")
    play.do('roll initiative "Xyzzy Spy",Jussac', 'condition Jussac "GM: xyzzy"', 'duel "Xyzzy Spy",Jussac vs Athos')
    lines = ["roll 4 -4", "roll -4 4", 'check "Xyzzy Spy" Stealth good', 'check Athos "Xyzzy Lair" good', "dice 2d6"]
    lines += ["check Athos xyzzy good secret", *["next"] * 6]
    said = ""
    for line in lines:
        play.do(line)
        said += json.dumps(play.show("public")) + play.do("show public")
    assert leaks(said) == [] and "Thug 2" not in said
    assert "Jussac wins the roll" in said and "2d6" in said


def test_no_cue_is_found_or_counted_down_while_secrets_are_hidden(play, planted):
    assert "Xyzzy Poison" in play.do("show urgent")
    play.session.secrets_hidden = True
    assert play.ask("search xyz")["results"] == []
    cues = [row for row in play.show("urgent")["rows"] + play.show("deadlines")["deadlines"] if row["kind"] == "cue"]
    assert len(cues) == 2 and leaks(json.dumps(cues)) == []


def test_the_crews_running_order(play, planted, tmp_path, qapp):
    play.do('remove cue "Xyzzy Ambush","Xyzzy Poison"', 'cue "Toast (GM: xyzzy)" crew=Kit command="note xyzzy"')
    play.do('set cue Toast links="Zenda; Xyzzy Lair; Xyzzy Hidden; Xyzzy Typo" notes="Bring wine. GM: xyzzy"')
    play.do("cue Poison 5m after Toast")
    plain, notes, whole = (written(play, tmp_path / "c.pdf", "print cues", more) for more in ("", "notes", "secrets"))
    assert leaks(plain + notes) == []
    assert "Kit" in plain and "wine" not in plain and "5 minutes after Toast" in plain
    assert "Bring wine." in notes and "See: Zenda" in notes
    assert "Xyzzy Lair" in whole and "GM: xyzzy" in whole


def test_secrets_side_by_side_in_any_order():
    """With no heading between them, one may hide what is public in the next, but never shows what is secret."""
    planting, dice = Planting(0), Random(0)
    places = [place for place in SECRET_PLACES if "[[" not in place and "Xyzzy" not in place]
    for _ in range(1500):
        chosen = [*dice.choices(places, k=dice.randint(1, 4)), *dice.choices(NEVER_CLOSED, k=dice.randint(0, 1))]
        text = "\n\n".join(planting.filled(place, kept=False) for place in dice.sample(chosen, len(chosen)))
        assert not re.search("xyzzy", public_text(text), re.IGNORECASE), text
