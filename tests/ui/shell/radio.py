"""Taking calls at the window, and seeing what became of them."""

from gm_companion.language.request import Request


def call(referee, *lines):
    """Typed wherever the keyboard is, with no look at the screen."""
    for line in lines:
        referee.type(line)
        referee.press("Return")


def waiting(referee):
    """The lines in the tray, oldest first."""
    return [line.text for line in referee.body.tray_actions.lines]


def open_words(referee):
    return referee.read(referee.body.tray.card.title)


def choices(referee):
    """The open item's buttons, each with its result."""
    card = referee.body.tray.card
    pairs = zip(card.buttons, card.results, strict=True)
    return {button.text(): result.text() for button, result in pairs if button.isVisible()}


def sheet(referee, who):
    return referee.body.controller.session.preview(Request(f"show {who}")).data


def windows(referee, who):
    return [wound["window"] for wound in sheet(referee, who)["wounds"]]
