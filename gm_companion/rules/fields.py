"""Kinds of value that sheets of every game have, with the limits that a file is held to."""

from typing import Annotated

from msgspec import Meta

Name = Annotated[str, Meta(min_length=1, max_length=200)]
Points = Annotated[int, Meta(ge=0, le=999)]
SomePoints = Annotated[int, Meta(ge=1, le=999)]
WoundId = Annotated[str, Meta(pattern=r"^e[0-9]{1,9}(\.[0-9]{1,6})?(\+[0-9]{1,4})?\Z")]  # A hit's, or a harm's.
EntryId = Annotated[str, Meta(pattern=r"^e[0-9]{1,9}(\.[0-9]{1,6})?\Z")]
