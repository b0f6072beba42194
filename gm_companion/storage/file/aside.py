"""Reading or writing a large file as a part of some long work."""

from collections.abc import Callable
from concurrent.futures import Future

from gm_companion.campaign.work import Progress, Result, Work
from gm_companion.storage.file.breathing import Breathing

_GLANCE = 0.005  # Seconds.


def on_a_thread(do: Callable[[], Result], progress: Progress) -> Work[Result]:
    """If the work is stopped, `do` still runs to its end, and its result is dropped."""
    result: Future[Result] = Future()

    def run() -> None:
        try:
            result.set_result(do())
        except Exception as error:
            result.set_exception(error)

    thread = Breathing(0, run)
    thread.start()
    yield progress
    while thread.is_alive():
        thread.join(_GLANCE)
        yield progress
    return result.result()
