from datetime import date, datetime
from zoneinfo import ZoneInfo

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.privacy.spent_tries import GRACE_SECONDS, over_everywhere
from bot.store.servers import ServerSettings
from cogs.daily import days

ZONES = ("Asia/Tokyo", "Pacific/Kiritimati", "Etc/GMT+12", "America/Santiago", "Europe/London")
JAPAN = ServerSettings()


def moment(zone, *when):
    return datetime(*when, tzinfo=ZoneInfo(zone)).timestamp()


def test_a_day_begins_at_the_server_s_midnight_but_never_before_japan_s():
    for zone, by in (
        ("Asia/Tokyo", "Asia/Tokyo"),
        ("America/New_York", "America/New_York"),
        ("Pacific/Kiritimati", "Asia/Tokyo"),
    ):
        server, midnight = ServerSettings(time_zone=zone), moment(by, 2027, 3, 15)
        assert days.today(server, midnight - 1) == date(2027, 3, 14)
        assert days.end_of_today(server, midnight - 1) == midnight
        assert days.today(server, midnight) == date(2027, 3, 15)


def test_a_new_zone_takes_over_once_the_day_has_run_out():
    now = moment("America/New_York", 2027, 1, 15, 20)
    server = days.with_time_zone(ServerSettings(time_zone="America/New_York"), "Asia/Tokyo", now)
    assert days.today(server, now + 4 * 3600 - 1) == date(2027, 1, 15)
    assert days.end_of_today(server, now + 4 * 3600) == moment("Asia/Tokyo", 2027, 1, 17)


@settings(derandomize=True, max_examples=100, deadline=None, database=None)
@given(
    st.integers(1_800_000_000, 1_832_000_000),
    st.lists(st.tuples(st.sampled_from(ZONES), st.integers(0, 100_000)), max_size=6),
)
def test_no_run_of_changes_brings_a_day_early_or_brings_one_back(now, changes):
    server = JAPAN
    for zone, wait in changes:
        day, due = days.today(server, now), days.end_of_today(server, now)
        # A day that one change has made longer can be given its first length again.
        if server.held_day and now < server.held_day.until:
            due = server.held_day.until
        server = days.with_time_zone(server, zone, now)
        end = days.end_of_today(server, now)
        assert now < due <= end <= over_everywhere(day) - GRACE_SECONDS
        assert days.today(server, now) == days.today(server, end - 1) == day
        assert days.today(server, end) > day
        now += wait
        assert day <= days.today(server, now) <= days.today(JAPAN, now)
