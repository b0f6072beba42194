"""The sizes of paper."""

from typing import Literal

Paper = Literal["a4", "letter"]
PAPERS: dict[Paper, str] = {"a4": "A4", "letter": "Letter"}
USUAL_PAPER: Paper = "a4"
