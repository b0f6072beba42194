"""Bringing pictures in, and where they then show."""

import base64
import re
import shutil
from contextlib import suppress
from pathlib import Path

import pytest
from pypdf import PdfReader
from PySide6.QtGui import QColor, QColorSpace, QImage

from gm_companion.features.pictures.views import public_portrait
from gm_companion.language.request import Request
from gm_companion.storage.disk import Unreadable
from gm_companion.storage.pictures import intake
from gm_companion.storage.rescue import recover_from_backup
from tests.drawing import claiming_size, drawn, with_exif
from tests.play import Having, Play


def stored(play, name):
    return play.path.with_suffix(".pictures") / play.show(f"picture {name}")["file"]


def names(play):
    return [each["name"] for each in play.show("pictures")["pictures"]]


def page(play, entries="Zenda"):
    play.do(f"handout h.html {entries}")
    return Path("h.html").read_text("utf-8")


def colours_in(html):
    images = [QImage.fromData(base64.b64decode(data)) for data in re.findall("base64,([^']*)'", html)]
    return [image.pixelColor(image.rect().center()).name() for image in images]


@pytest.mark.parametrize("suffix", ["png", "jpg", "webp", "bmp", "tiff"])
def test_a_picture_is_copied_in_and_outlives_its_source(play, suffix):
    source = drawn(f"Old_Mill.{suffix}")
    assert play.do(f"picture add {source}") == "Added the picture Old Mill (200 × 100)."
    source.unlink()
    play.reopen()
    assert QImage(str(stored(play, "Old Mill"))).size().toTuple() == (200, 100)


def test_a_photograph_is_turned_upright_and_loses_its_metadata(play):
    source = with_exif(drawn("me.jpg", text={"Comment": "51.5N 0.1W"}), orientation=6, remark="51.5N 0.1W")
    assert source.read_bytes().count(b"51.5N") == 3
    play.do("picture add me.jpg")
    content = stored(play, "me").read_bytes()
    image = QImage.fromData(content)
    assert image.size().toTuple() == (100, 200)
    assert image.pixelColor(95, 4).value() < 30 < image.pixelColor(4, 4).value()
    assert b"51.5N" not in content and b"Exif" not in content and image.textKeys() == []


def test_a_png_keeps_its_pixels_and_transparency_and_nothing_else(play):
    image = QImage(40, 40, QImage.Format.Format_ARGB32)
    image.fill(QColor(255, 0, 0, 128))
    image.setText("Location", "The Old Rectory")
    image.setColorSpace(QColorSpace(QColorSpace.NamedColorSpace.SRgb))
    image.save("seal.png")
    play.do("picture add seal.png")
    content = stored(play, "seal").read_bytes()
    assert [chunk for chunk in (b"tEXt", b"zTXt", b"iTXt", b"iCCP", b"eXIf") if chunk in content] == []
    assert QImage.fromData(content).pixelColor(5, 5) == QColor(255, 0, 0, 128)


def test_a_large_picture_is_made_smaller(play):
    assert play.ask(f"picture add {drawn('strip.png', size=(8192, 20))}") == Having(width=4096, height=10)


def test_bad_files_are_refused_by_name_and_leave_nothing_behind(play):
    Path("notes.png").write_text("not a picture")
    Path("drawing.svg").write_text("<svg xmlns='http://www.w3.org/2000/svg' width='9' height='9'/>")
    Path("cut.png").write_bytes(drawn("whole.png").read_bytes()[:80])
    claiming_size(drawn("vast.png"), 9000, 9000)
    with open("heavy.jpg", "wb") as heavy:
        heavy.truncate(intake.LARGEST_SOURCE + 1)
    for file, reason in {
        "absent.png": "There is no file absent.png",
        ".": "There is no file",
        "notes.png": "notes.png is not a PNG",
        "drawing.svg": "drawing.svg is not a PNG",
        "cut.png": "cut.png can't be read",
        "vast.png": "vast.png is 9,000 by 9,000 pixels. A picture may have 52 million",
        "heavy.jpg": "heavy.jpg is over 40 MB",
    }.items():
        assert reason in play.refused(f"picture add {file}").message
    assert not play.path.with_suffix(".pictures").exists()


def test_a_folder_that_cannot_be_written_refuses_and_can_be_tried_again(play):
    in_the_way = play.path.with_suffix(".pictures")
    in_the_way.write_text("")
    line = f"picture add {drawn('mill.png')}"
    assert "can't be written" in play.refused(line).message
    in_the_way.unlink()
    assert play.do(line).startswith("Added")


def test_a_preview_copies_nothing(play):
    play.session.preview(Request(f"picture add {drawn('mill.png')}"))
    assert not play.path.with_suffix(".pictures").exists()


def test_names_are_kept_apart(play):
    play.do(f"picture add {drawn('mill.png')}", f"picture add {drawn('mill.bmp', 'red')}", "picture add mill.png")
    assert names(play) == ["mill", "mill 2"]
    assert "called mill already" in play.refused('picture rename "mill 2" Mill').message
    assert "means no picture" in play.refused("picture add mill.png name=none").message


def test_an_article_and_its_handouts_show_pictures_through_renames(play, qapp):
    play.do(f"picture add {drawn('mill.png', 'blue')}", f"picture add {drawn('arms.png', 'red')} portrait=Zenda")
    play.do("world write Zenda ![The <b>mill](mill)", "picture rename mill Granary")
    html = page(play)
    assert colours_in(html) == ["#ff0000", "#0000ff"] and "The &lt;b&gt;mill" in html
    play.do("handout h.pdf Zenda", "handout h.md Zenda")
    assert Path("h.pdf").read_bytes().count(b"/Subtype /Image") == 2
    assert "<b>mill" in PdfReader("h.pdf").pages[0].extract_text()
    assert "picture: The" in Path("h.md").read_text("utf-8")


def test_a_missing_or_altered_picture_is_a_placeholder_until_it_is_added_again(play):
    play.do(f"picture add {drawn('mill.png', 'blue')}", "world write Zenda ![](mill)")
    shutil.copy(drawn("other.png", "red"), stored(play, "mill"))
    assert "[missing picture]" in page(play)
    stored(play, "mill").unlink()
    assert play.show("picture mill") == Having(missing=True) and "[missing picture]" in page(play)
    play.do("picture add mill.png")
    assert (names(play), colours_in(page(play))) == (["mill"], ["#0000ff"])


def test_text_reaches_no_file_and_no_address(play):
    outside = drawn("outside.png").resolve()
    play.do(f"picture add {drawn('mill.png', 'blue')} secret")
    file = stored(play, "mill").name
    for target in (outside, "../outside.png", outside.as_uri(), "http://example.invalid/a.png", f"picture:{file}/9x9"):
        play.do(f"world write Zenda ![a]({target}) ![b](<{target}>) <img src='{target}'>")
    assert "<img" not in page(play)


def test_a_hand_edit_or_a_link_reaches_nothing_outside_the_folder(play):
    play.do(f"picture add {drawn('mill.png')}", "world write Zenda ![](mill)")
    inside = stored(play, "mill")
    outside = inside.rename(play.path.with_name("outside.png"))
    with suppress(OSError):  # Windows lets only some users make links.
        inside.symlink_to(outside)
    assert "<img" not in page(play)
    play.close()
    play.path.write_text(play.path.read_text("utf-8").replace(inside.name, "../outside.png"), "utf-8")
    with pytest.raises(Unreadable, match=r"line \d+.*file"):
        Play(play.path.parent)


def test_a_portrait_follows_its_owner_and_goes_with_them(play):
    play.do("add Odile blades", "world add place Mill", f"picture add {drawn('face.png')} portrait=Odile")
    play.do("portrait Mill face", "set Odile name=Odette", "world rename Mill Granary")
    assert public_portrait(play.session.campaign, "cast:odile") and colours_in(page(play, "Granary"))
    play.do("set Odette hidden=yes")
    assert public_portrait(play.session.campaign, "cast:odile") is None
    play.do("world remove Granary", "world add place Mill")
    assert colours_in(page(play, "Mill")) == []
    play.do("undo", "undo")
    assert colours_in(page(play, "Granary"))


def test_a_printed_sheet_has_a_portrait_unless_it_is_secret(play, qapp):
    play.do("add Odile", f"picture add {drawn('face.png')} portrait=Odile", "print sheets open.pdf")
    play.do("picture hide face", "print sheets secret.pdf")
    assert [Path(name).read_bytes().count(b"/Subtype /Image") for name in ("open.pdf", "secret.pdf")] == [1, 0]
    assert len(PdfReader("open.pdf").pages) == 2


def test_the_timeline_gives_an_events_words_without_its_picture(play):
    play.do(f"picture add {drawn('fair.png')}", r'world add event Fair year=2360 text="![](fair)\nMuch ale."')
    assert "Fair: Much ale." in play.do("show entry timeline")


def test_undo_and_a_restore_bring_a_removed_picture_back(play):
    play.do(f"picture add {drawn('mill.png')} portrait=Zenda site-map", "pin add mill 5,5 Zenda", "backup")
    for way_back in ("undo", "backup restore 1"):
        assert play.do("picture remove mill") == "Removed the picture mill, and 1 pin."
        assert (names(play), play.show("site-map")["picture"]) == ([], None)
        play.do(way_back)
        assert play.show("picture mill") == Having(missing=False, site_map=True) and colours_in(page(play))


def test_save_as_and_recovery_take_the_pictures_along(play, tmp_path):
    play.do(f"picture add {drawn('mill.png')}", "backup")
    file = stored(play, "mill").name
    recovered, _ = recover_from_backup(play.path, play.clock.wall())
    assert (recovered.with_suffix(".pictures") / file).exists()
    play.do(f'save as "{tmp_path / "moved.toml"}"')
    shutil.rmtree(tmp_path / "zenda.pictures")
    assert play.show("picture mill") == Having(missing=False)
    assert "The pictures are not in it" in play.do("copy plain.toml")
