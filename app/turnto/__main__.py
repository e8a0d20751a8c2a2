import sys

from turnto.cli import main

sys.exit(main())
