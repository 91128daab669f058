"""The bot as a program for people who press each button the moment that it appears."""

import sys

from bot.cli import main
from bot.wire import stillness

if __name__ == "__main__":
    stillness.SEEING_SECONDS = 0
    sys.exit(main())
