"""A real `gm-companion serve`, on loopback."""

import json
import os
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

ROOT = Path(__file__).resolve().parents[2]


def command(*words):
    """For `subprocess`."""
    return {
        "args": [sys.executable, "-m", "gm_companion", *map(str, words)],
        "env": {**os.environ, "PYTHONPATH": str(ROOT)},
    }


class Serving:
    """It is ready once this has been made."""

    def __init__(self, path, *flags):
        self.process = subprocess.Popen(
            **command("serve", path, *flags), stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        )
        self.links = json.loads(self.process.stdout.readline())
        self.port = urlsplit(self.links["players"]).port

    def token(self, referee=None):
        link = self.links["referees"][referee] if referee else self.links["players"]
        return urlsplit(link).fragment

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()
