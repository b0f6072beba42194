"""The shipped coasts and positions, against the gazetteer and against what the game says of its Europe."""

import math

import pytest
from PySide6.QtCore import QPointF, QRectF

from gm_companion.features.canon.public_world import visible_gazetteer
from gm_companion.ui.tabs.atlas.coast import land_within, survey
from gm_companion.ui.tabs.atlas.colouring import FAITH, PEOPLE, PLAIN, Colouring
from gm_companion.ui.tabs.atlas.places import Places, shipped
from gm_companion.ui.tabs.atlas.projection import on_sheet, project, unproject
from gm_companion.world.entry import PLACE_KINDS, Link
from gm_companion.world.gazetteer import load_gazetteer
from tests.ui.tabs.atlas.charts import own, world_with


def is_land(longitude, latitude):
    x, y = project(longitude, latitude)
    return land_within(QRectF(x - 5, y - 5, 10, 10), 1).contains(QPointF(x, y))


@pytest.fixture
def places():
    return Places(load_gazetteer())


def test_the_projection_goes_both_ways_and_keeps_distances():
    for position in ((-9, 38), (15, 50), (40, 65), (35, 31)):
        assert unproject(*project(*position)) == pytest.approx(position)
    assert math.dist(project(2.35, 48.86), project(16.37, 48.21)) == pytest.approx(1034, rel=0.02)  # Paris to Vienna.
    assert [on_sheet(*far) for far in ((140, 35), (0, 90), (0, -90), (math.nan, 50), (375, 50))] == [None] * 5


def test_every_pin_of_a_land_place_is_on_land_and_every_sea_is_at_sea():
    assert [id_ for id_, place in shipped().items() if is_land(*place.at) == (place.look == "sea")] == []
    scenery = [spot[:2] for place in shipped().values() for line in (*place.ridges, place.woods) for spot in line]
    assert all(is_land(*spot) for spot in scenery)


def test_britain_ireland_and_their_isles_are_open_water_and_their_neighbours_are_not():
    assert not [at for at in map(unproject, survey().x, survey().y) if -15 < at[0] < 1.2 and 50.2 < at[1] < 61]
    gone = (
        (-0.1, 51.5),
        (-6.3, 53.3),
        (-4.5, 54.2),
        (-1.3, 50.67),
        (-6.5, 58.2),
        (-3.1, 59),
        (-1.3, 60.3),
        (-2.13, 49.22),
    )
    assert not any(is_land(*spot) for spot in gone)
    assert all(is_land(*spot) for spot in ((1.9, 50.85), (-1.6, 49.5), (-19, 65), (3, 39.6), (25, 35.2)))
    assert not is_land(51, 42)  # The Caspian.


def test_only_what_the_game_does_not_locate_goes_without_a_pin(places):
    everywhere = [entry for entry in load_gazetteer().entries.values() if entry.kind in PLACE_KINDS]
    assert set(shipped()) <= {entry.id for entry in everywhere}
    assert {entry.id for entry in everywhere if not places.mark(entry.id) and entry.kind != "historical"} == {
        "europe", "northern-lands", "far-east", "dark-continent", "fountain-of-youth", "underworld",
    }  # fmt: skip
    assert {entry.id: mark.within.id for entry in everywhere if (mark := places.mark(entry.id)) and mark.within} == {
        "strelsau": "ruritania",
        "zenda": "ruritania",
        "cherry-blossom": "aragon",
        "university-of-wittenburg": "wittenburg",
    }


BEARINGS = """
russia north crimea; crimea north black-sea; moldavia north wallachia; hungary west transylvania; greece south hungary
poland north hungary; austria west hungary; venice south austria; italian-city-states south venice; sicily south naples
switzerland north italian-city-states; switzerland west austria; burgundy west switzerland; paris north france
pyrenees south france; aquitaine south france; aquitaine west france; navarre south aquitaine; aragon south pyrenees
castille south pyrenees; portugal west castille; brittany north aquitaine; hanse-lands north france
hanse-lands east france; germanic-states south hanse-lands; denmark north hanse-lands; prussia east hanse-lands
saxony east hanse-lands; steppes east prussia; polish-corridor east prussia; lithuania east polish-corridor
livonia north lithuania; livonia east lithuania; estonia north livonia; ingria east estonia; russia east ingria
germanic-states west ruritania; saxony north ruritania; bohemia south ruritania; ottoman-empire east constantinople
"""


def test_places_lie_as_the_game_says():
    for claim in BEARINGS.strip().replace("\n", ";").split(";"):
        place, way, other = claim.split()
        east, north = (a - b for a, b in zip(shipped()[place].at, shipped()[other].at, strict=True))
        assert {"east": east, "west": -east, "north": north, "south": -north}[way] > 0, claim


def test_neighbours_are_mutual_and_all_on_the_map_not_far_apart(places):
    pairs = [(id_, other.id) for id_ in shipped() for other in places.neighbours(id_)]
    assert len(pairs) > 60
    for id_, other in pairs:
        a, b = places.mark(id_), places.mark(other)
        assert (other, id_) in pairs
        assert math.dist((a.x, a.y), (b.x, b.y)) < a.reach + b.reach + 450, (id_, other)


def test_a_moved_pin_wins_and_takes_what_is_within_it_along():
    places = Places(world_with(ruritania={"position": (20, 50)}, paris={"position": (140, 35)}))
    assert places.mark("zenda")[1:3] == places.mark("ruritania")[1:3] == project(20, 50)
    assert places.mark("paris") is None


def test_places_that_are_part_of_each_other_have_no_pin():
    a, b = own("A", links=(Link("part_of", "own:b"),)), own("B", links=(Link("part_of", "own:a"),))
    assert Places(world_with(a, b)).mark("own:a") is None


def test_secret_places_and_links_give_nothing_away(play):
    play.do("world add place Lair pin=10,50 secret=yes borders=France", "world add place Cell part-of=Lair")
    play.do("world add place Arles pin=4.6,43.7 secret-borders=France secret-follows=Islam")
    for secrets in (True, False):
        play.session.secrets_hidden = not secrets
        world = visible_gazetteer(play.session.present())
        places = Places(world)
        assert {"Lair", "Arles"} & {entry.name for entry in places.neighbours("france")} == (
            {"Lair", "Arles"} if secrets else set()
        )
        assert bool(places.mark("own:lair")) == bool(places.mark("own:cell")) == secrets
        assert bool(Colouring(places, FAITH).badges(world.entries["own:arles"])) == secrets


@pytest.mark.parametrize(
    ("by", "id_", "badges"),
    [
        (PEOPLE, "hungary", ["HH rules", "Hu"]),
        (PEOPLE, "ruritania", ["Sa rules"]),
        (PEOPLE, "austria", ["Hu rules"]),
        (PEOPLE, "polish-corridor", ["Tr"]),
        (PEOPLE, "bohemia", []),
        (FAITH, "castille", ["M"]),
        (FAITH, "rome", ["C"]),
        (FAITH, "brittany", ["HH"]),
        (FAITH, "poland", []),
        (PLAIN, "hungary", []),
    ],
)
def test_a_place_is_coloured_only_by_what_the_entries_say(places, by, id_, badges):
    found = Colouring(places, by).badges(places.entry(id_))
    assert [badge.letters + " rules" * badge.rules for badge in found] == badges


def test_the_gms_own_peoples_get_letters_of_their_own():
    peoples = [own(name, "creature") for name in ("Hunters", "Huntresses", "???", "!!!")]
    town = own("Town", links=tuple(Link("peopled_by", id_) for id_ in ("human", *(each.id for each in peoples))))
    badges = Colouring(Places(world_with(town, *peoples)), PEOPLE).badges(town)
    assert len({badge.letters for badge in badges}) == 5
