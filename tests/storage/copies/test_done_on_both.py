"""What was done on both laptops never counts twice unasked, and all that belongs to a choice goes with it."""

import pytest

from gm_companion.features.files import commands
from gm_companion.features.files.differences import clashes_of
from gm_companion.rules.refusal import Refusal
from tests.play import Having
from tests.storage.copies.laptops import carry, part, sync

UNDER_WAY = "add Guy\nadd Odile\nevent start One with *"


@pytest.mark.parametrize(("choice", "xp"), [("app", 3), ("file", 5)])
def test_an_event_ended_on_both_gives_its_xp_once(a, b, choice, xp):
    part(a, b, UNDER_WAY, "Guy 2b\nevent end xp=3", "Odile 1b\nevent end xp=5")
    assert (a.cast("xp"), len(a.clashes)) == ([3, 3], 1)
    a.sit(f"keep {choice}", "event start Two with *")
    assert (a.cast("xp"), a.cast("hp"), a.clashes) == ([xp, xp], [5, 5], [])
    assert a.show("clock") == Having(halted=False)


@pytest.mark.parametrize("choice", ["app", "file"])
def test_a_purchase_made_on_both_is_paid_for_once_and_regrades_nothing(a, b, choice):
    survived = "add Guy xp=10 strength=4\nevent start One with *\nGuy 4b\nwait 20m\nevent end"
    part(a, b, survived, "buy Guy strength", "buy Guy strength")
    assert "the choice is keep app or keep file" in a.refused("keep both").message
    for _ in ("before the choice", "after it"):
        assert a.show("Guy") == Having(xp=0, status="standing", stats=Having(strength=5))
        if a.clashes:
            a.sit(f"keep {choice}")


@pytest.mark.parametrize(("choice", "strength", "xp"), [("app", 7, 35), ("file", 5, 25)])
def test_purchases_go_with_the_sheet_that_is_chosen(a, b, choice, strength, xp):
    at_home = "set Guy strength=7\nxp Guy 5"
    part(a, b, "add Guy xp=30 strength=4", at_home, "buy Guy strength")
    a.sit(f"keep {choice}")
    assert a.show("Guy") == Having(xp=xp, stats=Having(strength=strength))


def test_only_the_purchase_that_both_made_is_paid_for_once(a, b):
    part(a, b, "add Guy xp=30 strength=4", "buy Guy strength\nbuy Guy strength", "buy Guy strength")
    a.sit("keep file")
    assert a.show("Guy") == Having(xp=10, stats=Having(strength=6))


def test_an_event_started_on_both_is_one_event_with_everyone_who_came(a, b):
    part(a, b, "add Guy\nadd Odile", "event start One with Guy", "event start One with Odile")
    assert [clash["table"] for clash in a.clashes] == ["events"]
    a.sit("keep file", "event end xp=3")
    assert (a.cast("xp"), len(a.session.campaign.tables["events"])) == ([3, 3], 1)


@pytest.mark.parametrize("ends", ["a", "b", "both"])
def test_an_event_started_on_both_stays_ended_by_either(a, b, ends):
    ending = "\nwait 1m\nevent end xp=3"
    at_home = "event start One with *" + (ending if ends != "b" else "")
    part(a, b, "add Guy", at_home, "event start One with *" + (ending if ends != "a" else ""))
    assert a.cast("xp") == [3]
    assert "No event is under way" in a.refused("event end").message


@pytest.mark.parametrize("restarted_at_home", [False, True])
def test_whoever_checked_in_is_at_the_event_that_was_begun_again(a, b, restarted_at_home):
    sides = ["checkin Odile", "undo\nevent start Won with Guy"]
    if restarted_at_home:
        sides.reverse()
    a.sit("add Guy", "add Odile", "event start One with Guy")
    sync(a, b)
    a.sit(sides[0])
    b.sit(sides[1])
    carry(b, a)
    a.sit("catch up", "event end xp=3")
    assert a.cast("xp") == [3, 3]


@pytest.mark.parametrize("choice", ["app", "file"])
def test_a_tabletop_duel_fought_on_both_has_the_wounds_of_the_one_that_is_chosen(a, b, choice):
    a.sit("add Athos blades", "add Jussac blades", "duel Athos vs Jussac")
    carry(a, b)
    a.sit("roll +4 -2", "strike")
    b.sit("roll -2 +4", "strike")
    fought = {"app": a.session.campaign, "file": b.session.campaign}
    assert fought["app"].people != fought["file"].people
    carry(b, a)
    a.sit("catch up", f"keep {choice}")
    for table in ("characters", "duels"):
        assert a.session.campaign.tables[table] == fought[choice].tables[table]


def test_events_on_different_days_are_two(a, b):
    part(a, b, "add Guy", "event start with *\nevent end xp=3\nwait 7d", "event start with *\nevent end xp=3")
    assert len(a.session.campaign.tables["events"]) == 2
    a.sit("keep both")
    assert a.cast("xp") == [6]


@pytest.mark.parametrize("removed_at_home", [False, True])
@pytest.mark.parametrize("past", ["Guy 1la\nxp Guy 1", "Guy 1la\nxp Guy 1\ngive Odile 1 mark\npay Odile 1 mark to Guy"])
@pytest.mark.parametrize("choice", ["app", "file"])
def test_someone_removed_on_one_and_played_on_the_other(a, b, removed_at_home, past, choice):
    sides = ["Guy 2b\nxp Guy 4", "remove Guy"]
    if removed_at_home:
        sides.reverse()
    part(a, b, f"add Guy\nadd Odile\n{past}", *sides)
    assert [clash["record"] for clash in a.clashes] == ["guy"]
    a.sit(f"keep {choice}")
    if removed_at_home == (choice == "app"):
        assert a.cast("name") == ["Odile"]
    else:
        assert (a.show("Guy"), a.wounds("Guy", "grade")) == (Having(xp=5, hp=2), [1, 2])


@pytest.fixture
def ruffians(a, b):
    part(a, b, "add Guy", "add Ruffian x2 hp=4\n2 2b", "add Ruffian x2 hp=4\n2 1la")
    return a


@pytest.mark.parametrize(
    ("choice", "hp"), [("app", [5, 2, 4]), ("file", [5, 3, 4]), ("both", [5, 1, 4]), ("apart", [5, 2, 4, 3, 4])]
)
def test_characters_added_on_both_are_not_taken_for_one(ruffians, choice, hp):
    assert (ruffians.cast("hp"), len(ruffians.clashes)) == ([5, 2, 4], 2)
    ruffians.sit(f"keep {choice} all")
    assert ruffians.cast("hp") == hp
    ruffians.sit("undo")
    assert (ruffians.cast("hp"), len(ruffians.clashes)) == ([5, 2, 4], 2)


def test_someone_who_is_kept_apart_recovers_from_the_event_like_the_rest(a, b):
    hurt = "add Ruffian\ncheckin Ruffian\nRuffian 1la"
    part(a, b, UNDER_WAY, hurt, f"{hurt}\nwait 1h\nevent end")
    a.sit("keep apart", "event start Two with *")
    assert a.cast("hp")[2:] == [5, 5]


def test_a_button_chooses_as_the_words_do_and_never_for_a_clash_that_has_gone(ruffians):
    second = clashes_of(ruffians.session.campaign)[1]
    request = commands.keep_apart.request([second])
    assert ruffians.session.submit(request).words == "keep apart 2"
    with pytest.raises(Refusal, match="settled"):
        ruffians.session.submit(request)


@pytest.mark.parametrize("choice", ["app", "file", "both"])
def test_one_roster_imported_on_both_fills_each_purse_once(a, b, tmp_path, choice):
    roster = tmp_path / "roster.csv"
    roster.write_text("Character,XP,Purse\nAnna,4,1 mark\n", "utf-8")
    part(a, b, "add Guy", f'import "{roster}"', f'import "{roster}"')
    assert a.show("Anna") == Having(xp=4, purse=800)
    a.sit(f"keep {choice}")
    assert a.show("Anna") == Having(xp=4, purse=800)


@pytest.mark.parametrize(
    ("table", "at_home", "while_away"),
    [
        ("abilities", "ability Glow 30s", "note First\nability Glow 10m"),
        ("timers", "timer Fuse 50m", "note First\ntimer Fuse 20m"),
        ("templates", "template Guy Guard", "template Odile Guard"),
        ("skills", "catalogue skill Juggling dexterity=6", "note First\ncatalogue skill Juggling dexterity=7"),
        ("duels", "duel Athos vs Jussac", "note First\nduel Athos vs Bicarat"),
    ],
)
def test_what_is_known_by_its_name_is_never_there_twice(a, b, table, at_home, while_away):
    cast = "add Guy\nadd Odile race=troll\nadd Athos blades\nadd Jussac blades\nadd Bicarat blades"
    part(a, b, cast, at_home, while_away)
    assert [clash["table"] for clash in a.clashes] == [table]
    a.sit("keep file")
    assert list(a.session.campaign.tables[table].values()) == list(b.session.campaign.tables[table].values())


@pytest.mark.parametrize(
    ("line", "key", "once", "twice"),
    [("xp Guy 3", "xp", 3, 6), ("give Guy 1 mark", "purse", 800, 1600), ("Guy 1b", "hp", 4, 3)],
)
def test_one_thing_recorded_on_both_counts_once_unless_it_happened_twice(a, b, line, key, once, twice):
    part(a, b, "add Guy", line, line)
    assert (a.show("Guy")[key], [clash["choices"] for clash in a.clashes]) == (once, [["app", "file", "both"]])
    a.sit("keep both")
    assert a.show("Guy")[key] == twice


def test_first_aid_on_either_laptop_binds_the_wound_that_both_recorded(a, b):
    part(a, b, "add Guy", "note First\nGuy 2b\nbind Guy", "Guy 2b")
    assert a.wounds("Guy", "treated") == [True]


def test_a_night_that_passed_on_both_passes_once(a, b):
    part(a, b, "add Guy\nhalt\ntimer Siege 3d", "advance 1d", "advance 1d")
    assert a.show("timer Siege") == Having(left=2 * 86400)


def test_like_hits_far_apart_are_two_and_so_is_what_was_done_again_knowingly(a, b):
    part(a, b, "add Guy\nxp Guy 3", "Guy 1b\nxp Guy 3\nwait 20m", "Guy 1b")
    assert (a.show("Guy"), a.clashes) == (Having(hp=3, xp=6), [])


def test_what_was_typed_again_while_the_merge_waited_counts_once(a, b):
    a.sit("add Guy")
    carry(a, b)
    a.sit("xp Guy 5")
    b.sit("give Guy 1 mark")
    carry(b, a)
    a.sit("xp Guy 5", "catch up")
    assert (a.cast("xp"), len(a.clashes)) == ([5], 1)


@pytest.mark.parametrize("settled_first", [False, True])
def test_a_clash_outlasts_a_second_homecoming_and_is_not_asked_again(a, b, settled_first):
    part(a, b, UNDER_WAY, "event end xp=3", "event end xp=5")
    if settled_first:
        a.sit("keep file")
    b.sit("xp Guy 1", "give Guy 1 mark", "give Guy 2 marks")
    carry(b, a)
    a.sit("catch up")
    if not settled_first:
        assert a.cast("xp") == [4, 3]
        a.sit("keep file")
    assert (a.cast("xp"), a.cast("purse"), a.clashes) == ([6, 5], [2400, 0], [])


def test_what_one_laptop_changed_twice_is_no_clash(a, b):
    a.sit("add Odile")
    carry(a, b)
    for player in ("Sam", "Kit"):
        a.sit(f"set Odile player={player}")
        b.sit(f"note Not {player}")
        carry(b, a)
    a.sit("catch up")
    assert (a.show("Odile"), a.clashes) == (Having(player="Kit"), [])


def test_two_like_hits_with_one_time_stay_two_through_several_merges(a, b):
    part(a, b, "add Guy\nwait 10m", "Guy 1b @14:05\nGuy 1b @14:05", "xp Guy 1")
    b.sit("xp Guy 2")
    carry(b, a)
    a.sit("catch up")
    carry(a, b)
    b.sit()
    assert a.wounds("Guy", "grade") == b.wounds("Guy", "grade") == [1, 1]


def test_rolls_on_both_are_all_kept_though_each_outdates_the_same_old_one(a, b):
    full_log = "\n".join(f"dice d100 total={total}" for total in range(1, 21))
    part(a, b, full_log, "dice d100 total=50", "dice d100 total=60")
    totals = sorted(int(roll["text"].split()[0]) for roll in a.show("rolls")["rolls"])
    assert (totals, a.clashes) == ([*range(2, 21), 50, 60], [])
