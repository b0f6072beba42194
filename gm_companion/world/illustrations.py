"""Pictures in an article: how one is written in Markdown, and the markup that shows it.

Text names a picture of the campaign, and never a file or an address. Only what a caller lists can become an image.
"""

import re
from collections.abc import Mapping
from html import escape
from types import MappingProxyType
from typing import NamedTuple

from gm_companion.rules.text import plain, split_words

LONGEST_SIDE = 4096  # Pixels, of a picture as it is stored.
STORED_FILE = r"[0-9a-f]{32}\.(?:png|jpg)"  # Named by its content.
IN_TEXT = (520, 420)  # The most room that a picture takes.
AS_PORTRAIT = (120, 160)

# `![caption](picture)`. The caption may hold cross-links.
WRITTEN_PICTURE = re.compile(r"!\[((?:[^\[\]\n]|\[\[[^\[\]\n]*\]\])*)\]\(([^()\n]*)\)")
# An image's source: the file, and the width and height at which it is shown.
SOURCE = re.compile(rf"picture:({STORED_FILE})/([0-9]{{1,4}})x([0-9]{{1,4}})")


class Illustration(NamedTuple):
    file: str
    width: int
    height: int
    secret: bool = False


Illustrations = Mapping[str, Illustration]  # By what a text may call each.
NO_ILLUSTRATIONS: Illustrations = MappingProxyType({})


def picture_key(name: str) -> str:
    return "-".join(split_words(plain(name)))


def illustration_called(pictures: Illustrations, written: str) -> Illustration | None:
    """By its id, or else by its name."""
    return pictures.get(written.strip()) or pictures.get(picture_key(written))


def image_markup(picture: Illustration, room: tuple[int, int], style: str = "") -> str:
    """It is made smaller to fit the room, and never larger."""
    scale = min(1, room[0] / picture.width, room[1] / picture.height)
    width = max(1, round(picture.width * scale))
    height = max(1, round(picture.height * scale))
    return f"<img src='picture:{picture.file}/{width}x{height}' width='{width}' style='max-width: 100%; {style}'>"


def figure_markup(picture: Illustration, caption: str) -> str:
    """The image, with its caption under it."""
    markup = image_markup(picture, IN_TEXT)
    if picture.secret:
        markup += "<br><span class='aside'><b>GM only picture</b></span>"
    if caption:
        markup += f"<br><i>{escape(caption)}</i>"
    return markup


def portrait_markup(picture: Illustration) -> str:
    return image_markup(picture, AS_PORTRAIT, "float: right; margin-left: 8px")
