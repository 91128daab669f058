"""Which day's puzzles a server is on. No choice of time zone brings a day early."""

from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from zoneinfo import ZoneInfo

from msgspec.structs import replace

from bot.store.servers import HeldDay, ServerSettings
from engine.game import RefusedError

ONE_DAY = timedelta(days=1)

_FIRST_DAY = date(2000, 1, 1)
_JAPAN = ZoneInfo("Asia/Tokyo")


def _end_in(zone: tzinfo, day: date) -> float:
    return datetime.combine(day + ONE_DAY, time(), zone).timestamp()


def today(settings: ServerSettings, now: float) -> date:
    """A day begins nowhere before it has in Japan, and a server never goes back a day."""
    moment = datetime.fromtimestamp(now, UTC)
    day = min(moment.astimezone(zone).date() for zone in (ZoneInfo(settings.time_zone), _JAPAN))
    if held := settings.held_day:
        return held.day if now < held.until else max(day, held.day)
    return day


def end_of_today(settings: ServerSettings, now: float) -> float:
    day, held = today(settings, now), settings.held_day
    ends = (_end_in(ZoneInfo(settings.time_zone), day), _end_in(_JAPAN, day))
    return max(*ends, held.until if held else 0)


def with_time_zone(settings: ServerSettings, zone: str, now: float) -> ServerSettings:
    """The present day lasts at least as long as it would have before the day's first change."""
    held = settings.held_day
    if held is None or held.until <= now:
        held = HeldDay(today(settings, now), end_of_today(settings, now))
    return replace(settings, time_zone=zone, held_day=held)


def named(text: str) -> date:
    """The day in a control, which may have been altered."""
    with suppress(ValueError):
        if (day := date.fromisoformat(text)) >= _FIRST_DAY:
            return day
    raise RefusedError("unknown_control")
