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
    for name in (english, english[:3], f"{japanese}曜日", f"{japanese}曜")
}
_MORNING = ("am", "午前", "朝")
_EVENING = ("pm", "午後", "夕方", "夜", "今夜", "今晩", "tonight")
_NIGHT = ("夜", "今夜", "今晩", "tonight")

_AFTER = re.compile(
    r"""(?:in\ ?|あと)?
    (?:(?P<hours>\d{1,3})\ ?(?:h|hrs?|hours?|時間)(?P<half>半)?)?\ ?
    (?:(?P<minutes>\d{1,4})\ ?(?:m|mins?|minutes?|分))?後?""",
    re.VERBOSE,
)
_AT = re.compile(
    rf"""(?:
        (?P<word>{"|".join([*_DAYS_AHEAD, *_WEEKDAYS])})
        |(?:(?P<year>\d{{4}})[-/年])?(?P<month>\d\d?)[-/月](?P<day>\d\d?)(?:日|(?!\d))
    )?[ ,の]*(?:at\ )?
    (?P<before>午前|午後|朝|夕方|夜)?[ の]?
    (?P<hour>\d\d?)(?:[:.時]?(?P<minute>\d\d)分?|時(?P<few>\d)分|時(?P<half>半)?)?
    \ ?(?P<after>am|pm)?""",
    re.VERBOSE,
)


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

    today, word = now.date(), found["word"]
    if word in _WEEKDAYS:
        start = on(today + timedelta(days=(_WEEKDAYS[word] - today.weekday()) % 7))
        return start if start > now else start + timedelta(days=7)
    if not found["month"]:
        return on(today + timedelta(days=_DAYS_AHEAD.get(word, 0)))
    month = int(found["month"])
    is_next_year = month < today.month - 6
    return on(date(int(found["year"] or today.year + is_next_year), month, int(found["day"])))


def _moment(line: str, now: datetime) -> float:
    if (found := _AFTER.fullmatch(line)) and (found["hours"] or found["minutes"]):
        minutes = 60 * int(found["hours"] or 0) + int(found["minutes"] or 0)
        return now.timestamp() + 60 * (minutes + 30 * bool(found["half"]))
    if found := _AT.fullmatch(line):
        return _at(found, now).timestamp()
    raise ValueError("not a time")


def read_start(typed: str, now: float, time_zone: str) -> float:
    """A time with no day is today's, on the server's clock."""
    line = " ".join(unicodedata.normalize("NFKC", typed[:_LONGEST]).casefold().split())
    line = re.sub(" ?(?:から|開始|[~〜])$", "", line)
    local = datetime.fromtimestamp(now, ZoneInfo(time_zone))
    try:
        moment = _moment(line, local)
    except (ValueError, OverflowError):
        raise RefusedError("night_time_unread", typed=typed) from None
    if moment <= now:
        raise RefusedError("night_time_past", typed=typed, now=f"{local:%H:%M}", zone=time_zone)
    if moment > now + MOST_DAYS_AHEAD * 86_400:
        raise RefusedError("night_time_far", days=MOST_DAYS_AHEAD)
    return moment
