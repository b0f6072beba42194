"""The sample event: a script played up to the present, so that its clocks are running when it is opened."""

from pathlib import Path

from gm_companion.campaign.records import Title
from gm_companion.language.words import is_blank
from gm_companion.resources import resource_path
from gm_companion.rules.time_grades import parse_duration
from gm_companion.session.clocks import DrivenClock
from gm_companion.session.session import Session
from gm_companion.storage.disk import unused_path
from gm_companion.storage.store import create_campaign


def create_sample(folder: Path, now: int) -> Path:
    script = resource_path("sample", "event.gm").read_text("utf-8")
    lines = [line for line in script.splitlines() if not is_blank(line)]
    length = sum(parse_duration(line.split()[1]) for line in lines if line.startswith("wait "))
    folder.mkdir(parents=True, exist_ok=True)
    path = unused_path(folder, "Sample event", ".toml")
    create_campaign(path, Title("The Affair at the Ford (sample)", practice=True))
    with Session(path, DrivenClock((now // 1000 - length) * 1000)) as session:
        for line in lines:
            session.run(line)
    return path
