from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from cogs.night.start_time import read_start
from engine.game import RefusedError

ZONE = "Asia/Tokyo"


def at(text, zone=ZONE):
    return datetime.fromisoformat(text).replace(tzinfo=ZoneInfo(zone)).timestamp()


FRIDAY = at("2026-12-25 17:00")
READINGS = {
    "2026-12-25 21:00": "21:00|２１：００|21時|21|2100|9pm|9 PM|午後9時|夜9時|今夜9時"
    "|21時から|21:00〜|tonight at 9|金曜 21時|in 4 hours|4時間後|12/25 21:00",
    "2026-12-25 17:30": "17時半|17時30分|5:30pm|17.30|30分後|in 30 min|30m|あと30分",
    "2026-12-25 18:30": "1時間半後|1h30m|in 1 hour 30 minutes",
    "2026-12-26 00:00": "24:00|今夜12時|tomorrow 12am",
    "2026-12-26 01:05": "25:05|明日の1時5分",
    "2026-12-26 12:00": "明日 12:00|あした12時|tomorrow 12pm|Sat 12:00|土曜日12時",
    "2027-01-01 09:00": "1/1 9:00|1月1日 朝9時|2027-01-01 09:00|2027年1月1日9時|friday 9am",
}


@pytest.mark.parametrize("meant", READINGS)
def test_a_time_is_read_as_people_write_it(meant):
    for typed in READINGS[meant].split("|"):
        assert read_start(typed, FRIDAY, ZONE) == at(meant), typed


@pytest.mark.parametrize(
    ("code", "lines"),
    [
        ("past", "16:59|17:00|9am|12/24 21:00|11/30 21:00|2025-12-31 21:00|0分後"),
        ("far", "2/1 21:00|9999-12-31 23:00|999h"),
        (
            "unread",
            "soon|明日|21:60|30:00|2/30 21:00|13/1 9:00|13am|-5分後|後|12/31|0000-01-01 9時",
        ),
    ],
)
def test_a_bad_time_is_refused_for_its_cause(code, lines):
    for typed in lines.split("|"):
        with pytest.raises(RefusedError) as caught:
            read_start(typed, FRIDAY, ZONE)
        assert caught.value.refusal.code == f"night_time_{code}", typed


def test_the_clock_is_the_servers_own_across_a_change_to_summer_time():
    zone = "America/New_York"
    now = at("2027-03-13 21:00", zone)
    assert read_start("tomorrow 21:00", now, zone) == now + 23 * 3600


@pytest.mark.parametrize(
    ("now", "lines", "meant"),
    [
        ("2027-01-15 00:15", "今夜1時|今晩1時|tonight at 1|1:00|25時|夜1時", "2027-01-15 01:00"),
        ("2027-01-15 00:15", "今夜9時|tonight at 9", "2027-01-15 21:00"),
        ("2027-01-15 20:00", "今夜1時|25時", "2027-01-16 01:00"),
        (
            "2027-01-15 12:00",
            "21時頃|21時ごろから|9pm-ish|around 9pm|21時くらいに",
            "2027-01-15 21:00",
        ),
        ("2027-01-15 12:00", "8pm tomorrow|20:00 明日|at 8pm on Saturday", "2027-01-16 20:00"),
        (
            "2027-01-15 12:00",
            "1/20(水) 21:00|1月20日（水）21時|1/20 水曜 21時|Wed, Jan 20 9pm|9pm January 20th",
            "2027-01-20 21:00",
        ),
    ],
)
def test_tonight_lasts_until_dawn_and_the_day_may_come_first_or_last(now, lines, meant):
    for typed in lines.split("|"):
        assert read_start(typed, at(now), ZONE) == at(meant), typed


def test_a_date_on_the_wrong_weekday_is_ambiguous():
    with pytest.raises(RefusedError) as caught:
        read_start("1/20(木) 21:00", FRIDAY, ZONE)
    assert caught.value.refusal.code == "night_time_weekday"
