"""Where the self-contained app starts. It has no Python to hand, so it is its own worker."""

import sys

if __name__ == "__main__":
    if sys.argv[1:2] in (["--multiprocessing-fork"], ["-B"], ["-c"]) or "-c" in sys.argv[1:6]:
        import multiprocessing

        multiprocessing.freeze_support()
    from gm_companion.cli import main

    sys.exit(main())
