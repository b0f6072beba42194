"""Where the shipped data lives: beside the package in a checkout, inside it in a wheel."""

import sys
from pathlib import Path

FROZEN = bool(getattr(sys, "frozen", False))  # This is the self-contained app.
_PACKAGE = Path(__file__).resolve().parent


def resource_path(*parts: str) -> Path:
    in_wheel = _PACKAGE / "_resources"
    return (in_wheel if in_wheel.is_dir() else _PACKAGE.parent / "resources").joinpath(*parts)


def manual_folder() -> Path:
    return shipped if (shipped := resource_path("docs")).is_dir() else _PACKAGE.parent / "docs"
