"""The World tab's search box."""

from collections.abc import Iterator

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit

from gm_companion.features.reference.finder import finder
from gm_companion.ui.controller import Controller
from gm_companion.ui.widgets.slices import Slices


class WorldSearchBox(QLineEdit):
    """A large world is indexed between keys, so the search itself waits for `ready`."""

    ready = Signal()  # The text has changed, and all of the world is indexed.

    def __init__(self, controller: Controller) -> None:
        super().__init__(placeholderText="Search the world", clearButtonEnabled=True)
        self._controller = controller
        self._indexing = Slices(self)
        self.setAccessibleName("Search the world")
        self.setMaxLength(200)
        self.textChanged.connect(self._search)

    @property
    def query(self) -> str:
        return self.text().strip()

    def search_now(self, text: str) -> None:
        self.set_quietly(text)
        self._search()
        self.finish()

    def set_quietly(self, text: str) -> None:
        """Without `ready` being sent."""
        self._indexing.stop()
        self.textChanged.disconnect(self._search)
        self.setText(text)
        self.textChanged.connect(self._search)

    def finish(self) -> None:
        """Do the rest of the indexing at once."""
        self._indexing.finish()

    def index_ahead(self) -> None:
        if not self._indexing.busy:
            self._indexing.run(self._steps())

    def _search(self) -> None:
        self._indexing.run(self._steps(), self.ready.emit)

    def _steps(self) -> Iterator[object]:
        session = self._controller.session
        return finder(session.secrets_hidden).reading_world(session.campaign)
