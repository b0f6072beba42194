import sys

from gm_companion.cli import main

if __name__ == "__main__":
    sys.exit(main())
