"""What the gateway has said of a server's channels. It costs no request, and can be behind."""

import discord


def lacking(channel: discord.abc.GuildChannel | discord.Thread) -> list[str]:
    """The permissions that the bot still needs to post a card here, by discord.py's names."""
    sending = "send_messages_in_threads" if isinstance(channel, discord.Thread) else "send_messages"
    granted = channel.permissions_for(channel.guild.me)
    return [name for name in ("view_channel", sending, "embed_links") if not getattr(granted, name)]


def may_post(channel: discord.abc.GuildChannel | discord.Thread | None) -> bool:
    return isinstance(channel, discord.abc.Messageable) and not lacking(channel)
