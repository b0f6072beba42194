"""How quick and how frugal the app is. Run `python -m tests.benchmarks` from the root of the checkout."""
