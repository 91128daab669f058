"""Screens as Discord's JSON.

discord.py's views keep state and time out. These payloads keep none, so every control outlives
a restart. Text is clipped to Discord's limits here as a last resort.
"""

from typing import Any

from bot.ui.markup import clip
from bot.ui.screen import Button, Card, Form, Menu, Option, Row, Screen, Select, TextBox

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


def picture_name(card_index: int) -> str:
    return f"picture{card_index}.png"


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
    return {
        "content": clip(screen.content, 2000),
        "embeds": [_embed(card, index) for index, card in enumerate(screen.cards)],
        "components": [_row(row) for row in screen.rows if row],
        "allowed_mentions": {"parse": []} | _present(users=[str(user) for user in screen.pings]),
    }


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
    return {"custom_id": form.id, "title": clip(form.title, 45), "components": labels}


def submitted_values(components: list[Json]) -> dict[str, tuple[str, ...]]:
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
