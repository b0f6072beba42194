import pytest


@pytest.fixture(autouse=True)
def no_background_save(monkeypatch):
    """The file is written only where a test brings that about, however slow the machine."""
    monkeypatch.setattr("gm_companion.session.saving.saver.DELAY", 3600)
