"""Screens and forms as discord.py's embeds, views and modals.

Every view is stopped before it is sent, so discord.py keeps nothing of it: presses are routed by
custom id, and outlive a restart. Text is clipped to Discord's limits here as a last resort.
"""

import re
from typing import Any

import discord
from cachetools import LRUCache
from discord import ui
from msgspec.structs import replace

from bot.ui.markup import clip
from bot.ui.screen import Button, Card, Form, Menu, Option, Row, Select, TextBox

_MARK = re.compile(r"~[0-9a-f]{8}$")
_LONGEST_ID = 100
_KEPT_MENUS = 5000


def marked(custom_id: str, interaction_id: int) -> str:
    """A phone shows a form as it first was under an id, and a menu's last pick sends nothing."""
    # The low bits of a snowflake alone often repeat.
    with_mark = f"{custom_id}~{interaction_id % 0xFFFFFFFB:08x}"
    return with_mark if len(with_mark) <= _LONGEST_ID else custom_id


def unmarked(custom_id: str) -> str:
    return _MARK.sub("", custom_id)


class MenuIds:
    def __init__(self) -> None:
        self._ids: LRUCache[tuple[int, str], str] = LRUCache(_KEPT_MENUS)

    def renew(self, message_id: int, custom_id: str, interaction_id: int) -> None:
        """From its next edit on, the message gives this menu a new id."""
        self._ids[message_id, custom_id] = marked(custom_id, interaction_id)

    def current(self, message_id: int, custom_id: str) -> str:
        return self._ids.get((message_id, custom_id), custom_id)

    def applied(self, message_id: int, rows: tuple[Row, ...]) -> tuple[Row, ...]:
        return tuple(
            replace(row, id=self.current(message_id, row.id)) if isinstance(row, Select) else row
            for row in rows
        )


_BUTTON = discord.ComponentType.button.value
_STYLES = {name: style.value for name, style in discord.ButtonStyle.__members__.items()}
_CONTROLS = (ui.Button, ui.Select, ui.UserSelect, ui.ChannelSelect)
# Media channels have chat too, but Discord's API description allows no menu to offer them.
_CHANNELS_WITH_CHAT = [
    discord.ChannelType[name] for name in ("text", "news", "forum", "voice", "stage_voice")
]


def _button(button: Button) -> dict[str, Any]:
    parts = {
        "type": _BUTTON,
        "style": _STYLES[button.style],
        "url" if button.style == "link" else "custom_id": button.id,
        "label": clip(button.label, 80),
        "emoji": button.emoji and {"name": button.emoji},
        "disabled": button.disabled,
    }
    return {name: part for name, part in parts.items() if part}


def _option(option: Option) -> discord.SelectOption:
    return discord.SelectOption(
        label=clip(option.label, 100),
        value=option.value,
        description=clip(option.description, 100) or None,
        default=option.chosen,
    )


def _select(select: Select) -> ui.Item[Any]:
    common: dict[str, Any] = {
        "custom_id": select.id,
        "placeholder": clip(select.placeholder, 150) or None,
        "min_values": select.least,
        "max_values": select.most,
        "required": select.least > 0,
    }
    if select.of == "users":
        return ui.UserSelect(**common)
    if select.of == "channels":
        return ui.ChannelSelect(channel_types=_CHANNELS_WITH_CHAT, **common)
    return ui.Select(options=[_option(option) for option in select.options], **common)


class RowsView(ui.View):
    """An object for each button would be a thirtieth of all the CPU time at busy tables."""

    def __init__(self, rows: tuple[Row, ...]) -> None:
        super().__init__(timeout=None)
        self._rows = rows
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        return [
            {
                "type": discord.ComponentType.action_row.value,
                "components": [_select(row).to_component_dict()]
                if isinstance(row, Select)
                else list(map(_button, row)),
            }
            for row in filter(None, self._rows)
        ]


def view_with_new_id(message: discord.Message, control: str, new_id: str | None) -> ui.View:
    """The controls that a message has now."""
    view = ui.View.from_message(message, timeout=None)
    assert isinstance(view, ui.View)
    for item in view.children:
        if isinstance(item, _CONTROLS) and unmarked(item.custom_id or "") == control:
            if new_id:
                item.custom_id = new_id
            else:
                view.remove_item(item)
    view.stop()
    return view


def picture_name(card_index: int) -> str:
    return f"picture{card_index}.png"


def embed_of(card: Card, index: int) -> discord.Embed:
    embed = discord.Embed(
        title=clip(card.title, 256) or None,
        description=clip(card.text, 4096) or None,
        colour=card.colour or None,
    )
    for field in card.fields:
        text = clip(field.text, 1024) or "—"
        embed.add_field(name=clip(field.name, 256), value=text, inline=field.inline)
    if card.picture:
        embed.set_image(url=f"attachment://{picture_name(index)}")
    if card.footer:
        embed.set_footer(text=clip(card.footer, 2048))
    return embed


def _input(item: TextBox | Menu) -> ui.Item[Any]:
    if isinstance(item, Menu):
        return _select(Select(item.name, "", item.options, item.least, item.most))
    return ui.TextInput(
        custom_id=item.name,
        style=discord.TextStyle.paragraph if item.multiline else discord.TextStyle.short,
        required=item.required,
        max_length=item.max_length,
        default=clip(item.value, item.max_length) or None,
        placeholder=clip(item.placeholder, 100) or None,
    )


def modal_of(form: Form) -> ui.Modal:
    modal = ui.Modal(title=clip(form.title, 45), custom_id=form.id)
    for item in form.inputs:
        help_text = clip(item.description, 100) or None
        modal.add_item(
            ui.Label(text=clip(item.label, 45), description=help_text, component=_input(item))
        )
    modal.stop()
    return modal


def submitted_values(components: list[dict[str, Any]]) -> dict[str, tuple[str, ...]]:
    """What a modal's inputs hold, by name."""
    found: dict[str, tuple[str, ...]] = {}
    for component in components:
        if "component" in component:
            found |= submitted_values([component["component"]])
        elif "components" in component:
            found |= submitted_values(component["components"])
        elif "custom_id" in component:
            values = component.get("values", [component.get("value")])
            found[component["custom_id"]] = tuple(str(v) for v in values or () if v is not None)
    return found
