"""The campaign file follows the journal within seconds, off the caller's thread."""

import threading

from gm_companion.app.errors import unexpected
from gm_companion.storage.files import why
from gm_companion.storage.store import EditedOutside, Store

DELAY = 2.0


class Saver:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._timer: threading.Timer | None = None
        self.trouble = ""

    def soon(self) -> None:
        """Call it after a change, and now and then, so that a failed save is tried again."""
        if self._store.behind and not (self._timer and self._timer.is_alive()):
            self._timer = threading.Timer(DELAY, self._save)
            self._timer.daemon = True
            self._timer.start()

    def now(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer.join()
        self._save()

    def _save(self) -> None:
        store, trouble = self._store, ""
        try:
            if store.behind:
                store.write()
        except EditedOutside:
            trouble = f"{store.path.name} was changed by another program, and has not been overwritten."
        except OSError as error:
            trouble = f"{store.path} can't be written: {why(error)}."
        except Exception as error:
            trouble = unexpected(error, f"saving {store.path.name}")
        self.trouble = trouble
