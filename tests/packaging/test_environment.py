import shutil
import sys
import venv
from pathlib import Path

import pytest

PROJECT = '[project]\ndependencies = ["tomli"]\n[project.optional-dependencies]\ndev = ["pytest"]\n'


@pytest.fixture
def module(script):
    return script("environment")


@pytest.fixture
def environment(module, tmp_path):
    """Real virtual environments, but a pip that only notes what it was asked."""

    class WithoutPip(module.Environment):
        failure = None

        def __init__(self, root):
            super().__init__(root)
            self.steps = []

        def _make_venv(self):
            self.steps.append("make")
            venv.create(self.folder, symlinks=not self.windows)

        def _pip(self, *arguments):
            self.steps.append(arguments[-1])
            if self.failure:
                sys.exit(self.failure)
            (next(self.folder.rglob("site-packages")) / "tomli").mkdir(exist_ok=True)

    root = tmp_path / "a chëckout"
    root.mkdir()
    (root / "pyproject.toml").write_text(PROJECT)
    return WithoutPip(root)


def test_it_is_made_once_and_the_tools_are_added_once(environment):
    for dev in (False, False, True, True, False):
        environment.prepare(dev)
    assert environment.steps == ["make", ".", ".[dev]"]


def test_only_a_change_of_dependencies_installs_again(environment):
    environment.prepare(dev=False)
    (environment.root / "pyproject.toml").write_text(PROJECT + "[tool.ruff]\nline-length = 99\n")
    assert environment.plan(dev=False) == "ready"
    (environment.root / "pyproject.toml").write_text(PROJECT.replace("tomli", "tomli>=2"))
    assert environment.plan(dev=False) == "install"


@pytest.mark.parametrize(
    "damage",
    [
        pytest.param(lambda it: Path(it.python).unlink(), id="no python"),
        pytest.param(lambda it: (it.folder / "pyvenv.cfg").unlink(), id="no configuration"),
        pytest.param(lambda it: next(it.folder.rglob("tomli")).rmdir(), id="lost package"),
        pytest.param(lambda it: it.stamp.write_text("{}"), id="half made"),
        pytest.param(lambda it: it.stamp.write_text('{"ro'), id="torn stamp"),
    ],
)
def test_a_broken_one_is_replaced(environment, damage):
    environment.prepare(dev=False)
    damage(environment)
    environment.prepare(dev=False)
    assert environment.steps == ["make", ".", "make", "."]
    assert environment.plan(dev=False) == "ready"


def test_a_folder_moved_while_offline_can_be_moved_back(environment, tmp_path):
    environment.prepare(dev=False)
    moved = type(environment)(Path(shutil.move(environment.root, tmp_path / "elsewhere")))
    moved.failure = "offline"
    with pytest.raises(SystemExit, match="offline"):
        moved.prepare(dev=False)
    assert moved.steps == ["make", "."]
    shutil.move(moved.root, environment.root)
    assert environment.plan(dev=False) == "ready"


def test_a_python_without_venv_is_told_what_to_install(module, environment, monkeypatch):
    monkeypatch.setattr(module, "find_spec", lambda name: None)
    with pytest.raises(SystemExit, match=r"apt install python3\.\d+-venv"):
        environment.prepare(dev=False)


def test_no_network_is_told_from_other_failures(module):
    assert "network" in module.pip_failure("NewConnectionError: Temporary failure in name resolution")
    assert "network" not in module.pip_failure("OSError: No space left on device")


def test_windows_keeps_its_programs_in_scripts(module, tmp_path):
    assert Path(module.Environment(tmp_path, windows=True).python) == tmp_path / ".venv" / "Scripts" / "python.exe"
    assert Path(module.Environment(tmp_path, windows=False).python) == tmp_path / ".venv" / "bin" / "python"
