"""What the gateway has said of a server's channels. It costs no request, and can be behind."""

import discord


def needed_to_post(*, in_thread: bool) -> tuple[str, ...]:
    """The permissions that posting a card takes, by discord.py's names."""
    sending = "send_messages_in_threads" if in_thread else "send_messages"
    return "view_channel", sending, "embed_links"


def is_hidden(channel: discord.abc.GuildChannel | discord.Thread, me: discord.Member) -> bool:
    """Discord withholds such a channel's name. It also sets a flag, which discord.py drops."""
    return channel.name == "___hidden___" or not channel.permissions_for(me).view_channel


def lacking(channel: discord.abc.GuildChannel | discord.Thread) -> list[str]:
    """Those of them that the bot does not have here."""
    needed = needed_to_post(in_thread=isinstance(channel, discord.Thread))
    if is_hidden(channel, channel.guild.me):
        return list(needed)
    granted = channel.permissions_for(channel.guild.me)
    return [name for name in needed if not getattr(granted, name)]


def may_post(channel: discord.abc.GuildChannel | discord.Thread | None) -> bool:
    return isinstance(channel, discord.abc.Messageable) and not lacking(channel)
