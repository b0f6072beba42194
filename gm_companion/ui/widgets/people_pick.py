"""A drop-down list of the cast."""

from collections.abc import Callable, Sequence

from gm_companion.campaign.records import Anyone
from gm_companion.ui.widgets.inputs import Pick, by_number


class PeoplePick(Pick):
    """Its value is a number, or None for `nobody`. It is filled only when wanted, since a cast may be thousands."""

    def __init__(self, name: str, nobody: str, among: Callable[[], Sequence[Anyone]]) -> None:
        super().__init__(name, [(nobody, None)], width=14)
        self._nobody = nobody
        self._among = among
        self._people: dict[int, Anyone] = {}
        self.wanted.connect(self._fill)

    def _fill(self) -> None:
        people = self._among()
        self._people |= {person.number: person for person in people}
        self.offer([(self._nobody, None), *by_number(people)])

    @property
    def person(self) -> Anyone | None:
        """Whoever is chosen, as they were when the list was filled. A request looks them up afresh."""
        return self._people.get(self.value)
