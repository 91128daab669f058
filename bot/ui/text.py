"""What players read. A `text.toml` gives each key a pair: `key = ["Japanese", "English"]`."""

import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any, Literal

from bot.ui.markup import clip, escape, one_line
from engine.game import Refusal

Language = Literal["ja", "en"]
LANGUAGES: tuple[Language, ...] = ("ja", "en")


def language_of(locale: object) -> Language:
    return "ja" if str(locale).startswith("ja") else "en"


class _Count(int):
    """Lets English choose a noun's number: `{cards} {cards:card|cards}`."""

    def __format__(self, spec: str) -> str:
        one, bar, many = spec.partition("|")
        if not bar:
            return format(int(self), spec)
        return one if self == 1 else many


class Text:
    """The templates of one language, as plain text. A front end's subclass marks it up.

    A template asks for bold with `**` and for small print with `-# `. Values go in as they are,
    so `quote` what players wrote.
    """

    def __init__(self, language: Language, templates: dict[str, str]) -> None:
        self.language = language
        self.templates = templates

    def __call__(self, key: str, /, **values: object) -> str:
        template = self._styled(self.templates[key])
        if "|" in template:
            values = {name: _Count(v) if type(v) is int else v for name, v in values.items()}
        return template.format_map(values)

    def __contains__(self, key: str) -> bool:
        return key in self.templates

    def _styled(self, template: str) -> str:
        return template.replace("**", "").replace("-# ", "")

    def styled(self, template: str, value: str) -> str:
        """A value in a template that is only style, such as `**{}**`. Empty if the value is."""
        return value and self._styled(template).format(value)

    def quote(self, typed: str) -> str:
        return one_line(typed)

    def link(self, label: str, url: str) -> str:
        return self.quote(label)


class DiscordText(Text):
    def _styled(self, template: str) -> str:
        return template

    def quote(self, typed: str) -> str:
        return escape(typed)

    def link(self, label: str, url: str) -> str:
        """With no preview."""
        return f"[{escape(label)}](<{url}>)"


def duration(seconds: float, text: Text) -> str:
    """In the largest unit of which there are at least two, rounded down."""
    whole = round(seconds)
    for unit, size in (("days", 86400), ("hours", 3600), ("minutes", 60)):
        if whole >= 2 * size:
            return text(f"value.{unit}", count=whole // size)
    return text("value.seconds", count=whole)


def explain(refusal: Refusal, text: Text) -> str:
    details = {
        name: text.quote(clip(value, 200)) if isinstance(value, str) else value
        for name, value in refusal.details.items()
    }
    return text(f"refusal.{refusal.code}", **details)


def _pairs(section: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, list[str]]]:
    for key, value in section.items():
        if isinstance(value, dict):
            yield from _pairs(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


class Catalog:
    """Text in both languages, read from files. A later file overrides an earlier one."""

    def __init__(self, *paths: Path) -> None:
        self._texts = {language: DiscordText(language, {}) for language in LANGUAGES}
        for path in paths:
            for key, pair in _pairs(tomllib.loads(path.read_text(encoding="utf-8"))):
                for language, template in zip(LANGUAGES, pair, strict=True):
                    self._texts[language].templates[key] = template

    def __getitem__(self, language: Language) -> Text:
        return self._texts[language]

    def plain(self, language: Language) -> Text:
        return Text(language, self._texts[language].templates)


_SHARED_FILES = sorted(Path(__file__).parent.glob("*.toml"))
SHARED = Catalog(*_SHARED_FILES)


@cache
def catalog_beside(module_file: str) -> Catalog:
    """The shared text, plus every TOML file in a module's folder."""
    return Catalog(*_SHARED_FILES, *sorted(Path(module_file).parent.glob("*.toml")))
