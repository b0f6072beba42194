"""Loading openpyxl without numpy, which it takes a third of its time over only to know numpy's numbers."""

import sys
from importlib import import_module


def load_openpyxl() -> None:
    """For a worker or a script. In the window, another thread might want numpy at that moment."""
    if "numpy" in sys.modules or "openpyxl" in sys.modules:
        return
    sys.modules["numpy"] = None  # type: ignore[assignment]  # Python's way to say that it is not to be found.
    try:
        import_module("openpyxl")
    finally:
        del sys.modules["numpy"]


load_openpyxl()
