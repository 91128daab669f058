"""The bot with a channel that hears only of each match's start, to tell what the rest costs."""

import sys

from bot.cli import main
from bot.messages.channel import ChannelMessage


def wake(message):
    if not (message.delivered and message.delivered.table.has_started):
        super(ChannelMessage, message).wake()


if __name__ == "__main__":
    ChannelMessage.wake = wake
    sys.exit(main())
