import os
import subprocess
import sys
from io import BytesIO

import pytest
from pypdf import PdfReader

from gm_companion.printing.pdf import pdf_bytes

PRINT = """
from gm_companion.printing.pdf import pdf_bytes
from gm_companion.rules.refusal import Refusal
try:
    print(pdf_bytes("<p>Hello</p>", "Hello")[:5].decode())
except Refusal as refusal:
    print(refusal.message)
"""


def alone(code, **environment):
    kept = {name: value for name, value in os.environ.items() if "DISPLAY" not in name}
    kept |= {"PYTHONPATH": os.pathsep.join(sys.path), **environment}
    return subprocess.run([sys.executable, "-c", code], env=kept, capture_output=True, text=True, check=True).stdout


@pytest.mark.parametrize(("paper", "size"), [("a4", (595, 842)), ("letter", (612, 792))])
def test_long_text_goes_over_numbered_pages_and_loses_nothing(qapp, paper, size):
    lines = [f"first{n}" for n in range(150)]
    pages = PdfReader(BytesIO(pdf_bytes("".join(f"<p>{line}</p>" for line in lines), "Zenda <b>", paper))).pages
    texts = [" ".join(page.extract_text().split()) for page in pages]
    assert len(pages) > 2 and (pages[0].mediabox.width, pages[0].mediabox.height) == size
    assert all(f"Page {n} of {len(pages)}" in text and "Zenda <b>" in text for n, text in enumerate(texts, 1))
    assert set(lines) <= set(" ".join(texts).split())


def test_it_needs_no_display_whatever_qt_is_told_to_use():
    assert alone(PRINT, QT_QPA_PLATFORM="xcb", QT_QPA_PLATFORMTHEME="gtk3").strip() == "%PDF-"


def test_a_qt_that_cannot_load_is_a_refusal():
    assert "Printing needs Qt" in alone(f"import sys; sys.modules['PySide6.QtGui'] = None\n{PRINT}")


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can be without fonts.")
def test_no_fonts_is_a_refusal_and_not_blank_pages(tmp_path):
    (tmp_path / "fonts.conf").write_text(f"<fontconfig><cachedir>{tmp_path}</cachedir></fontconfig>")
    assert "needs a font" in alone(PRINT, FONTCONFIG_FILE=str(tmp_path / "fonts.conf"))
