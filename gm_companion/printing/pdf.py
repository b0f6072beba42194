"""Rich text, flowed over as many pages as it needs. This module is cheap to import: Qt comes with the first page."""

import os
import sys
from functools import cache
from pathlib import Path
from typing import Literal

from gm_companion.rules.refusal import Refusal

Paper = Literal["a4", "letter"]
PAPERS: dict[Paper, str] = {"a4": "A4", "letter": "Letter"}


def pdf_bytes(html: str, title: str, paper: Paper = "a4") -> bytes:
    """`html` is Qt's subset of it, with users' text escaped by the caller. Each page is numbered, under `title`."""
    start_qt()
    from gm_companion.printing.pdf_writer import PdfWriter

    with PdfWriter(title, paper) as writer:
        writer.flow(html, title)
    return writer.pdf


@cache
def start_qt() -> object:
    """Fonts need an application, though nothing is shown. Qt aborts if it can't start, so this looks first."""
    try:
        from PySide6.QtCore import QCoreApplication
        from PySide6.QtGui import QFont, QFontMetrics
        from PySide6.QtWidgets import QApplication
    except ImportError as error:
        raise Refusal(
            f"Printing needs Qt, which can't be loaded: {error}. Start `gm-companion` with no arguments on a desktop,"
            " and it names the packages to install."
        ) from None
    if not (application := QApplication.instance()):
        platform = "windows" if sys.platform == "win32" else "offscreen"  # Offscreen, Windows has no fonts.
        folders = [Path(path, "platforms") for path in QCoreApplication.libraryPaths()]
        if not any(any(folder.glob(f"*q{platform}*")) for folder in folders):
            raise Refusal(f"Printing needs Qt's {platform} plugin, which is missing. Install PySide6 again.")
        os.environ.pop("QT_QPA_PLATFORMTHEME", None)  # GTK's ends the process if there is no display.
        application = QApplication(["gm-companion", "-platform", platform])
    if not QFontMetrics(QFont()).inFontUcs4(ord("a")):
        raise Refusal("Printing needs a font, and this computer has none. Install one, such as DejaVu.")
    return application
