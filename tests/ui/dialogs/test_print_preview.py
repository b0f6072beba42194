"""The print dialog shows its pages."""

from tests.ui.referee import settle


def test_the_preview_follows_what_is_chosen(referee, qtbot):
    referee.given("add Odile")
    referee.press("Ctrl+P")
    preview = referee.dialog.preview
    qtbot.waitUntil(lambda: preview.place.text() == "Page 1 of 2", timeout=60_000)
    front = preview.page.pixmap().toImage()
    referee.click(preview.later)
    assert preview.page.pixmap().toImage() != front and not preview.later.isEnabled()
    referee.window.set_theme("red night")
    settle()
    assert preview.page.pixmap().toImage().pixelColor(2, 2).blue() <= 16
    referee.click(referee.button("Running order", referee.dialog))
    qtbot.waitUntil(lambda: "no cues" in preview.page.text(), timeout=60_000)
