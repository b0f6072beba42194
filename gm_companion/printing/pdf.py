"""Opening a PDF. This is where printing loads Qt, which a script that prints nothing must be able to do without."""

import os
import sys
from collections.abc import Callable
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from gm_companion.printing.paper import Paper
from gm_companion.rules.refusal import Refusal

if TYPE_CHECKING:
    from gm_companion.printing.pdf_writer import PdfWriter

# A preview sets this, to have the pages drawn as pictures.
writer_in_use: ContextVar[Callable[[str, Paper], "PdfWriter"]] = ContextVar("writer_in_use")


def open_pdf(title: str, paper: Paper) -> "PdfWriter":
    _start_qt()
    from gm_companion.printing.pdf_writer import PdfWriter

    return writer_in_use.get(PdfWriter)(title, paper)


def pdf_bytes(html: str, title: str, paper: Paper = "a4") -> bytes:
    """`html` is Qt's subset of it, with users' text escaped by the caller. Each page is numbered, under `title`."""
    with open_pdf(title, paper) as writer:
        writer.flow(html, title)
    return writer.pdf


@cache
def _start_qt() -> object:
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
    application = QApplication.instance()
    if not application:
        platform = "windows" if sys.platform == "win32" else "offscreen"  # Offscreen, Windows has no fonts.
        folders = [Path(path, "platforms") for path in QCoreApplication.libraryPaths()]
        if not any(any(folder.glob(f"*q{platform}*")) for folder in folders):
            raise Refusal(f"Printing needs Qt's {platform} plugin, which is missing. Install PySide6 again.")
        os.environ.pop("QT_QPA_PLATFORMTHEME", None)  # GTK's ends the process if there is no display.
        application = QApplication(["gm-companion", "-platform", platform])
    if not QFontMetrics(QFont()).inFontUcs4(ord("a")):
        raise Refusal("Printing needs a font, and this computer has none. Install one, such as DejaVu.")
    return application
