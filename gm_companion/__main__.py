import sys

from gm_companion.cli import main

sys.exit(main())
