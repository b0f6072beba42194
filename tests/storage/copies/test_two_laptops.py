"""A campaign that is carried between laptops, by its file alone or by a syncing folder."""

import shutil
from contextlib import suppress
from random import Random

import msgspec
import pytest

from gm_companion.campaign import sealing
from gm_companion.campaign.records import TABLES
from gm_companion.rules.refusal import Refusal
from gm_companion.storage.copies import renumbering
from gm_companion.storage.file.codec import _structs
from gm_companion.storage.file.document import Document
from gm_companion.storage.rescue import recover_from_backup
from tests.play import Having, Play


def carry(source, target):
    """The file alone."""
    source.reopen()
    target.close()
    shutil.copyfile(source.path, target.path)
    target.reopen()


def told(play):
    return " ".join(play.session.notices())


def chronicle(play):
    return [row["words"] for row in play.show("history 99")["entries"]]


def entry_of(play, words):
    return next(row["entry"] for row in play.show("history 99")["entries"] if row["words"] == words)


@pytest.fixture
def home(play):
    play.do("add Guy", "add Odile", "hit Guy 1la", "note The ford is held")
    play.reopen()
    return play


@pytest.fixture(params=["the file alone", "the whole folder", "save a copy"])
def away(request, home, tmp_path_factory):
    folder = tmp_path_factory.mktemp("away")
    if request.param == "save a copy":
        home.do(f'copy "{folder / "zenda.toml"}"')
    else:
        shutil.copy(home.path, folder)
    if request.param == "the whole folder":
        shutil.copytree(home.history, folder / "zenda.history")
    with Play(folder) as play:
        yield play


def test_notes_travel_in_the_file(away):
    for _ in range(2):
        assert chronicle(away).count("note The ford is held") == 1
        assert "The ford is held" in away.do("search ford is held")
        away.do("xp Guy 1")
        away.reopen()


def test_a_copy_that_comes_home_continues_the_history(home, away):
    away.do("xp Guy 3", "note Guy did well")
    carry(away, home)
    assert "changed elsewhere, which is entry e7 here: 1 XP line and 1 note, for Guy." in told(home)
    home.do("hit Guy 1b")
    home.crash()
    home.reopen()
    assert told(home) == ""
    assert chronicle(home)[2:] == [
        "hit Guy 1la",
        "note The ford is held",
        "note Guy did well",
        "the changes from another copy",
        "hit Guy 1b",
    ]
    assert "nothing to catch up" in home.refused("catch up").message
    assert home.show("Guy") == Having(xp=3, hp=3)
    home.do("undo", "undo")
    assert home.show("Guy") == Having(xp=0, hp=4)
    assert "Guy did well" not in home.do("search Guy did well").partition("\n")[2]
    home.do("undo", "undo")
    assert home.show("Guy") == Having(hp=5)


def test_it_can_go_back_and_forth_for_ever(home, away):
    for turn in range(1, 4):
        away.do("xp Guy 1")
        carry(away, home)
        home.do("give Guy 1 farthing")
        carry(home, away)
        assert away.show("Guy") == Having(xp=turn, purse=turn)
        assert not (home.session.may_catch_up or away.session.may_catch_up)
    assert chronicle(home).count("give Guy 1 farthing") == chronicle(away).count("xp Guy 1") == 3


def test_it_can_come_home_again_without_having_been_sent_back(home, away):
    for turn in range(1, 4):
        away.do("xp Guy 1", "xp Odile 1")
        carry(away, home)
        home.do("take over")
        assert (home.cast("xp"), home.session.may_catch_up) == ([turn, turn], False)
    home.do("void e7")
    assert home.cast("xp") == [2, 3]


@pytest.fixture
def parted(home, away):
    home.do("hit Odile 2b", "bind Odile", "add Anna", "set Guy race=troll player=Sam", "note Made at home")
    away.do("hit Guy 2rl", "xp Guy 3", "add Zed", "set Guy race=pixie technique=2", "note Made away")
    carry(away, home)
    return home


def test_copies_that_both_went_on_are_merged_with_a_clash_where_both_changed_one_thing(parted, away):
    assert "open without 5 changes from one of them. To merge the two, use catch up." in told(parted)
    parted.do("give Guy 1 mark")
    parted.reopen()
    assert "use catch up" in told(parted)
    parted.do("catch up")
    carry(parted, away)
    for play in (parted, away):
        assert play.cast("name") == ["Guy", "Odile", "Anna", "Zed"]
        assert play.show("Guy") == Having(xp=3, purse=800, player="Sam", technique=2, race="troll")
        assert (play.wounds("Guy", "grade"), play.wounds("Odile", "treated")) == ([1, 2], [True])
        assert play.show("clashes")["clashes"] == [
            Having(differences=[{"what": "Guy: race", "app": "troll", "file": "pixie"}])
        ]
        assert {"note Made at home", "note Made away"} <= set(chronicle(play))
        assert not play.session.may_catch_up


def test_each_laptops_chronicle_still_corrects_the_right_call(parted, away):
    parted.do("catch up")
    carry(parted, away)
    parted.do(f"void {entry_of(parted, 'hit Odile 2b')}")
    away.do(f"void {entry_of(away, 'hit Guy 2rl')}")
    assert (parted.wounds("Guy", "grade"), parted.wounds("Odile", "grade")) == ([1, 2], [])
    assert (away.wounds("Guy", "grade"), away.wounds("Odile", "grade")) == ([1], [2])


def test_the_side_that_was_replaced_is_in_a_backup(parted):
    parted.do("take over")
    backup = next(each for each in parted.session.backups() if each.reason == "before another copy came")
    campaign = Document("", backup.path.read_bytes(), 0).contents.campaign
    assert [who.name for who in campaign.everyone] == ["Guy", "Odile", "Anna"]


def test_a_merge_can_be_undone_and_outlasts_the_loss_of_the_file(parted):
    parted.do("catch up", "undo")
    assert parted.cast("name") == ["Guy", "Odile", "Zed"]
    parted.do("redo")
    parted.close()
    campaign = parted.session.campaign
    for backup in parted.session.backups()[:-1]:
        backup.path.unlink()
    parted.path = recover_from_backup(parted.path, parted.clock.wall())[0]
    parted.reopen()
    assert parted.session.campaign == campaign


def test_the_merge_works_on_the_other_laptop_too(home, away):
    home.do("hit Odile 2b")
    away.do("xp Guy 3")
    carry(home, away)
    away.do("catch up")
    carry(away, home)
    assert (home.cast("hp"), home.cast("xp"), home.session.may_catch_up) == ([4, 3], [3, 0], False)


def test_a_hand_edit_made_meanwhile_is_merged_too(home, away):
    home.close()
    home.path.write_text(home.path.read_text("utf-8") + '\n[[characters]]\nname = "Zed"\n', "utf-8")
    home.reopen()
    home.do("hit Zed 2b")
    away.do("xp Guy 3")
    carry(away, home)
    home.do("catch up")
    assert (home.cast("hp"), home.cast("xp")) == ([4, 5, 3], [3, 0, 0])


def test_a_copy_that_arrives_under_the_open_window_takes_no_wound_off_the_screen(home, away):
    home.live = True
    home.reopen()
    home.do("hit Odile 5la")
    away.do("xp Guy 3")
    away.close()
    shutil.copyfile(away.path, home.path)
    home.session.tend()
    assert (home.cast("status"), home.cast("xp")) == (["standing", "dying"], [3, 0])
    assert (home.session.trouble, home.session.read_only) == ("", False)
    assert "use catch up" not in told(home)


def test_sealing_here_is_no_bar_to_a_merge_and_sealing_there_says_what_to_do(home, away, monkeypatch):
    away.do("hit Odile 1b")
    home.do("wait 1m", "hit Guy 1b", "wait 2d")
    away.do("wait 3d")
    with monkeypatch.context() as eager:
        eager.setattr(sealing.sealing, "__defaults__", (1,))
        home.reopen()
    home.do("wait 2d")
    carry(home, away)
    assert "Merge where it was sealed" in away.refused("catch up").message
    away.do("take over")
    backup = next(each for each in away.session.backups() if each.reason == "before another copy came")
    home.close()
    shutil.copyfile(backup.path, home.path)
    home.reopen()
    home.do("catch up")
    assert home.cast("hp") == [3, 4]


@pytest.fixture
def synced(home, tmp_path_factory):
    with Play(shutil.copytree(home.path.parent, tmp_path_factory.mktemp("synced") / "folder")) as play:
        yield play


def deliver(part, source, target):
    if part == "file":
        shutil.copyfile(source.path, target.path)
    else:
        shutil.copytree(source.history, target.history, dirs_exist_ok=True, ignore=shutil.ignore_patterns("lock"))


@pytest.mark.parametrize("parts", [("file", "history"), ("history", "file")])
@pytest.mark.parametrize("meanwhile", ["closed", "opened", "open", "played", "played while open"])
@pytest.mark.parametrize("both_went_on", [False, True])
def test_a_syncing_folder_loses_nothing_and_counts_nothing_twice(home, synced, parts, meanwhile, both_went_on):
    synced.do("xp Guy 3", "hit Odile 1b", "note Made away")
    synced.close()
    home.live = True
    home.reopen()
    if both_went_on:
        home.do("give Guy 1 mark")
    stays_open = meanwhile.endswith("open")
    for part in parts:
        if not stays_open:
            home.close()
        deliver(part, synced, home)
        if stays_open:
            home.session.tend()
        elif meanwhile != "closed" or part == parts[-1]:
            home.reopen()
        if meanwhile.startswith("played") and part == parts[0]:
            home.do("hit Guy 1ra")
    home.reopen()
    if home.session.may_catch_up:
        assert both_went_on or meanwhile.startswith("played")
        home.do("catch up")
    home.reopen()
    assert home.show("Guy") == Having(xp=3, purse=800 * both_went_on, hp=4 - meanwhile.startswith("played"))
    assert home.wounds("Odile", "grade") == [1]
    assert len(home.session.campaign.tables["notes"]) == 2
    assert (home.show("clashes"), told(home)) == ({"clashes": []}, "")


@pytest.mark.parametrize("seed", [*range(8), 15, 43, 101, 132, 144, 64, 108, 179, 183])
@pytest.mark.parametrize("others", [["second"], ["second", "third"]], ids=["two", "three"])
def test_however_laptops_pass_the_file_around_each_payment_counts_once(tmp_path, home, others, seed, monkeypatch):
    monkeypatch.setattr("os.fsync", lambda _: None)
    dice = Random(seed)
    laptops = [home]
    for name in others:
        (tmp_path / name).mkdir()
        shutil.copy(home.path, tmp_path / name)
        laptops.append(Play(tmp_path / name))
    paid = []

    def merge(source, target):
        carry(source, target)
        target.do("take over")  # As the window does on opening.
        with suppress(Refusal):
            target.do("catch up")

    for number in range(1, 15):
        one, other = dice.sample(laptops, 2)
        if dice.random() < 0.5:
            merge(one, other)
        else:
            one.do(f"give Guy {number} farthings")
            paid.append(number)
    for other in laptops[1:]:
        merge(other, home)
        other.close()
    assert sorted(each.farthings for each in home.session.campaign.tables["payments"].values()) == paid
    assert home.show("clashes") == {"clashes": []}


def test_every_key_that_holds_an_entry_is_renumbered():
    def holding_an_entry(kind):
        for field in msgspec.structs.fields(kind):
            if "pattern='^e[0-9]" in repr(field.type):
                yield field.encode_name
            for inner in _structs(field.type):
                yield from holding_an_entry(inner)

    tables = [table for table in TABLES.values() if table.name not in ("seal", *renumbering._KEYED_BY_NAME)]
    found = {key for table in tables for kind in table.kinds for key in holding_an_entry(kind)}
    assert {"id", "ended_by"} <= found <= set(renumbering._KEYS_THAT_HOLD_ONE)
