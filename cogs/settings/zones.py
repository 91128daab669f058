"""Finding a time zone from what a person calls it."""

import re
import unicodedata
from difflib import get_close_matches
from functools import cache
from importlib.resources import files

from bot.ui.text import LANGUAGES, Text
from cogs.settings.page import TEXT
from engine.kana import to_hiragana

COMMON = (
    "Asia/Tokyo",
    "Asia/Seoul",
    "Asia/Taipei",
    "Asia/Singapore",
    "Asia/Bangkok",
    "Australia/Sydney",
    "Pacific/Honolulu",
    "America/Los_Angeles",
    "America/Chicago",
    "America/New_York",
    "America/Sao_Paulo",
    "Europe/London",
    "Europe/Berlin",
    "UTC",
)
_JAPAN = ("jst", "日本", "日本時間", "東京", "japan")
_OFFSET = re.compile(r"(?:utc|gmt)?([+-])0?([0-9]{1,2})(?::?00)?")


def _folded(name: str) -> str:
    plain = to_hiragana(unicodedata.normalize("NFKC", name))
    return re.sub(r"[\s_]", "", plain).casefold().replace("−", "-")


def place_name(zone: str, text: Text) -> str:
    """What the menu calls one of the common zones."""
    return text(f"zone.place.{zone.rpartition('/')[2]}")


@cache
def _zones() -> dict[str, str]:
    """By full name and by city. The package's list is used, as the system's may hold more."""
    names = files("tzdata").joinpath("zones").read_text(encoding="utf-8").split()
    cities = {name.rpartition("/")[2]: name for name in names if not name.startswith("Etc/")}
    labels = {place_name(zone, TEXT[lang]): zone for zone in COMMON for lang in LANGUAGES}
    parts = {part: zone for label, zone in labels.items() for part in re.split("[・,]", label)}
    known = parts | cities | {name: name for name in names} | labels
    known |= dict.fromkeys(_JAPAN, COMMON[0])
    return {_folded(alias): name for alias, name in known.items() if name != "Factory"}


def find_zone(typed: str) -> str | None:
    """Take a zone's name, its city, its name in the menu, or whole hours such as UTC+9."""
    name = _folded(typed)
    if offset := _OFFSET.fullmatch(name):
        # The sign in these zones' names is the reverse of the usual one.
        name = f"etc/gmt{'-' if offset[1] == '+' else '+'}{int(offset[2])}"
    return _zones().get(name)


def similar_zones(typed: str) -> list[str]:
    close = get_close_matches(_folded(typed[:64]), _zones(), cutoff=0.75)
    return list(dict.fromkeys(_zones()[alias] for alias in close))


def zone_label(zone: str) -> str:
    if offset := re.fullmatch(r"Etc/GMT([+-][0-9]+)", zone):
        return f"UTC{-int(offset[1]):+}"
    return zone.replace("_", " ")
