"""How long ago, for something that nobody had a hand free to enter at the time."""

from gm_companion.ui.dialogs.prompt import minutes_ago
from gm_companion.ui.widgets.inputs import Pick


class WhenPick(Pick):
    """Its value goes on the end of a command as it is."""

    def __init__(self, name: str) -> None:
        earlier = [*minutes_ago(5, 10, 15, 30, 45), ("1 hour ago", "-1h"), ("2 hours ago", "-2h")]
        super().__init__(name, [("just now", ""), *((text, f" {when}") for text, when in earlier)], width=11)
