"""How the parts of the patient's panel run a command on whoever is selected."""

from typing import Protocol


class Runner(Protocol):
    def __call__(self, verb: str, words: str = "", *, dated: bool = False) -> bool:
        """Runs `verb WHO words`, at the chosen time if `dated`. Says whether it was accepted."""
