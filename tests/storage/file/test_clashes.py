import pytest

from tests.play import Having, Play


def text_of(play):
    return play.path.read_text("utf-8")


def with_race(text, name, race):
    return text.replace(f'name = "{name}"', f'name = "{name}"\nrace = "{race}"')


@pytest.fixture
def window(tmp_path):
    with Play(tmp_path, live=True) as play:
        play.do("add Guy", "add Anna", "learn Anna Sew 3m")
        play.reopen()
        yield play


@pytest.fixture
def clashed(window):
    window.do("set Guy race=pixie technique=2")
    window.path.write_text(with_race(text_of(window), "Guy", "troll"), "utf-8")
    window.session.tend()
    return window


def test_both_versions_are_kept_in_the_file_alone(clashed, tmp_path_factory):
    clashed.close()
    elsewhere = tmp_path_factory.mktemp("alone")
    (elsewhere / "zenda.toml").write_bytes(clashed.path.read_bytes())
    with Play(elsewhere) as alone:
        assert alone.session.notices() == ["1 record changed both in the file and in the app: show clashes."]
        assert alone.show("clashes")["clashes"] == [
            Having(number=1, record="guy", differences=[{"what": "Guy: race", "app": "pixie", "file": "troll"}])
        ]
        assert alone.show("Guy") == Having(race="pixie")
        alone.do("keep file")
        assert alone.show("Guy") == Having(race="troll", technique=2)


def test_a_clash_outlasts_a_crash_and_its_choice_does_too(clashed):
    clashed.crash()
    clashed.reopen()
    clashed.do("keep app")
    clashed.crash()
    clashed.reopen()
    assert (clashed.show("Guy"), clashed.show("clashes")) == (Having(race="pixie"), {"clashes": []})


def test_a_choice_made_before_the_file_is_saved_outlasts_a_crash(clashed):
    clashed.do("keep app")
    clashed.crash()
    clashed.reopen()
    assert (clashed.show("Guy"), clashed.show("clashes")) == (Having(race="pixie"), {"clashes": []})


def test_choosing_the_files_keeps_what_was_done_since_and_can_be_undone(clashed):
    clashed.do("set Guy player=Sam", "keep file 1")
    assert clashed.show("Guy") == Having(race="troll", player="Sam")
    clashed.do("undo")
    assert (clashed.show("Guy"), len(clashed.show("clashes")["clashes"])) == (Having(race="pixie"), 1)


def test_an_editor_that_saves_again_adds_no_second_clash(window):
    stale = with_race(text_of(window), "Guy", "troll")
    window.do("set Guy race=pixie")
    for more in ("", "# again\n"):
        window.path.write_text(stale + more, "utf-8")
        window.reopen()
    assert len(window.show("clashes")["clashes"]) == 1


def test_one_removed_in_the_app_and_edited_in_the_file_can_be_had_back(window):
    window.do("remove Guy", "set Anna race=pixie")
    window.path.write_text(with_race(with_race(text_of(window), "Guy", "troll"), "Anna", "harpy"), "utf-8")
    window.session.tend()
    assert window.offers("keep file") == ["show clashes", "keep file all"]
    window.do("keep file all")
    assert window.cast("race") == ["troll", "harpy"]
    assert "no clashes" in window.refused("keep app").message


def test_different_items_of_one_list_do_not_clash(window):
    window.do("learn Anna Cook 1m")
    window.path.write_text(text_of(window).replace("seconds = 180", "seconds = 600"), "utf-8")
    assert window.show("Anna") == Having(abilities={"Sew": 600, "Cook": 60})
    assert window.show("clashes") == {"clashes": []}


def test_a_change_that_was_undone_does_not_clash(window):
    window.do("set Guy race=pixie", "undo")
    window.path.write_text(with_race(text_of(window), "Guy", "troll"), "utf-8")
    assert (window.show("Guy"), window.show("clashes")) == (Having(race="troll"), {"clashes": []})


def test_a_clash_mangled_by_hand_can_still_be_dropped(clashed):
    clashed.reopen()
    clashed.path.write_text(text_of(clashed).replace('race = "troll"', "race = 7"), "utf-8")
    clashed.session.tend()
    assert "can't be read" in clashed.refused("keep file").message
    clashed.do("keep app")


@pytest.mark.parametrize("live", [False, True])
def test_a_stale_copy_saved_after_closing_can_catch_up_even_after_more_play(window, live):
    stale = text_of(window)
    window.do("hit Guy 2b", "add Zed", "set Anna race=pixie")
    window.close()
    window.path.write_text(with_race(stale, "Anna", "harpy"), "utf-8")
    window.live = live
    window.reopen()
    assert "use catch up" in window.session.notices()[-1]
    window.do("hit Guy 1la")
    window.reopen()
    assert "3 later changes" in window.do("catch up")
    assert (window.cast("hp")[0], window.cast("name")) == (2, ["Guy", "Anna", "Zed"])
    assert len(window.show("clashes")["clashes"]) == 1
    assert "nothing to catch up" in window.refused("catch up").message
    window.do("undo")
    assert (window.cast("hp")[0], window.cast("race")) == (4, ["human", "harpy"])


def test_an_older_copy_put_back_while_open_is_not_silently_overtaken(window):
    older = text_of(window)
    window.do("hit Guy 2b")
    window.reopen()
    window.path.write_text(older, "utf-8")
    window.session.tend()
    assert "lacked 1 later change" in window.session.notices()[-1]
    window.reopen()
    number = next(each.number for each in window.session.backups() if each.reason == "as edited outside")
    window.do(f"backup restore {number}")
    assert window.show("Guy") == Having(hp=5)
