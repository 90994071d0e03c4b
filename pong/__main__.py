import sys

from pong.cli import main

sys.exit(main())
