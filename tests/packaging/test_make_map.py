from itertools import accumulate


def topology(*boxes):
    """Each island is a box: west, south, width and height."""
    arcs = [[[west, south], [wide, 0], [0, high], [-wide, 0], [0, -high]] for west, south, wide, high in boxes]
    land = {"type": "MultiPolygon", "arcs": [[[number if number % 2 else ~number]] for number in range(len(arcs))]}
    return {
        "transform": {"scale": [1, 1], "translate": [0, 0]},
        "arcs": arcs,
        "objects": {"land": {"geometries": [land]}},
    }


def test_britain_and_what_is_off_the_sheet_are_left_out_and_the_rest_is_cut_to_it(script):
    make_map = script("make_map")
    boxes = []
    for steps in make_map.coasts(topology((-5, 50, 6, 8), (8, 39, 2, 2), (100, 40, 30, 10), (150, -30, 5, 5))):
        xs, ys = ([total / make_map.STEPS_TO_A_DEGREE for total in accumulate(steps[axis::2])] for axis in (0, 1))
        boxes.append((min(xs), min(ys), max(xs), max(ys)))
    assert boxes == [(8, 39, 10, 41), (100, 40, 110, 50)]
