"""Whom to treat next, as a scheduling problem. Start at `planner.py`.

A `situation` is turned by `posing`, `foresight` and `cures` into a `problem`. `search` finds a good `rota` for it, and
`proof` the best, using `room`; or `routing` does, where the medics' `paths` differ in length. `drafts` picks among
equals, by `margins` and by `resuming` an earlier plan. `timing` makes steps of the rota. `advice` and `hindrances`
explain those who are lost.

The search is our own because ready-made solvers are slow to start, and no quicker on the usual case. These are CPU
times on one thread of a shared two-core machine, over the benchmark's first 40 battles, for lives and Drive alone, with
building the model included. All three found equally good plans.

    Solver                Installed                   Import   12 dying and 2 medics: median, slowest
    OR-Tools 9.15 CP-SAT  78 MB, and 46 MB of pandas  1.2 s    80 ms, 900 ms
    HiGHS 1.16            8 MB                        0.2 s    59 ms, 300 ms
    Ours                                                       19 ms, 51 ms

With 20 dying and 3 medics HiGHS usually proves its answer in under a second, which ours can't.
`python -m tests.benchmarks triage` measures ours.
"""
