"""Putting a page's pictures inside it, so that a PDF or an HTML file needs nothing beside it."""

import re
from base64 import b64encode
from pathlib import Path

from gm_companion.world.illustrations import SOURCE

MISSING = "[missing picture]"
_IMAGE = re.compile(rf"<img src='{SOURCE.pattern}'([^>]*)>")
_SHARPNESS = 3  # Dots to a pixel of the page: about 290 an inch.
_TYPES = {"png": "image/png", "jpg": "image/jpeg"}


def embedded(markup: str, folder: Path | None) -> str:
    """With each image as data, or as a placeholder if its file is missing."""

    def as_data(image: re.Match[str]) -> str:
        from gm_companion.storage.pictures.pixels import shrunk  # Qt, which a page with no picture can do without.

        file, width, height, attributes = image.groups()
        picture = shrunk(folder, file, int(width) * _SHARPNESS, int(height) * _SHARPNESS)
        if not picture:
            return MISSING
        return f"<img src='data:{_TYPES[picture.suffix]};base64,{b64encode(picture.content).decode()}'{attributes}>"

    return _IMAGE.sub(as_data, markup)
