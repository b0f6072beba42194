"""Having a picture taken in, which is too slow for a command to do itself."""

from collections import deque

from gm_companion.language.call import Call
from gm_companion.language.effects import Fetch
from gm_companion.language.request import Request
from gm_companion.rules.refusal import Refusal
from gm_companion.storage.pictures.intake import Taken, take_in

# What came of the latest requests. Each is submitted again once its picture is in, and finds it here.
_results: deque[tuple[Request, object, Taken | Refusal]] = deque(maxlen=16)


def taken_in(call: Call, path: str) -> Taken | Fetch:
    """A result belongs to the very request that asked for it. Another reads the file again, as it may have changed."""
    folder = call.before.picture_folder
    if not folder:
        raise Refusal("A picture has to be added by a command of its own.")
    request = call.request
    for asker, source, result in _results:
        if asker is request and source == (path, folder):
            if isinstance(result, Refusal):
                raise Refusal(result.message)
            return result

    def keep(result: Taken | Refusal) -> None:
        _results.append((request, (path, folder), result))

    return Fetch(take_in, (path, folder), keep, key=object(), writes=True, only_for=request)
