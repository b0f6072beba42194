"""Names never overlap, every place is named at the closest zoom, and every ink can be read."""

import random
from itertools import product

import pytest

from gm_companion.ui.tabs.atlas.colouring import PEOPLE, PLAIN
from gm_companion.ui.tabs.atlas.contents import Contents, Names
from gm_companion.ui.tabs.atlas.inks import Inks, contrast, mix
from gm_companion.ui.tabs.atlas.map_canvas import MapCanvas
from gm_companion.ui.tabs.atlas.places import Places
from gm_companion.ui.theme.style import DAY, THEMES, apply_theme
from gm_companion.world.gazetteer import load_gazetteer
from tests.ui.tabs.atlas.charts import overlapping, own, world_with


def finished(work):
    for _ in work.steps:
        pass
    return work


def names_at(contents, step, chosen=()):
    return finished(Names(contents, MapCanvas.CLOSEST * 2 ** (step / 6), chosen, every=step == 0)).placed


def assert_apart(placed):
    assert overlapping([each.box for each in placed.values()]) is None
    symbols = {each.symbol for each in placed.values() if each.symbol}
    assert not any(symbol.meets(each.box) for symbol in symbols for each in placed.values())


@pytest.mark.parametrize(("colour_by", "text_size"), [(PLAIN, 100), (PEOPLE, 100), (PEOPLE, 200)])
def test_no_name_touches_another_at_any_zoom(qapp, themed, colour_by, text_size):
    apply_theme(qapp, DAY, text_size)
    places = Places(load_gazetteer())
    contents = finished(Contents(places, colour_by))
    lit = [places.mark("hungary"), *(places.mark(other.id) for other in places.neighbours("hungary"))]
    for step, chosen in product(range(34), ([], lit)):
        placed = names_at(contents, step, chosen)
        assert_apart(placed)
        wanted = {"ruritania", "rome", "constantinople", *(mark.entry.id for mark in chosen)}
        assert wanted - placed.keys() == set(), f"At step {step}, with {len(chosen)} chosen."
    assert len(names_at(contents, 0)) == len(contents.marks) > 75


def test_hundreds_of_own_places_are_all_named_close_to_even_if_they_share_a_spot(themed):
    dice = random.Random(1)
    spots = [(dice.gauss(13, 3), dice.gauss(50, 2)) for _ in range(300)] + [(13, 50.45)] * 60
    towns = [own(f"Town {number}" + " of the Vale" * (number % 9), position=spot) for number, spot in enumerate(spots)]
    contents = finished(Contents(Places(world_with(*towns)), PLAIN))
    for step in range(0, 30, 5):
        assert_apart(names_at(contents, step))
    assert len(names_at(contents, 0)) == len(contents.marks) > 435
    assert {"france", "ruritania", "poland"} <= names_at(contents, 26).keys()


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_every_ink_can_be_read_on_everything(theme):
    inks, pigments = (
        Inks(theme),
        [f"#{colour}" for colour in ("d9a514", "2f6fc4", "cf3a3a", "ee7fb4", "6d6258", "4a54a8")],
    )
    for ink in (inks.ink, inks.sepia, inks.water, inks.rubric, inks.own):
        assert min(contrast(ink, ground) for ground in (inks.land, inks.sea, inks.paper)) >= 4.5
    for pigment in pigments:
        assert contrast(inks.ink, inks.badge(pigment)) >= 4.5
        assert contrast(inks.ink, mix(inks.land, inks.pigment(pigment), inks.strengths.wash)) >= 4.5
