"""Released code that the bot no longer uses. `bot/_old_names.py` leads here."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, cast

import discord
from msgspec.structs import replace

from bot.live.message import LiveMessage, Write
from bot.live.news import TableNews
from bot.live.panel import Panel
from bot.live.panels import DmPanel
from bot.live.registry import LiveTables
from bot.store.database import Database
from bot.tables import lobby
from bot.tables.match import Change, Match
from bot.tables.panel_state import PanelState
from bot.tables.presenter import Show
from bot.terminal import say
from bot.ui.markup import clip
from bot.ui.screen import Button, Card, Form, Menu, Option, Row, Screen, Select, TextBox
from bot.ui.text import Language
from bot.wire.api import Answer, Api, EditToken
from bot.wire.parts import to_edit
from bot.wire.views import picture_name
from engine.options import Preset

log = logging.getLogger("bot.wire.easel")

TOKEN_STEPS = say("discord.token_steps")

# Panels

typed_at = 0.0


class Focus(PanelState):
    def __init__(
        self,
        at: float = 0.0,
        typed_at: float = 0.0,
        language: Language | None = None,
        prompt_id: int = 0,
        shown: Show | None = None,
        refusal: str = "",
        in_dm: EditToken | None = None,
        in_channel: EditToken | None = None,
    ) -> None:
        super().__init__(at, language, prompt_id, shown or Show(), refusal, in_dm, in_channel)
        self.typed_at = typed_at


class Focused(TableNews, frozen=True):
    user_id: int
    focus: PanelState
    seq: int
    is_drawn: bool


class Notices:
    def __init__(self, panel: DmPanel) -> None:
        self._panel = panel

    async def tell_of_closed_dms(self) -> None:
        await self._panel.notify()

    async def remind(self) -> None:
        await self._panel.notify()


def drawn_elsewhere(self: LiveMessage, screen: Screen | None, since: float) -> None:
    is_last = self.written_at < since
    with self.writing() as write:
        write.screen = screen if is_last else None


@contextmanager
def waiting(self: LiveMessage) -> Iterator[None]:
    with self.writing():
        self.mark_stale()
        yield


def _is_current(self: Panel) -> bool:
    return self.shows(self.render()[1])


is_current = property(_is_current)


@contextmanager
def answering(self: LiveTables, surface: LiveMessage | None) -> Iterator[Write]:
    if surface is None:
        yield Write()
        return
    with surface.writing() as write:
        surface.mark_stale()
        yield write


async def share_focus(
    self: LiveTables, match: Match, user_id: int, *, is_drawn: bool = False
) -> None:
    state = self._services.panel_states.get(match.table.id, user_id)
    repost = bool(vars(state).pop("typed_at", 0))
    await self.update_panels(match, user_id, is_drawn=is_drawn, repost=repost)


async def save_preferences(database: Database, user_id: int, flags: Iterable[str]) -> None:
    await database.execute(
        """INSERT INTO people (user_id, preferences) VALUES ($1, $2)
        ON CONFLICT (user_id) DO UPDATE SET preferences = $2""",
        user_id,
        " ".join(flags),
    )


# Tables


def restart_clocks(match: Match) -> Change | None:
    table = match.table
    stopped = tuple(timer for timer in table.timers if timer.left is not None)
    return Change(replace(table, timers=stopped)) if table.is_open else None


def set_preset(match: Match, user_id: int, preset: Preset) -> Change:
    return lobby.set_options(match, user_id, lambda options: replace(options, preset=preset))


# Requests


def skip_unread_events(client: discord.Client) -> None:
    """Does nothing: it only saved time, and hid events from cogs."""


async def edit_original(self: Api, token: str, screen: Screen) -> int:
    original = cast(int, "@original")
    parts = await to_edit(screen, self.pictures)
    return (await self._webhook(token).edit_message(original, **parts)).id


def answer_kind(kind: int, arguments: dict[str, Any]) -> Answer:
    return Answer(kind)


def answer_data(data: dict[str, Any], arguments: dict[str, Any]) -> Screen | Form:
    """A form or a message, from what `form_payload` or `message_payload` made of it."""
    source: Screen | Form = getattr(data, "source", Screen(content=data.get("content", "")))
    return source


class _Payload(dict[str, Any]):
    def __init__(self, source: Screen | Form, fields: dict[str, Any]) -> None:
        super().__init__(fields)
        self.source = source


Json = dict[str, Any]

_STYLES = {"primary": 1, "secondary": 2, "success": 3, "danger": 4}
_SELECTS = {"options": 3, "users": 5, "channels": 8}
_TEXT_CHANNELS = [0, 5]


def _present(**fields: object) -> Json:
    return {name: value for name, value in fields.items() if value}


def _button(button: Button) -> Json:
    return {"type": 2, "style": _STYLES[button.style], "custom_id": button.id} | _present(
        label=clip(button.label, 80),
        emoji=button.emoji and {"name": button.emoji},
        disabled=button.disabled,
    )


def _option(option: Option) -> Json:
    return {"label": clip(option.label, 100), "value": option.value} | _present(
        description=clip(option.description, 100), default=option.chosen
    )


def _select(select: Select) -> Json:
    return {
        "type": _SELECTS[select.of],
        "custom_id": select.id,
        "min_values": select.least,
        "max_values": select.most,
    } | _present(
        placeholder=clip(select.placeholder, 150),
        options=[_option(option) for option in select.options],
        channel_types=select.of == "channels" and _TEXT_CHANNELS,
    )


def _row(row: Row) -> Json:
    controls = [_select(row)] if isinstance(row, Select) else [_button(button) for button in row]
    return {"type": 1, "components": controls}


def _embed(card: Card, index: int) -> Json:
    return _present(
        title=clip(card.title, 256),
        description=clip(card.text, 4096),
        fields=[
            {"name": clip(f.name, 256), "value": clip(f.text, 1024) or "—", "inline": f.inline}
            for f in card.fields
        ],
        image=card.picture and {"url": f"attachment://{picture_name(index)}"},
        footer=card.footer and {"text": clip(card.footer, 2048)},
        color=card.colour,
    )


def message_payload(screen: Screen) -> Json:
    """Every part is stated, so that an edit clears whatever the screen no longer has."""
    fields = {
        "content": clip(screen.content, 2000),
        "embeds": [_embed(card, index) for index, card in enumerate(screen.cards)],
        "components": [_row(row) for row in screen.rows if row],
        "allowed_mentions": {"parse": []} | _present(users=[str(user) for user in screen.pings]),
    }
    return _Payload(screen, fields)


def _input(item: TextBox | Menu) -> Json:
    if isinstance(item, Menu):
        select = Select(item.name, "", item.options, item.least, item.most)
        return _select(select) | {"required": item.least > 0}
    return {
        "type": 4,
        "custom_id": item.name,
        "style": 2 if item.multiline else 1,
        "required": item.required,
        "max_length": item.max_length,
    } | _present(value=clip(item.value, item.max_length), placeholder=clip(item.placeholder, 100))


def form_payload(form: Form) -> Json:
    labels = [
        {"type": 18, "label": clip(item.label, 45), "component": _input(item)}
        | _present(description=clip(item.description, 100))
        for item in form.inputs
    ]
    return _Payload(
        form, {"custom_id": form.id, "title": clip(form.title, 45), "components": labels}
    )
