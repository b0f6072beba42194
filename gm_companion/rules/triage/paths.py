"""Walks that differ from one patient to another, because the patients are in several scenes.

A site is a scene that has a patient in it, by its place in a list. Times are milliseconds.
"""

from collections.abc import Mapping
from typing import NamedTuple


class Paths(NamedTuple):
    """One medic's walks."""

    sites: tuple[int, ...]  # Each patient's.
    between: tuple[tuple[int, ...], ...]  # From a patient at one site to another patient, at that site or another.
    first: tuple[int, ...]  # To each site, from where the medic is.
    beside: int | None = None  # The patient whom they are with.

    def walk(self, last: int | None, patient: int) -> int:
        """To this patient from the last, or with no last from where the medic is."""
        if last is None:
            if patient == self.beside:
                return 0
            return self.first[self.sites[patient]]
        if last == patient:
            return 0
        return self.between[self.sites[last]][self.sites[patient]]

    def with_short_cuts(self, stays: Mapping[int, int]) -> "Paths":
        """The least that each walk could take, if the medic may go by way of patients. `stays`: how long at each.

        The referee's walks needn't add up: by way of the Mill may be quicker than straight to the Ford. With short
        cuts, leaving a patient out never makes a medic later, which is what a proof needs.
        """
        between = [list(row) for row in self.between]
        first = list(self.first)
        shortest: dict[int, int] = {}  # By site.
        for patient, stay in stays.items():
            site = self.sites[patient]
            shortest[site] = min(stay, shortest.get(site, stay))
        for stop, stay in shortest.items():
            is_there = self.beside is not None and self.sites[self.beside] == stop
            leaves = stay if is_there else first[stop] + stay
            for site, onward in enumerate(between[stop]):
                first[site] = min(first[site], leaves + onward)
                for row in between:
                    row[site] = min(row[site], row[stop] + stay + onward)
        return self._replace(between=tuple(map(tuple, between)), first=tuple(first))
