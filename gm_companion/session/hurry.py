"""A referee in a hurry acts on what they have seen, which may not be how things stand."""

from gm_companion.language.request import Request
from gm_companion.session.session import Session
from gm_companion.session.watch import Watch

REACTION_TIME = 500  # Milliseconds. A key that is pressed sooner than this after an alarm was meant for an earlier one.


class Hurry:
    def __init__(self, session: Session, watch: Watch) -> None:
        self._session = session
        self._watch = watch
        self._shown_since: dict[str, int] = {}  # By each alarm's key.

    def note_alarms(self) -> None:
        """Call it whenever the watch's alarms are put on screen."""
        now = self._session.timeline.real()
        self._shown_since = {alarm.key: self._shown_since.get(alarm.key, now) for alarm in self._watch.alarms}

    def allowed_for(self, request: Request) -> Request:
        """The request, with what its sender may have missed. One from the tray has been looked at."""
        if request.made is not None:
            return request
        return request._replace(alarms_seen=self._alarms_seen(), follows_a_waiting_line=self._has_a_line_waiting())

    def _alarms_seen(self) -> frozenset[str]:
        now = self._session.timeline.real()
        return frozenset(key for key, since in self._shown_since.items() if now - since >= REACTION_TIME)

    def _has_a_line_waiting(self) -> bool:
        return any(self._session.tray.has_one_typed_after(entry.at) for entry in self._session.history.undoable[-1:])
