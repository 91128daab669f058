"""The page for the channel of the morning post and the monthly podium."""

import discord

from bot.daily import announcements
from bot.tables.presenter import whole_number
from bot.ui.screen import Button, Card, Select
from bot.wire.channels import lacking, may_post
from cogs.settings.page import Verbs, Visit, control


def _channel(visit: Visit, channel_id: int) -> discord.abc.GuildChannel | None:
    guild = visit.call.interaction.guild
    return guild.get_channel(channel_id) if guild else None


async def where(visit: Visit) -> str:
    """The channel, or why nothing is being posted."""
    chosen = await announcements.load(visit.database, visit.call.guild_id)
    if chosen is None:
        return visit.text("news.off")
    channel = _channel(visit, chosen.channel_id)
    if channel is None:
        return visit.text("news.lost")
    mention = channel.mention
    return mention if may_post(channel) else visit.text("news.blocked", channel=mention)


async def _page(visit: Visit) -> None:
    text = visit.text
    is_on = await announcements.load(visit.database, visit.call.guild_id) is not None
    body = text("news.text", where=await where(visit), hour=announcements.MORNING.hour)
    await visit.show(
        Card(title=text("news.button"), text=body),
        Select(control("set_news"), text("news.menu"), of="channels"),
        (*[Button(text("news.stop"), control("stop_news"), "danger")] * is_on, visit.back),
    )


async def _set(visit: Visit) -> None:
    call, text = visit.call, visit.text
    channel = _channel(visit, whole_number(visit.choice))
    if channel is None:
        visit.warn(text("news.gone"))
    elif not isinstance(channel, discord.abc.Messageable):
        visit.warn(text("news.no_chat"))
    elif missing := lacking(channel):
        names = text("comma").join(text(f"permission.{name}") for name in missing)
        visit.warn(text("news.lacking", channel=channel.mention, missing=names))
    else:
        month = announcements.last_month(await visit.settings(), call.calendar_at)
        await announcements.turn_on(visit.database, call.guild_id, channel.id, call.language, month)
        visit.note_change()
    await _page(visit)


async def _stop(visit: Visit) -> None:
    await announcements.turn_off(visit.database, visit.call.guild_id)
    visit.note_change()
    await _page(visit)


VERBS: Verbs = {"news": _page, "set_news": _set, "stop_news": _stop}
