"""A hand edit is merged like any other change, on whichever laptop it was made and whenever."""

import pytest

from tests.play import Having
from tests.storage.copies.laptops import carry, sync

ZED = '\n[[characters]]\nname = "Zed"\nplayer = "Sam"\n'
PAYMENT = '\n[[payments]]\nat = 2027-05-01 09:00:00\nfarthings = 800\npayee = "Guy"\n'
GUY = 'name = "Guy"'


@pytest.fixture(autouse=True)
def shared(a, b):
    a.sit("add Guy", "add Odile")
    carry(a, b)


@pytest.mark.parametrize("has_opened_it", [False, True])
def test_someone_added_on_the_laptop_that_got_the_file_alone(a, b, has_opened_it):
    if has_opened_it:
        b.sit()
    b.append(ZED)
    b.sit("xp Zed 4", "Zed 2b")
    a.sit("xp Guy 1", "set Odile player=Kit")
    carry(a, b)
    b.sit("catch up")
    assert (b.cast("xp"), b.cast("hp"), b.cast("player"), b.clashes) == ([1, 0, 4], [5, 5, 3], ["", "Kit", "Sam"], [])


def test_a_key_changed_before_that_laptop_ever_opened_the_file_is_not_lost(a, b):
    b.edit(GUY, f'{GUY}\nplayer = "Sam"')
    b.sit("xp Odile 2")
    a.sit("xp Guy 1")
    carry(a, b)
    b.sit("catch up")
    assert (b.show("Guy"), b.cast("xp")) == (Having(player="Sam"), [1, 2])
    assert [clash["record"] for clash in b.clashes] == ["guy"]  # Nothing can tell which laptop changed it.


def test_it_needs_no_backup(a, b):
    a.append(ZED)
    a.sit("xp Zed 1")
    for backup in a.session.backups():
        backup.path.unlink()
    b.sit("xp Guy 1")
    carry(b, a)
    a.sit("catch up")
    assert a.cast("xp") == [1, 0, 1]


@pytest.mark.parametrize("taken_in", ["before it left", "under the open window", "after it left"])
@pytest.mark.parametrize("line", ["set Zed player=Kit", "remove Zed"])
def test_an_edit_that_the_copy_had_does_not_override_its_later_commands(a, b, taken_in, line):
    if taken_in == "under the open window":
        a.live = True
        a.reopen()
        a.path.write_text(a.text + ZED, "utf-8")
        a.session.tend()
    else:
        a.append(ZED)
    if taken_in == "before it left":
        a.sit()
    carry(a, b)
    a.sit()
    b.sit(line)
    carry(b, a)
    a.sit()
    assert not a.session.may_catch_up
    assert a.cast("player") == b.cast("player")


@pytest.mark.parametrize("has_opened_it", [False, True])
def test_a_record_typed_there_shares_no_id_with_an_entry_made_here(a, b, has_opened_it):
    b.append(PAYMENT)
    if has_opened_it:
        b.sit()
    a.sit("give Odile 2 marks", "Odile 2b")
    carry(b, a)
    a.sit("xp Guy 1")
    assert "use catch up" in a.told
    a.sit("catch up")
    assert (a.cast("purse"), a.clashes) == ([800, 1600], [])
    (hit,) = a.session.campaign.facts
    a.sit(f"void {hit}")
    assert (a.cast("purse"), a.cast("hp")) == ([800, 1600], [5, 5])


def test_different_edits_of_one_file_on_both_are_both_kept(a, b):
    a.append(ZED)
    a.sit()
    b.append(ZED.replace("Zed", "Yan"))
    carry(b, a)
    a.sit("catch up")
    assert sorted(a.cast("name")) == ["Guy", "Odile", "Yan", "Zed"]


@pytest.mark.parametrize("crash", [False, True])
def test_an_editor_that_saves_again_has_the_last_word(a, crash):
    buffer = a.text
    a.live = True
    a.reopen()
    for edited in (buffer + ZED + PAYMENT, buffer + ZED.replace("Sam", "Kit") + PAYMENT):
        a.path.write_text(edited, "utf-8")
        a.session.tend()
    if crash:
        a.crash()
    a.reopen()
    assert (a.show("Zed"), a.show("Guy"), a.clashes) == (Having(player="Kit"), Having(purse=800), [])
    assert not a.session.may_catch_up


@pytest.mark.parametrize("deliver", [carry, sync])
def test_comments_and_own_keys_from_both_are_in_the_merged_file(a, b, deliver):
    a.edit(GUY, f'{GUY}\n# allergic to nuts\nmy_phone = "0123"')
    a.append(ZED + "my_tent = 4  # by the ford\n")
    a.sit("xp Guy 2")
    b.edit(GUY, f'{GUY}\n# owes us a tenner\nmy_phone = "0999"')
    b.sit("xp Guy 1")
    deliver(b, a)
    a.sit()
    a.sit("catch up")
    for text in ("nuts", "tenner", '# my_phone = "0123"', '\nmy_phone = "0999"', "\nmy_tent = 4", "by the ford"):
        assert a.text.count(text) == 1, text


def test_the_side_that_was_replaced_is_backed_up_with_its_comments(a, b):
    a.edit(GUY, f"{GUY}\n# allergic to nuts")
    a.sit("xp Guy 2")
    b.sit("xp Guy 1")
    carry(b, a)
    a.sit()
    (backup,) = [each for each in a.session.backups() if each.reason == "before another copy came"]
    assert "nuts" in backup.path.read_text("utf-8")


def test_a_comment_that_the_copy_deleted_stays_deleted(a, b):
    a.edit(GUY, f"{GUY}\n# allergic to nuts")
    a.sit("xp Guy 2")
    carry(a, b)
    b.edit("# allergic to nuts\n", "")
    b.sit("xp Guy 1")
    carry(b, a)
    a.sit()
    assert "nuts" not in a.text


def test_an_older_copy_is_not_brought_up_to_date_in_silence_after_the_folder_has_moved(a, b):
    a.sit("add Kit hp=5")
    older = a.text
    a.sit("Kit 2la")
    sync(a, b)
    b.put_back(older)
    b.reopen()
    assert "lacked 1 later change, which came back" in b.told
    assert b.show("Kit")["hp"] == 3


@pytest.mark.parametrize("line", ['note " Bridge down "', 'stunt Rick Strong " drives her back "'])
def test_spaces_round_a_text_are_not_taken_for_a_hand_edit(a, line):
    a.sit("add Rick stunts", "add Brute stunts", "trait Rick Strong 4", "duel Rick vs Brute on Fighter", line)
    assert a.do("undo").startswith(f"Undid e{a.session.history.last_entry} ({line})")
