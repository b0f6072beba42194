"""Whom to treat next, as a scheduling problem. Start at `planner.py`.

A `scene` is turned by `posing` and `cures` into a `problem`. `search` finds a good `rota` for it, and `proof` the best,
using `room`. `drafts` picks among equals, by `margins` and by `resuming` an earlier plan. `timing` makes steps of the
rota, and `advice` explains those who are lost.
"""
