import importlib.util
from pathlib import Path

import pytest


@pytest.fixture
def script():
    """Loads a file of packaging/, which can't be a package: it would shadow the library of that name."""

    def load(name):
        spec = importlib.util.spec_from_file_location(name, Path(__file__).parents[2] / "packaging" / f"{name}.py")
        module = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        return module

    return load
