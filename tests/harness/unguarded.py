"""The bot as a program for people who press each button the moment that it appears."""

import math
import sys

from bot.cli import main
from bot.wire import stillness

if __name__ == "__main__":
    # Such a press can even arrive before the bot has heard that its message was posted.
    stillness.SEEING_SECONDS = -math.inf
    sys.exit(main())
