"""One search over everything."""

import pytest


def found(play, text):
    return [(each["group"], each["name"]) for each in play.ask(f"search {text}")["results"]]


@pytest.fixture
def play(play):
    play.do(
        'add "Éloïse de Bar" number=17 player=Samantha notes="Carries a silver locket"',
        "note The ferryman saw Zenda burn",
        'world add faction Black Hand aliases="Main Noire" text="GM: smuggles saffron"',
    )
    return play


@pytest.mark.parametrize(
    ("text", "best"),
    [
        *((text, ("cast", "Éloïse de Bar")) for text in ("eloise", "elosie", "17", "samantha", "locket")),
        *((text, ("world", "Black Hand")) for text in ("main noire", "blak hand", "saffron")),
        ("ferryman", ("note", "Note e2")),
        ("doubloon", ("rules", "Coins")),
        ("critical bleed", ("house rule", "Critical bleed")),
        ("tailoring", ("catalogue", "Tailoring")),
        ("retime", ("command", "retime")),
    ],
)
def test_best_result(play, text, best):
    assert found(play, text)[0] == best


def test_a_name_ranks_above_a_mention_and_nonsense_finds_nothing(play):
    results = found(play, "zenda")
    assert results[0] == ("world", "Zenda")
    assert ("note", "Note e2") in results
    assert found(play, "xqzzyk") == found(play, "?!") == []


def test_it_keeps_up_with_changes_and_undo(play):
    assert found(play, "ferryman")
    play.do("undo", "undo", "set 17 name=Marguerite")
    assert found(play, "ferryman") == found(play, "saffron") == found(play, "eloise") == []
    assert found(play, "marguerite") == [("cast", "Marguerite")]
