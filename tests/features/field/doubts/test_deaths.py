"""News that undermines a death ruling."""

import pytest


@pytest.fixture(autouse=True)
def dead(cast, play):
    play.do("Guy 5ll", "wait 4m", "dead Guy")


def kinds(play):
    return [doubt["kind"] for doubt in play.show("doubts")["doubts"]]


@pytest.mark.parametrize(
    ("news", "status"),
    [
        ("cauterise Guy -2", "standing"),
        ("amend Guy 1ll", "standing"),
        ("void e5", "standing"),
        ("reassign e5 Odile", "standing"),
        ("retime e5 -1", "dying"),
        ("halt -3..-1", "dying"),
        ("set Guy race=troll", "standing"),
    ],
)
def test_the_ruling_stands_until_it_is_lifted(play, news, status):
    assert "Does the ruling stand?" in play.do(news)
    assert (play.show("Guy")["status"], kinds(play)) == ("dead", ["death"])
    play.do("doubt 1 lift")
    assert (play.show("Guy")["status"], kinds(play)) == (status, [])


@pytest.mark.parametrize("news", ["Guy 1b -2", "heal Guy 1 -2", "halt -3..-150s", "Odile 1b -2"])
def test_news_that_would_not_have_saved_them_raises_none(play, news):
    play.do(news)
    assert kinds(play) == []


@pytest.mark.parametrize(
    ("answer", "status"),
    [
        *[(f"doubt 1 {word}", "dead") for word in ("stands", "same", "separate")],
        ("dead Guy", "dead"),
        ("spare Guy", "standing"),
        ("void e7", "dead"),
        ("undo", "dead"),
    ],
)
def test_what_closes_it(play, answer, status):
    play.do("cauterise Guy -2", answer)
    assert (play.show("Guy")["status"], play.session.campaign.tables["doubts"]) == (status, {})


def test_a_ruling_made_while_they_were_dying_is_undermined_too(play):
    play.do("down Odile", "wait 2m", "dead Odile", "heal Odile 1 -1")
    assert kinds(play) == ["death"]


def test_so_is_one_that_rested_on_a_hit_counted_twice(play):
    play.do("Odile 3b", "Odile 3b", "wait 11m", "dead Odile", "doubt 1 same")
    assert kinds(play) == ["death"]


def test_only_a_ruling_can_be_lifted(play):
    play.do("Odile 1b", "Odile 1b")
    assert [line.split()[-1] for line in play.offers("doubt 1 lift")] == ["same", "separate"]
