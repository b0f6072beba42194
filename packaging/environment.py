"""Makes .venv, or finds that it is ready. Progress goes to standard error: standard output belongs to the app."""

import json
import os
import re
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
_OFFLINE = re.compile(r"ConnectionError|ProxyError|TimeoutError|name resolution|unreachable|getaddrinfo|timed out")
_NO_VENV = (
    "This Python can't make a virtual environment: its venv or ensurepip module is missing.\n"
    "On Debian or Ubuntu, run:\nsudo apt install python{}.{}-venv".format(*sys.version_info)
)


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def pip_failure(errors: str) -> str:
    if _OFFLINE.search(errors):
        return "The packages couldn't be downloaded. Connect to the network and run this again: it is needed only once."
    return "The packages couldn't be installed; pip's reason is above. Mend that and run this again."


class Environment:
    """The .venv of one checkout. A stamp inside it says where it was made, what for, and what it then held."""

    def __init__(self, root: Path = ROOT, windows: bool = sys.platform == "win32") -> None:
        self.root = root
        self.windows = windows
        self.folder = root / ".venv"
        self.stamp = self.folder / "gm-companion.json"
        self.python = self.program("python")

    def program(self, name: str) -> str:
        return str(self.folder / "Scripts" / f"{name}.exe" if self.windows else self.folder / "bin" / name)

    def prepare(self, dev: bool) -> None:
        """Exits with the reason if it can't be done."""
        try:
            if self.plan(dev) != "ready":
                with self._one_at_a_time():
                    self._carry_out(self.plan(dev), dev)
        except OSError as error:
            sys.exit(f"{self.folder} couldn't be set up: {error}")
        except KeyboardInterrupt:
            sys.exit("Stopped. Run this again to finish setting up.")

    def plan(self, dev: bool) -> str:
        """`ready`; `install`, into the environment that is there; or `make` a new one."""
        if not self._runs("import sys; sys.exit(sys.version_info < (3, 11) or sys.prefix == sys.base_prefix)"):
            return "make"
        if not self.stamp.exists():  # Somebody's own, which is theirs to keep.
            return "install" if self._runs("import pip") else "make"
        try:
            stamp = json.loads(self.stamp.read_text(encoding="utf-8"))
            if stamp["root"] != str(self.root) or not set(stamp["contents"]) <= set(self._contents()):
                return "make"
            return "ready" if set(self._wanted(dev)) <= set(stamp["installed"]) else "install"
        except (json.JSONDecodeError, UnicodeError, KeyError, TypeError):
            return "make"

    def _carry_out(self, plan: str, dev: bool) -> None:
        if plan == "install":
            self._install(dev)
        elif plan == "make":
            with self._old_one_set_aside():
                self._create()
                self._install(dev)

    def _wanted(self, dev: bool) -> list[str]:
        try:
            project: dict[str, Any] = tomllib.loads((self.root / "pyproject.toml").read_text("utf-8"))["project"]
        except tomllib.TOMLDecodeError as error:
            sys.exit(f"pyproject.toml can't be read: {error}")
        scripts = [f"{name} = {target}" for name, target in project.get("scripts", {}).items()]
        return [*project["dependencies"], *(project["optional-dependencies"]["dev"] if dev else []), *scripts]

    def _contents(self) -> list[str]:
        found = self.folder.glob("Lib/site-packages/*" if self.windows else "lib/*/site-packages/*")
        return sorted(path.name for path in found if path.name != "__pycache__" and path.suffix != ".dist-info")

    def _runs(self, code: str) -> bool:
        try:
            return subprocess.run([self.python, "-I", "-c", code], capture_output=True).returncode == 0
        except OSError:
            return False

    def _create(self) -> None:
        if not (find_spec("venv") and find_spec("ensurepip")):
            sys.exit(_NO_VENV)
        say(f"Making a Python environment in {self.folder}")
        self.folder.mkdir()
        self.stamp.write_text("{}", encoding="utf-8")  # Marks it as half made until the install ends.
        self._make_venv()

    def _make_venv(self) -> None:
        python = getattr(sys, "_base_executable", sys.executable)  # This may be running in the one being replaced.
        if subprocess.run([python, "-m", "venv", self.folder], stdout=sys.stderr).returncode:
            sys.exit("The environment couldn't be made; the reason is above.")

    def _install(self, dev: bool) -> None:
        say("Installing packages. The first time, this downloads a few hundred megabytes.")
        wanted = self._wanted(dev)
        self._pip("install", "--disable-pip-version-check", "--editable", ".[dev]" if dev else ".")
        stamp = {"root": str(self.root), "installed": wanted, "contents": self._contents()}
        self.stamp.write_text(json.dumps(stamp, indent=1), encoding="utf-8")

    def _pip(self, *arguments: str) -> None:
        errors = ""
        with subprocess.Popen(
            [self.python, "-m", "pip", *arguments],
            cwd=self.root,
            env={"PIP_RETRIES": "2", **os.environ},  # Unlike the option, this reaches the pip that pip starts.
            stdin=subprocess.DEVNULL,  # It may hold a script for the app.
            stdout=sys.stderr,
            stderr=subprocess.PIPE,
            errors="replace",
        ) as pip:
            for line in pip.stderr or ():
                say(line.rstrip())
                errors += line
        if pip.returncode:
            sys.exit(pip_failure(errors))

    @contextmanager
    def _old_one_set_aside(self) -> Iterator[None]:
        """If the new one fails the old one comes back, so a folder moved while offline can still be moved back."""
        aside = self.root / "build" / "old-venv"
        _remove(aside)
        if os.path.lexists(self.folder):
            say(f"{self.folder} was moved, damaged or left half made, so it is being replaced.")
            self.folder.rename(aside)
        try:
            yield
        except BaseException:
            _remove(self.folder)
            if os.path.lexists(aside):
                aside.rename(self.folder)
            raise
        _remove(aside)

    @contextmanager
    def _one_at_a_time(self) -> Iterator[None]:
        """A second launch during the first waits for it, rather than taking its work for half made."""
        (self.root / "build").mkdir(exist_ok=True)
        with open(self.root / "build" / "venv.lock", "a") as lock:
            if sys.platform == "win32":
                import msvcrt

                try:
                    msvcrt.locking(lock.fileno(), msvcrt.LK_NBLCK, 1)
                except OSError:
                    sys.exit("Another launch is setting up the environment. Run this again when it has finished.")
            else:
                import fcntl

                try:
                    fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                except BlockingIOError:
                    say("Waiting for another launch to finish setting up.")
                    fcntl.flock(lock, fcntl.LOCK_EX)
            yield

    def has_qt_libraries(self, purpose: str) -> bool:
        """Installs what Linux lacks for the `window` or the `tests`, if it may."""
        script = self.root / "packaging" / "qt_libraries.py"
        return sys.platform != "linux" or subprocess.run([self.python, script, purpose]).returncode == 0

    def has_browser(self) -> bool:
        """Installs Chromium for the tests, if it may."""
        return subprocess.run([self.python, self.root / "packaging" / "browser.py"]).returncode == 0

    def hand_over(self, arguments: Sequence[str]) -> None:
        """Become the environment's Python, so that signals and the exit code are the app's own."""
        command = [self.python, *arguments]
        if self.windows:  # Its exec neither waits nor quotes.
            sys.exit(subprocess.call(command))
        os.execv(self.python, command)


def _remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)
