"""What follows for doubts from any command."""

from gm_companion.language.call import Call


def review(call: Call) -> None:
    """Raise the doubts that a command's changes call for, and close those that they have answered."""
