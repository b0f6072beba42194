"""Whom to treat next, as a scheduling problem. Start at `planner.py`.

A `situation` is turned by `posing`, `foresight` and `cures` into a `problem`. `search` finds a good `rota` for it, and
`proof` the best, using `room`; or `routing` does, where the medics' `paths` differ in length. `drafts` picks among
equals, by `margins` and by `resuming` an earlier plan. `timing` makes steps of the rota. `advice` and `hindrances`
explain those who are lost.
"""
