"""Reads a start time as people type it, in Japanese or English."""

import re
import unicodedata
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from engine.game import RefusedError

MOST_DAYS_AHEAD = 30

_LONGEST = 60
_DAYS_AHEAD = {
    **dict.fromkeys(("today", "tonight", "今日", "きょう", "本日", "今夜", "今晩"), 0),
    **dict.fromkeys(("tomorrow", "明日", "あした", "あす"), 1),
    **dict.fromkeys(("明後日", "あさって"), 2),
}
_WEEKDAYS = {
    name: number
    for number, (english, japanese) in enumerate(
        zip(
            ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"),
            "月火水木金土日",
            strict=True,
        )
    )
    for name in (english, english[:3], f"{japanese}曜日", f"{japanese}曜", f"({japanese})")
}
_MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split()  # noqa: SIM905
_SMALL_HOURS = 5
_MORNING = ("am", "午前", "朝")
_EVENING = ("pm", "午後", "夕方", "夜", "今夜", "今晩", "tonight")
_NIGHT = ("夜", "今夜", "今晩", "tonight")

_AFTER = re.compile(
    r"""(?:in\ ?|あと)?
    (?:(?P<hours>\d{1,3})\ ?(?:h|hrs?|hours?|時間)(?P<half>半)?)?\ ?
    (?:(?P<minutes>\d{1,4})\ ?(?:m|mins?|minutes?|分))?後?""",
    re.VERBOSE,
)
_WEEKDAY = "|".join(map(re.escape, _WEEKDAYS))
_DAY = rf"""(?:on\ |this\ |今週の?)?(?:
    (?P<word>{"|".join(_DAYS_AHEAD)})
    |(?P<weekday>{_WEEKDAY})?,?\ ?(?:
        (?:(?P<year>\d{{4}})[-/年])?(?P<month>\d\d?)[-/月]
        |(?P<month_name>{"|".join(_MONTHS)})[a-z]*[ ]
    )(?P<day>\d\d?)(?:日|st|nd|rd|th|(?!\d))
    )?\ ?\(?(?P<also_weekday>{_WEEKDAY})?\)?"""
_CLOCK = r"""(?:at\ )?(?:(?:around|about)\ )?
    (?P<before>午前|午後|朝|夕方|夜)?[ の]?
    (?P<hour>\d\d?)(?:[:.時]?(?P<minute>\d\d)分?|時(?P<few>\d)分|時(?P<half>半)?)?
    \ ?(?P<after>am|pm)?"""
_EITHER_WAY_ROUND = (
    re.compile(rf"{_DAY}[ ,の]*{_CLOCK}", re.VERBOSE),
    re.compile(rf"{_CLOCK}[ ,]+{_DAY}", re.VERBOSE),
)
_AFTERTHOUGHTS = re.compile(
    r"(?:[ -]?(?:頃|ごろ|ころ|くらい|ぐらい|ish|から|より|に|開始|スタート|[~〜]))+$"
)


class _WrongWeekdayError(ValueError):
    pass


def _time_of_day(found: re.Match[str]) -> timedelta:
    """Hours up to 29 run into the next day, as on Japanese timetables."""
    hour = int(found["hour"])
    minute = 30 if found["half"] else int(found["minute"] or found["few"] or 0)
    half_day = found["after"] or found["before"] or found["word"]
    if hour > 29 or minute > 59 or (half_day in _MORNING and hour > 12):
        raise ValueError("no such time")
    if half_day in _MORNING:
        hour %= 12
    elif half_day in _NIGHT and hour in (0, 1, 2, 3, 12):
        hour = 24 + hour % 12
    elif half_day in _EVENING and hour < 12:
        hour += 12
    return timedelta(hours=hour, minutes=minute)


def _at(found: re.Match[str], now: datetime) -> datetime:
    def on(day: date) -> datetime:
        return datetime.combine(day, time(), now.tzinfo) + _time_of_day(found)

    today, weekday = now.date(), _WEEKDAYS.get(found["weekday"] or found["also_weekday"])
    if found["day"]:
        month = int(found["month"] or _MONTHS.index(found["month_name"]) + 1)
        year = int(found["year"] or today.year + (month < today.month - 6))
        day = date(year, month, int(found["day"]))
    elif weekday is not None and not found["word"]:
        day = today + timedelta(days=(weekday - today.weekday()) % 7)
        return on(day) if on(day) > now else on(day + timedelta(days=7))
    else:
        day = today + timedelta(days=_DAYS_AHEAD.get(found["word"], 0))
        # Until dawn, tonight is the night that began yesterday.
        last_night = on(day - timedelta(days=1))
        if day == today and now.hour < _SMALL_HOURS and last_night > now:
            return last_night
    if weekday not in (None, day.weekday()):
        raise _WrongWeekdayError
    return on(day)


def _moment(line: str, now: datetime) -> float:
    if (found := _AFTER.fullmatch(line)) and (found["hours"] or found["minutes"]):
        minutes = 60 * int(found["hours"] or 0) + int(found["minutes"] or 0)
        return now.timestamp() + 60 * (minutes + 30 * bool(found["half"]))
    for pattern in _EITHER_WAY_ROUND:
        if found := pattern.fullmatch(line):
            return _at(found, now).timestamp()
    raise ValueError("not a time")


def read_start(typed: str, now: float, time_zone: str) -> float:
    """A time with no day is today's, on the server's clock."""
    line = " ".join(unicodedata.normalize("NFKC", typed[:_LONGEST]).casefold().split())
    line = _AFTERTHOUGHTS.sub("", line)
    local = datetime.fromtimestamp(now, ZoneInfo(time_zone))
    try:
        moment = _moment(line, local)
    except _WrongWeekdayError:
        raise RefusedError("night_time_weekday", typed=typed) from None
    except (ValueError, OverflowError):
        raise RefusedError("night_time_unread", typed=typed) from None
    if moment <= now:
        raise RefusedError("night_time_past", typed=typed, now=f"{local:%H:%M}", zone=time_zone)
    if moment > now + MOST_DAYS_AHEAD * 86_400:
        raise RefusedError("night_time_far", days=MOST_DAYS_AHEAD)
    return moment
