import threading

from gm_companion.storage.file import breathing
from gm_companion.storage.file.breathing import Breathing, gently


def test_a_breath_holds_up_only_the_saver_and_only_until_it_is_hurried(monkeypatch):
    monkeypatch.setattr(breathing, "REST", 3600)
    begun = threading.Event()
    done = []

    def work():
        begun.set()
        done.extend(gently("abc"))

    saver = Breathing(0, work)
    saver.start()
    begun.wait()
    assert list(gently("xyz")) == ["x", "y", "z"]
    saver.join(0.05)
    assert done == []
    saver.hurry.set()
    saver.join()
    assert done == ["a", "b", "c"]
