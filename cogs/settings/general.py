"""The first page, and those for the time zone, the channels and the morning post."""

from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

import discord
from msgspec.structs import replace

from bot.screens.presenter import whole_number
from bot.store import words
from bot.store.servers import ServerSettings
from bot.ui.markup import clip, countdown, escape
from bot.ui.screen import Button, Card, Form, Option, Select, TextBox, button_rows
from bot.ui.text import Language
from bot.wire.channels import is_hidden, lacking, may_post
from cogs.announcements import schedule
from cogs.daily import days
from cogs.settings import zones
from cogs.settings.games import themes_of
from cogs.settings.page import Verbs, Visit, control
from engine.game import RefusedError


def _channel(visit: Visit, channel_id: int) -> discord.abc.GuildChannel | None:
    guild = visit.call.interaction.guild
    return guild.get_channel(channel_id) if guild else None


async def _news_place(visit: Visit) -> str:
    """The channel, or why nothing is being posted."""
    chosen = await schedule.load(visit.database, visit.call.guild_id)
    if chosen is None:
        return visit.text("news.off")
    channel = _channel(visit, chosen.channel_id)
    if channel is None:
        return visit.text("news.lost")
    mention = channel.mention
    return mention if may_post(channel) else visit.text("news.blocked", channel=mention)


async def _news_page(visit: Visit) -> None:
    text = visit.text
    is_on = await schedule.load(visit.database, visit.call.guild_id) is not None
    body = text("news.text", where=await _news_place(visit), hour=schedule.MORNING.hour)
    await visit.show(
        Card(title=text("news.button"), text=body),
        Select(control("set_news"), text("news.menu"), of="channels"),
        (*[Button(text("news.stop"), control("stop_news"), "danger")] * is_on, visit.back),
    )


async def _set_news(visit: Visit) -> None:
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
        month = schedule.last_month(await visit.settings(), call.calendar_at)
        await schedule.turn_on(visit.database, call.guild_id, channel.id, call.language, month)
        visit.note_change()
    await _news_page(visit)


async def _stop_news(visit: Visit) -> None:
    await schedule.turn_off(visit.database, visit.call.guild_id)
    visit.note_change()
    await _news_page(visit)


MOST_CHANNELS = 25

_LANGUAGES: dict[str, Language | None] = {"auto": None, "ja": "ja", "en": "en"}


def _clock(zone: str, visit: Visit) -> str:
    return f"{datetime.fromtimestamp(visit.call.calendar_at, ZoneInfo(zone)):%H:%M}"


def _zone_line(settings: ServerSettings, visit: Visit) -> str:
    zone = settings.time_zone
    return visit.text("zone.now", zone=zones.zone_label(zone), time=_clock(zone, visit))


def _channel_list(settings: ServerSettings, visit: Visit) -> str:
    mentions = " ".join(f"<#{channel_id}>" for channel_id in settings.channels)
    return mentions or visit.text("channels.anywhere")


async def home(visit: Visit) -> None:
    text, settings = visit.text, await visit.settings()
    language = settings.language or "auto"
    rulings = (await words.rulings(visit.database, visit.call.guild_id)).values()
    summary = text(
        "home.summary",
        language=text(f"language.{language}"),
        zone=_zone_line(settings, visit),
        channels=_channel_list(settings, visit),
        news=await _news_place(visit),
        words=text("words.counts", added=sum(rulings), banned=len(rulings) - sum(rulings)),
        themes=len(themes_of(settings)),
    )
    languages = tuple(
        Option(
            text("language.option", name=text(f"language.{name}")),
            name,
            text("language.help"),
            chosen=name == language,
        )
        for name in _LANGUAGES
    )
    games = tuple(
        Option(presenter.catalog[text.language]("game.title"), name)
        for name, presenter in visit.bot.services.presenters.items()
    )
    pages = (
        Button(text(f"{page}.button"), control(page))
        for page in ("zone", "channels", "words", "themes", "news")
    )
    await visit.show(
        Card(title=text("home.title"), text=summary),
        Select(control("language"), "", languages),
        Select(control("game"), text("game.menu"), games),
        *button_rows((*pages, Button(text("home.results"), "results-csv:")), 2),
    )


async def _set_language(visit: Visit) -> None:
    if visit.choice not in _LANGUAGES:
        raise RefusedError("unknown_control")
    await visit.change(lambda settings: replace(settings, language=_LANGUAGES[visit.choice]))
    await home(visit)


async def _zone(visit: Visit) -> None:
    text, settings = visit.text, await visit.settings()
    body = text(
        "zone.text",
        zone=_zone_line(settings, visit),
        when=countdown(days.end_of_today(settings, visit.call.calendar_at)),
    )
    options = tuple(
        Option(
            zones.place_name(zone, text),
            zone,
            text("zone.now", zone=zones.zone_label(zone), time=_clock(zone, visit)),
            chosen=zone == settings.time_zone,
        )
        for zone in zones.COMMON
    )
    await visit.show(
        Card(title=text("zone.button"), text=body, footer=text("zone.footer")),
        Select(control("set_zone"), text("zone.menu"), options),
        (Button(text("zone.other"), control("ask_zone")), visit.back),
    )


async def _ask_zone(visit: Visit) -> None:
    text = visit.text
    box = TextBox("zone", text("zone.label"), placeholder="Europe/Paris, Toronto, UTC+9")
    await visit.call.form(Form(control("set_zone"), text("zone.button"), (box,)))


async def _set_zone(visit: Visit) -> None:
    text, typed = visit.text, visit.choice or visit.call.input("zone")
    if zone := zones.find_zone(typed):
        await visit.change(
            lambda settings: days.with_time_zone(settings, zone, visit.call.calendar_at)
        )
    else:
        similar = " / ".join(f"`{name}`" for name in zones.similar_zones(typed))
        advice = text("zone.similar", zones=similar) if similar else text("zone.examples")
        visit.warn(text("zone.unknown", typed=escape(clip(typed, 100))) + advice)
    await _zone(visit)


async def _channels(visit: Visit) -> None:
    text, settings, guild = visit.text, await visit.settings(), visit.call.interaction.guild

    def label(channel_id: int) -> str:
        channel = guild.get_channel(channel_id) if guild else None
        if channel is None:
            return text("channels.gone")
        return (
            text("channels.unseen") if is_hidden(channel, channel.guild.me) else f"#{channel.name}"
        )

    listed = tuple(Option(label(channel_id), str(channel_id)) for channel_id in settings.channels)
    drop = Select(control("drop_channels"), text("channels.drop"), listed, most=len(listed))
    await visit.show(
        Card(
            title=text("channels.button"),
            text=text("channels.text", channels=_channel_list(settings, visit)),
        ),
        Select(control("add_channels"), text("channels.add"), most=MOST_CHANNELS, of="channels"),
        drop if listed else (),
        (visit.back,),
    )


async def _add_channels(visit: Visit) -> None:
    # Discord describes each pick that really is a channel of this server.
    data: Any = visit.call.interaction.data
    if not set(visit.call.values) <= data.get("resolved", {}).get("channels", {}).keys():
        raise RefusedError("unknown_control")

    def add(settings: ServerSettings) -> ServerSettings:
        channels = tuple(dict.fromkeys((*settings.channels, *map(int, visit.call.values))))
        if len(channels) <= MOST_CHANNELS:
            return replace(settings, channels=channels)
        visit.warn(visit.text("channels.too_many", most=MOST_CHANNELS))
        return settings

    await visit.change(add)
    await _channels(visit)


async def _drop_channels(visit: Visit) -> None:
    def drop(settings: ServerSettings) -> ServerSettings:
        kept = (channel for channel in settings.channels if str(channel) not in visit.call.values)
        return replace(settings, channels=tuple(kept))

    await visit.change(drop)
    await _channels(visit)


VERBS: Verbs = {
    "news": _news_page,
    "set_news": _set_news,
    "stop_news": _stop_news,
    "home": home,
    "language": _set_language,
    "zone": _zone,
    "ask_zone": _ask_zone,
    "set_zone": _set_zone,
    "channels": _channels,
    "add_channels": _add_channels,
    "drop_channels": _drop_channels,
}
