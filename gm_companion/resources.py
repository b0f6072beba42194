"""Where the shipped data lives: beside the package in a checkout, inside it in a wheel."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent


def resource_path(*parts: str) -> Path:
    in_wheel = _PACKAGE / "_resources"
    return (in_wheel if in_wheel.is_dir() else _PACKAGE.parent / "resources").joinpath(*parts)
