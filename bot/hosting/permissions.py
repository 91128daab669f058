"""What the bot needs in a server, and what a server has withheld."""

from collections import defaultdict
from collections.abc import Iterable

import discord

from bot.hosting.check import Check, failed, noted, passed
from bot.terminal import printable, say
from bot.wire.channels import is_hidden

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    create_public_threads=True,
    send_messages_in_threads=True,
)
_MOST_CHANNELS_NAMED = 5


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(
        application_id, permissions=PERMISSIONS, scopes=("bot", "applications.commands")
    )


def _missing(granted: discord.Permissions) -> tuple[str, ...]:
    # Discord voids these along with Send Messages, whatever their own switches say.
    void = () if granted.send_messages else ("embed_links", "attach_files")
    needed = (name for name, is_needed in PERMISSIONS if is_needed and name not in void)
    return tuple(name for name in needed if not getattr(granted, name))


def _gap(missing: tuple[str, ...], channels: list[str]) -> str:
    comma, others = say("comma"), len(channels) - _MOST_CHANNELS_NAMED
    named = channels[:_MOST_CHANNELS_NAMED] + [say("permissions.more", count=others)] * (others > 0)
    names = comma.join(say(f"permission.{name}") for name in missing)
    return say("permissions.gap", names=names, channels=comma.join(named))


def check_server(me: discord.Member, channels: Iterable[discord.abc.GuildChannel]) -> Check:
    """It fails only if no channel has everything, as most servers keep bots out of some."""
    by_missing: defaultdict[tuple[str, ...], list[str]] = defaultdict(list)
    for channel in channels:
        if isinstance(channel, discord.TextChannel) and not is_hidden(channel, me):
            by_missing[_missing(channel.permissions_for(me))].append(f"#{printable(channel.name)}")
    server, complete = printable(me.guild.name), by_missing.pop((), [])
    gaps = " ".join(_gap(missing, names) for missing, names in by_missing.items())
    if not (gaps or complete):
        return failed("permissions", "blind", server=server, link=invite_link(me.id))
    if not gaps:
        return passed("permissions", "complete", server=server, count=len(complete))
    if complete:
        return noted("permissions", "some", server=server, count=len(complete), gaps=gaps)
    return failed("permissions", "none", server=server, gaps=gaps, link=invite_link(me.id))
