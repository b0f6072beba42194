"""A drop-down list of the cast."""

from collections.abc import Callable, Sequence

from gm_companion.campaign.records import Anyone
from gm_companion.ui.widgets.inputs import Pick, by_number


class PeoplePick(Pick):
    """Its value is a number, or None for `nobody`. It is filled only when wanted, since a cast may be thousands."""

    def __init__(self, name: str, nobody: str, among: Callable[[], Sequence[Anyone]]) -> None:
        super().__init__(name, [(nobody, None)], width=14)
        self.wanted.connect(lambda: self.offer([(nobody, None), *by_number(among())]))

    def clause(self, keyword: str) -> str:
        return "" if self.value is None else f" {keyword} {self.value}"
