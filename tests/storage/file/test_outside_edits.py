import pytest

from tests.play import Having, Play

ZED = '\n[[characters]]\nname = "Zed"\n'


def text_of(play):
    return play.path.read_text("utf-8")


def save_in_editor(play, text):
    play.path.write_text(text, "utf-8")


@pytest.fixture
def window(tmp_path):
    """Open, with Guy in the file already."""
    with Play(tmp_path, live=True) as play:
        play.do("add Guy")
        play.reopen()
        yield play


@pytest.fixture
def stale(window):
    """What an editor holds, from before a hit that the app has since written to the file."""
    text = text_of(window)
    window.do("hit Guy 2b")
    window.reopen()
    return text


def test_an_edit_made_while_open_is_taken_in_beside_the_calls(window):
    window.do("hit Guy 2b")
    save_in_editor(window, text_of(window) + ZED)
    window.do("hit Zed 1la")
    assert "the edit has been taken in" in window.session.notices()[0]
    window.crash()
    window.reopen()
    assert window.cast("hp") == [3, 4]


def test_edits_to_different_keys_of_one_record_are_both_kept(window):
    window.do("set Guy technique=4")
    save_in_editor(window, text_of(window).replace('name = "Guy"', 'name = "Guy"\nrace = "troll"'))
    assert window.show("Guy") == Having(race="troll", technique=4)


def test_an_edit_after_a_crash_is_merged_and_a_shared_number_is_told_apart(window):
    window.do("add Anna")
    window.crash()
    save_in_editor(window, text_of(window) + ZED)
    window.reopen()
    assert window.show("cast")["characters"][1:] == [Having(name="Anna", number=2), Having(name="Zed", number=3)]


def test_undo_does_not_quietly_lose_a_hand_edit(window):
    save_in_editor(window, text_of(window).replace('name = "Guy"', 'name = "Guy de Zenda"'))
    window.session.tend()
    assert "that edit would be lost" in window.refused("undo").message


def test_a_fact_added_by_hand_does_not_take_the_id_of_a_call_in_the_journal(window):
    window.do("hit Guy 2b")
    save_in_editor(
        window, text_of(window) + '\n[[facts]]\nkind = "hit"\nwho = "guy"\ngrade = 1\nat = 2027-05-01 13:56:00\n'
    )
    assert window.wounds("Guy", "grade") == [2, 1]
    window.do("undo")
    assert window.wounds("Guy", "grade") == [1]


def test_a_stale_buffer_loses_no_call(window, stale):
    save_in_editor(window, stale + ZED)
    assert window.cast("hp") == [3, 5]


def test_a_stale_buffer_and_then_a_crash_lose_no_call(window, stale):
    save_in_editor(window, stale + "# A comment\n")
    window.session.tend()
    window.crash()
    window.reopen()
    assert window.cast("hp") == [3]


def test_a_stale_buffer_with_a_typo_is_left_alone_and_loses_no_call_once_mended(window, stale):
    broken = stale + ZED.replace('"', "")
    save_in_editor(window, broken)
    window.do("hit Guy 1la")
    assert "name = Zed" in window.session.trouble
    window.close()
    assert text_of(window) == broken
    assert (window.history / "as the app had it.toml").exists()
    save_in_editor(window, stale + ZED)
    window.reopen()
    assert window.cast("hp") == [2, 5]


def test_a_stale_buffer_from_before_the_file_had_an_id_loses_no_call(tmp_path):
    by_hand = 'format = 1\nname = "Zenda"\n\n[[characters]]\nname = "Odile"\n'
    (tmp_path / "zenda.toml").write_text(by_hand, "utf-8")
    with Play(tmp_path, live=True) as play:
        play.do("hit Odile 2b")
        save_in_editor(play, by_hand + ZED)
        play.do("hit Odile 1la")
        play.reopen()
        assert play.cast("hp") == [2, 5]


def test_another_campaign_saved_over_the_file_is_neither_taken_in_nor_overwritten(window):
    other = 'format = 1\nname = "Another"\n' + ZED
    save_in_editor(window, other)
    window.do("hit Guy 2b")
    assert window.cast("name") == ["Guy"]
    assert "replaced by another campaign" in window.session.trouble
    window.close()
    assert text_of(window) == other
