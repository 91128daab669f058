"""A stand-in for Discord on loopback. It serves the demo, the process tests and the benchmarks."""

from bot.playground.faults import Faults
from bot.playground.interactions import Interaction, NoAnswerError
from bot.playground.model import Channel, ChannelKind, Guild, Message
from bot.playground.server import StandIn
from bot.playground.world import Change

__all__ = [
    "Change",
    "Channel",
    "ChannelKind",
    "Faults",
    "Guild",
    "Interaction",
    "Message",
    "NoAnswerError",
    "NotPossibleError",
    "Person",
    "StandIn",
    "Upload",
]
