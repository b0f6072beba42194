"""The state of the world that the tab is showing, which may lag the campaign's while a large canon is read."""

from collections.abc import Callable, Iterator

from PySide6.QtCore import QObject

from gm_companion.campaign.queries.world import preparing
from gm_companion.campaign.state import Campaign
from gm_companion.features.canon.articles import Reader
from gm_companion.features.canon.public_world import public_world
from gm_companion.ui.controller import Controller
from gm_companion.ui.widgets.slices import Slices
from gm_companion.world.entry import MISSING
from gm_companion.world.gazetteer import Gazetteer

_TABLES = ("world", "link_names", "rules", "characters", "pictures", "portraits")
_READ_AT_ONCE = 300  # Entries of the GM's. With more, hiding secrets is done between keys.


class WorldSource(QObject):
    def __init__(self, parent: QObject, controller: Controller) -> None:
        super().__init__(parent)
        self._session = controller.session
        self._slices = Slices(self)
        self.reader = Reader(Campaign.of([self._session.campaign.title]))  # The book alone, to begin with.

    @property
    def secrets_hidden(self) -> bool:
        return self._session.secrets_hidden

    @property
    def world(self) -> Gazetteer:
        """All that the map, the timeline, the lists and the search are given."""
        if self.secrets_hidden:
            return public_world(self.reader.campaign).gazetteer
        return self.reader.world

    @property
    def is_behind(self) -> bool:
        """In something that the tab shows."""
        latest = self._session.campaign.tables
        return any(latest[name] is not self.reader.campaign.tables[name] for name in _TABLES)

    def prepare(self, then: Callable[[], object]) -> None:
        """Do the slow part of catching up between keys."""
        self._slices.run(self._steps(), then)

    def hurry_if_small(self) -> None:
        if len(self._session.campaign.tables["world"]) <= _READ_AT_ONCE:
            self._slices.finish()

    def catch_up(self) -> bool:
        """Says whether the campaign had changed."""
        if self._session.campaign is self.reader.campaign:
            return False
        self.reader = Reader(self._session.campaign)
        return True

    def page_for(self, id_: str) -> str | None:
        """What a page that was visited is now, if anything: an entry may have been made, or removed, since."""
        if id_ in self.world.entries:
            return id_
        if self.secrets_hidden or not id_.startswith(MISSING):
            return None
        found = self.reader.named(id_.removeprefix(MISSING))
        if found.missing:
            return id_
        return None if found.character else found.id

    def _steps(self) -> Iterator[object]:
        campaign = self._session.campaign
        yield from preparing(campaign)
        if self.secrets_hidden:
            yield from public_world(campaign).preparing()
