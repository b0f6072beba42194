"""A table: where one kind of record lives, in a campaign and in its file."""

from types import UnionType
from typing import Any, NamedTuple, get_args, get_origin


class Table(NamedTuple):
    name: str
    type: Any
    single: bool = False  # Its one record has no id of its own, and goes by the table's name.

    @property
    def kinds(self) -> tuple[Any, ...]:
        return get_args(self.type) if isinstance(self.type, UnionType) else (get_origin(self.type) or self.type,)
