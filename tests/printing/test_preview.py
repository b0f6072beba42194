"""A preview has the pages that the PDF will have."""

import io

from pypdf import PdfReader
from PySide6.QtGui import QImage

from gm_companion.language.request import Request
from gm_companion.printing.preview import preview_job


def done(job):
    return job.work(*job.arguments)


def test_it_has_the_pdfs_pages_a_few_at_a_time(play, qapp):
    play.do("add Guard x3")
    job = play.session.preview(Request("print sheets s.pdf paper=letter")).effect
    first, rest = (done(preview_job(job, start)).data for start in (0, 4))
    pdf = PdfReader(io.BytesIO(done(job).content))
    assert (len(first["pages"]), first["count"], len(rest["pages"]), rest["count"]) == (4, None, 2, len(pdf.pages))
    assert len({*first["pages"], *rest["pages"]}) == 6
    image, page = QImage.fromData(rest["pages"][0]), pdf.pages[4].mediabox
    assert round(image.width() / image.height(), 2) == round(page.width / page.height, 2)
    assert "Guard 3" in " ".join(pdf.pages[4].extract_text().split())
