"""Write the map's coasts into resources/map: `python packaging/make_map.py land-10m.json`.

The file is Natural Earth's public-domain land at 1:10 million, as TopoJSON, from the npm package world-atlas 2.0.2.
"""

import argparse
import json
import math
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any

OUTPUT = Path(__file__).resolve().parent.parent / "resources" / "map" / "coast.json"
CREDIT = "Made with Natural Earth (public domain), by way of world-atlas 2.0.2. Written by packaging/make_map.py."
STEPS_TO_A_DEGREE = 500

Point = tuple[float, float]  # Longitude and latitude.
Ring = list[Point]
Box = tuple[float, float, float, float]  # West, south, east and north.

KEPT: Box = (-32, 5, 110, 78)  # More than the sheet shows, so that no cut edge is seen.
EUROPE: Box = (-12, 30, 46, 66)  # Drawn in full detail.
# Land that lies wholly within one of these is left out.
OPEN_WATER: tuple[Box, ...] = (
    (-15, 49, 2, 61.2),  # Great Britain, Ireland and their isles, from Jersey to Shetland and Rockall.
    (-75, 67.5, -10, 85),  # Greenland, which would only be a sliver in a corner.
)
# Degrees by which a simplified coast may stray.
FINE = 0.004
COARSE = 0.02


def rings(topology: dict[str, Any]) -> Iterator[Ring]:
    x_scale, y_scale = topology["transform"]["scale"]
    west, south = topology["transform"]["translate"]
    arcs = []
    for steps in topology["arcs"]:
        x = y = 0
        arc = []
        for east, north in steps:
            x, y = x + east, y + north
            arc.append((west + x * x_scale, south + y * y_scale))
        arcs.append(arc)
    for geometry in topology["objects"]["land"]["geometries"]:
        for polygon in geometry["arcs"] if geometry["type"] == "MultiPolygon" else [geometry["arcs"]]:
            for ring in polygon:
                yield [point for n in ring for point in (arcs[n] if n >= 0 else arcs[~n][::-1])[1:]]


def unwrapped(ring: Ring) -> Ring:
    """Asia runs over the date line, where its longitudes would jump by a whole turn."""
    crosses = any(abs(a[0] - b[0]) > 180 for a, b in pairwise(ring))
    if not crosses:
        return ring
    return [(x + 360 if x < -150 else x, y) for x, y in ring]


def within(point: Point, box: Box) -> bool:
    return box[0] <= point[0] <= box[2] and box[1] <= point[1] <= box[3]


def clipped(ring: Ring, box: Box) -> Ring:
    """Sutherland and Hodgman's method: cut by one side at a time."""
    for side, limit in enumerate(box):
        axis = side % 2
        sign = 1 if side < 2 else -1
        kept: Ring = []
        for a, b in zip(ring[-1:] + ring, ring, strict=False):
            a_in = sign * (a[axis] - limit) >= 0
            b_in = sign * (b[axis] - limit) >= 0
            if a_in != b_in:
                part = (limit - a[axis]) / (b[axis] - a[axis])
                kept.append((a[0] + part * (b[0] - a[0]), a[1] + part * (b[1] - a[1])))
            if b_in:
                kept.append(b)
        ring = kept
    return ring


def simplified(ring: Ring) -> Ring:
    """Douglas and Peucker's method."""
    keep = {0, len(ring) - 1}
    spans = [(0, len(ring) - 1)]
    while spans:
        first, last = spans.pop()
        stray, worst = max(
            ((_stray(ring[n], ring[first], ring[last]), n) for n in range(first + 1, last)), default=(0, 0)
        )
        if stray > (FINE if within(ring[worst], EUROPE) else COARSE):
            keep.add(worst)
            spans += [(first, worst), (worst, last)]
    return [ring[n] for n in sorted(keep)]


def _stray(point: Point, a: Point, b: Point) -> float:
    length = math.dist(a, b)
    cross = (b[0] - a[0]) * (point[1] - a[1]) - (b[1] - a[1]) * (point[0] - a[0])
    return abs(cross) / length if length else math.dist(point, a)


def as_steps(ring: Ring) -> list[int]:
    """East and north from each point to the next. No step is over a degree, since the projection bends long lines."""
    steps = []
    x = y = 0
    for a, b in zip(ring, ring[1:] + ring[:1], strict=True):
        parts = max(1, math.ceil(math.dist(a, b)))
        for part in range(parts):
            to_x, to_y = (round(STEPS_TO_A_DEGREE * (a[n] + (b[n] - a[n]) * part / parts)) for n in (0, 1))
            steps += [to_x - x, to_y - y]
            x, y = to_x, to_y
    return steps


def coasts(topology: dict[str, Any]) -> list[list[int]]:
    land = (ring for ring in rings(topology) if not any(all(within(p, box) for p in ring) for box in OPEN_WATER))
    cut = (clipped(unwrapped(ring), KEPT) for ring in land)
    return [as_steps(ring) for ring in (simplified(ring) for ring in cut if ring) if len(ring) > 3]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("land", type=Path, help="land-10m.json")
    source = parser.parse_args().land
    try:
        found = coasts(json.loads(source.read_text("utf-8")))
    except OSError as error:
        parser.error(f"{source} can't be read: {error.strerror}")
    except (ValueError, KeyError, TypeError):
        parser.error(f"{source} is not TopoJSON with an object named land")
    lines = ",\n".join(json.dumps(ring, separators=(",", ":")) for ring in found)
    heading = f'"credit": {json.dumps(CREDIT)},\n"steps_to_a_degree": {STEPS_TO_A_DEGREE}'
    OUTPUT.write_text(f'{{{heading},\n"rings": [\n{lines}\n]}}\n', "utf-8", newline="\n")
    print(f"{len(found)} coasts, {sum(map(len, found)) // 2} points")


if __name__ == "__main__":
    main()
