"""GM Companion: a referee's clock, casualty board and gazetteer.

Public, and kept working from release to release: the `gm-companion` command line, the command language, the fields
of its JSON replies, the campaign file, and `__version__`. Every module of this package is internal.
"""

__version__ = "0.2.0"
__all__ = ["__version__"]
