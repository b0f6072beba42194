"""An archive of campaign, history and pictures; and pictures where two laptops both went on."""

import shutil
from pathlib import Path
from zipfile import ZipFile

import pytest

from gm_companion.storage import archive
from gm_companion.storage.archive import unpack_archive
from gm_companion.storage.disk import Unreadable
from gm_companion.storage.scratch import scratch_beside
from tests.drawing import drawn
from tests.play import Having, Play
from tests.storage.copies.laptops import part


@pytest.fixture
def packed(a, tmp_path):
    """Alone in a folder, as on another laptop."""
    a.sit("add Odile player=Kit", f"picture add {drawn('mill.png')}", "hit Odile 1b")
    (tmp_path / "stick").mkdir()
    path = tmp_path / "stick" / "zenda.zip"
    a.do(f'copy "{path}"')
    return path


def test_it_opens_elsewhere_with_its_history_and_pictures(a, packed):
    with Play(unpack_archive(packed, a.clock.wall(), scratch_beside(packed)).parent, "2027-05-01T14:02:00") as away:
        assert away.session.notices() == []
        assert away.show("picture mill") == Having(missing=False)
        away.do("undo")
        assert away.wounds("Odile", "id") == []


def test_what_was_unpacked_rejoins_the_history_like_any_copy(a, packed):
    with Play(unpack_archive(packed, a.clock.wall(), scratch_beside(packed)).parent, "2027-05-01T14:02:00") as away:
        away.do("pin add mill 5,5 Zenda")
    a.sit("add Guy", "pin add mill 9,9 Guy")
    a.put_back(away.path.read_text("utf-8"))
    a.sit("catch up")
    assert sorted(pin["name"] for pin in a.show("picture mill")["pins"]) == ["Guy", "Zenda"]
    assert (a.cast("name"), a.clashes) == (["Odile", "Guy"], [])


def test_it_holds_nothing_personal_and_says_so(a, packed):
    a.do("safety Odile xyzzy", "export safety notes.csv", "export safety notes.csv", "backup")
    for name in ("phones.json", "tray.jsonl", "drafts.json"):
        (a.history / name).write_text("xyzzy")
    (a.path.with_suffix(".pictures") / "stray.png").write_text("xyzzy")
    assert "safety notes, the phones' tokens, the tray and the backups are not in it" in a.do("copy again.zip")
    with ZipFile("again.zip") as again:
        assert len(again.namelist()) == 3
        assert [name for name in again.namelist() if b"xyzzy" in again.read(name)] == []


def test_it_names_a_missing_picture_and_replaces_no_file(a, packed):
    assert "exists already" in a.refused(f'copy "{packed}"').message
    assert "can't be written" in a.refused("copy nowhere/zenda.zip").message
    shutil.rmtree(a.path.with_suffix(".pictures"))
    assert a.ask("copy again.zip") == Having(pictures=0, missing=["mill"])
    assert [path.name for path in Path().glob(".*")] == []


def test_it_is_never_unpacked_over_a_campaign_or_its_remains(a, packed):
    first = unpack_archive(packed, a.clock.wall(), scratch_beside(packed))
    first.write_text("mine")
    packed.with_name("zenda 2.history").mkdir()
    assert (unpack_archive(packed, a.clock.wall(), scratch_beside(packed)).name, first.read_text()) == (
        "zenda 3.toml",
        "mine",
    )


def test_only_our_own_names_are_unpacked(a, packed, tmp_path):
    with ZipFile(packed, "a") as more:
        for name in ("../stray", "campaign.pictures/../../stray", "campaign.history/stray", "stray"):
            more.writestr(name, "stray")
    unpack_archive(packed, a.clock.wall(), scratch_beside(packed))
    assert list(tmp_path.rglob("stray")) == []


@pytest.mark.parametrize("fault", ["no zip", "not a campaign's", "can't be read", "damaged", "holds over", "files"])
def test_a_bad_archive_is_refused_and_leaves_nothing(a, packed, monkeypatch, fault):
    whole = packed.read_bytes()
    if fault == "no zip":
        packed.write_bytes(whole[:200])
    elif fault == "damaged":
        packed.write_bytes(whole.replace(b"IDAT", b"idat"))
    elif fault == "holds over":
        monkeypatch.setattr(archive, "LARGEST_ARCHIVE", 100)
    elif fault == "files":
        monkeypatch.setattr(archive, "MOST_MEMBERS", 2)
    else:
        with ZipFile(packed, "w") as other:
            other.writestr("campaign.toml" if fault == "can't be read" else "holiday.jpg", "[[[")
    with pytest.raises(Unreadable, match=fault):
        unpack_archive(packed, a.clock.wall(), scratch_beside(packed))
    assert list(packed.parent.iterdir()) == [packed]


def test_pictures_and_scenes_pinned_on_each_laptop_are_merged(a, b):
    shared = f"picture add {drawn('woods.png')} site-map"
    at_home = f"scene Ford\npin scene woods 1,1 Ford\npicture add {drawn('mill.png', 'red')}\npicture hide woods"
    part(a, b, shared, at_home, f"scene Gate\npin scene woods 2,2 Gate\npicture add {drawn('inn.png', 'blue')}")
    assert {each["name"]: each["place"] for each in a.show("site-map")["scenes"]} == {"Ford": [1, 1], "Gate": [2, 2]}
    pictures = [(each["name"], each["missing"], each["secret"]) for each in a.show("pictures")["pictures"]]
    assert (pictures, a.clashes) == ([("inn", True, False), ("mill", False, False), ("woods", False, True)], [])


def test_pictures_added_on_the_other_laptop_are_found_in_its_archive(a, b):
    part(a, b, "add Guy", "add Odile", f"picture add {drawn('inn.png')}")
    b.sit("copy away.zip")
    assert a.do("picture find away.zip") == "Found 1 picture. None is missing now."
    assert a.show("picture inn") == Having(missing=False)


def test_different_pictures_of_one_name_clash_and_are_never_blended(a, b):
    at_home = f"picture add {drawn('one.png', 'red', (50, 60))} name=Lair secret"
    part(a, b, "add Guy", at_home, f"picture add {drawn('two.png', 'blue')} name=Lair")
    assert a.show("picture Lair") == Having(width=50, secret=True, missing=False)
    a.do("keep file")
    assert a.show("picture Lair") == Having(width=200, missing=True)
