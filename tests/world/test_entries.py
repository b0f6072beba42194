"""The shipped world: its coverage, its links, and the facts that are easy to get wrong."""

from collections import Counter

import pytest

from gm_companion.world.entry import JOURNAL_PAGE, KINDS, PLACE_KINDS, spans, unlinked
from gm_companion.world.gazetteer import load_gazetteer
from gm_companion.world.link_types import LINK_TYPES


def linked(id_, label):
    world = load_gazetteer()
    written = {link.target for link in world.entries[id_].links if LINK_TYPES[link.type].label == label}
    return written | {other.id for inverse, other, _ in world.touching(id_) if inverse == label}


def reached(id_, label):
    """By following such links as far as they go."""
    found, waiting = set(), [id_]
    while waiting:
        new = linked(waiting.pop(), label) - found
        found |= new
        waiting += new
    return found


def test_coverage_by_kind():
    counts = Counter(entry.kind for entry in load_gazetteer().entries.values())
    assert counts == {
        "realm": 39,
        "subdivision": 5,
        "city": 11,
        "island": 4,
        "region": 15,
        "feature": 9,
        "historical": 5,
        "site": 4,
        "person": 28,
        "title": 4,
        "dynasty": 3,
        "faction": 12,
        "religion": 7,
        "race": 6,
        "creature": 10,
        "magic": 9,
        "class": 4,
        "event": 44,
        "rule": 19,
    }
    assert sum(counts[kind] for kind in PLACE_KINDS) == 92
    assert counts.keys() == KINDS.keys() - {JOURNAL_PAGE}


def test_every_cross_link_resolves(as_text):
    entries = load_gazetteer().entries
    for entry in entries.values():
        cells = [cell for table in entry.tables for row in (table.columns, *table.rows) for cell in row]
        for text in (entry.text, *cells):
            assert {target for _, target in spans(text) if target} <= entries.keys() - {entry.id}, entry.id
        assert "[[" not in as_text(entry.id)
        assert "]]" not in unlinked(entry.text)


def test_every_typed_link_reads_from_both_ends():
    for entry in load_gazetteer().entries.values():
        for type_, target in entry.links:
            assert target != entry.id
            assert target in linked(entry.id, LINK_TYPES[type_].label)
            assert entry.id in linked(target, LINK_TYPES[type_].inverse)


def test_borders_are_mutual_and_between_places():
    entries = load_gazetteer().entries
    borders = {(id_, other) for id_ in entries for other in linked(id_, "Borders")}
    assert borders == {(other, id_) for id_, other in borders}
    assert {entries[id_].kind for id_, _ in borders} <= set(PLACE_KINDS)
    assert linked("hungary", "Borders") == {"transylvania", "greece", "venice", "poland", "austria"}


def test_no_links_contradict_each_other():
    for id_ in load_gazetteer().entries:
        within = reached(id_, "Part of")
        assert id_ not in within | reached(id_, "Branch of"), id_
        assert not within & linked(id_, "Borders"), id_
        assert not within & linked(id_, "Capital"), id_
        assert not linked(id_, "Allies") & linked(id_, "Enemies"), id_
    assert linked("ruritania", "Borders") == {"bohemia", "saxony"}


def test_no_entry_is_cut_off_from_the_rest():
    world = load_gazetteer()
    for entry in world.entries.values():
        if entry.kind != "rule":
            assert entry.links or any(world.touching(entry.id)) or "[[" in entry.text, entry.id


@pytest.mark.parametrize(
    ("id_", "label", "expected"),
    [
        ("transylvania", "Includes", {"crisana", "maramures", "banat", "carpathia"}),
        ("unterwalden", "Part of", {"switzerland"}),
        ("venice", "Includes", {"corfu", "morea"}),
        ("ingria", "Borders", {"estonia", "russia", "sweden"}),
        ("polish-corridor", "Peopled by", {"sea-troll"}),
        ("cherry-blossom", "Part of", {"aragon"}),
        ("khem", "Mentioned in", {"half-horse"}),
        ("wulf", "Ruler of", {"denmark"}),
        ("ogre", "Ruler of", {"lithuania"}),
        ("elphbergs", "Members", {"rudolph-the-great", "rudolph-the-red", "queen-flavia", "duke-rupert"}),
        ("inquisition", "Founded by", {"aragon", "castille"}),
        ("wheel-of-the-year", "Followed by", {"satyr"}),
        ("half-horse-mysteries", "Based in", {"brittany"}),
        ("seville", "In history", {"raid-on-seville"}),
    ],
)
def test_links_that_are_easy_to_miss(id_, label, expected):
    assert linked(id_, label) == expected


def test_the_wulf_is_a_title_and_austria_notes_the_slip():
    entries = load_gazetteer().entries
    assert entries["wulf"].kind == "title"
    assert "west of Hungary" in unlinked(entries["austria"].text)
    assert "slip" in entries["austria"].note


def test_the_timeline():
    timeline = load_gazetteer().timeline
    years = [event.year for event in timeline]
    assert (len(years), years[0], years[-1]) == (41, 0, 2371)
    assert years == sorted(years)
    assert 2191 not in years
    ranges = [(event.year, event.until) for event in timeline if event.until is not None]
    assert ranges == [(489, 607), (607, 709), (1187, 1206), (1753, 2132), (2090, 2206)]
    assert [event.id for event in timeline if event.year == 1208] == ["sack-of-rome", "pixies-take-rome"]
    assert not any("[" in event.text for event in timeline)


def test_as_text_holds_facts_tables_links_and_credit(as_text):
    world = load_gazetteer()
    text = " ".join(as_text("harpy").split())
    for part in ("Harpies (Playable race)", "Take to Air", "Strength 2", "Magical Aptitude 7", "Hit Points 4"):
        assert part in text
    assert "Found in: Moldavia, Switzerland, Wallachia" in text
    assert text.endswith("Retold from Lace & Steel LRP.")
    assert max(len(line) for id_ in world.entries for line in as_text(id_).splitlines()) <= 100
