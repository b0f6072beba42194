import gc
import threading

from gm_companion.ui.system.garbage import NEW_OBJECTS, GarbageCollector


def test_garbage_is_collected_on_the_window_s_thread_whichever_made_it(referee, qtbot):
    """With the catalogue's unshown form among it, a collection on another thread is a crash."""

    def litter():
        for _ in range(3 * NEW_OBJECTS):
            ring = []
            ring.append(ring)

    def note(phase, _):
        collectors.add(threading.current_thread())

    collectors = set()
    referee.open_tab("Cast").turn_to("catalogue")
    referee.press("Ctrl+=")
    gc.callbacks.append(note)
    try:
        other = threading.Thread(target=litter)
        other.start()
        other.join()
        qtbot.waitUntil(lambda: gc.get_count()[0] < NEW_OBJECTS)
    finally:
        gc.callbacks.remove(note)
    assert collectors == {threading.main_thread()}


def test_python_s_collector_stays_off_as_the_window_is_destroyed(referee):
    """A collection while Qt is undoing its connections can wait for a lock that it holds itself."""
    was_on = []
    referee.window.findChild(GarbageCollector).destroyed.connect(lambda: was_on.append(gc.isenabled()))
    referee.restart()
    assert was_on == [False]
