"""Spares discord.py the parsing of events, and parts of events, that the bot never reads.

Discord echoes each message that the bot sends or edits, and sends it whole again with each press.
"""

import json
from typing import Any

import discord
import msgspec

_UNREAD_PARTS: dict[str, list[Any]] = {"embeds": [], "components": [], "attachments": []}


def _from_json(text: str) -> Any:
    try:
        return msgspec.json.decode(text)
    except msgspec.DecodeError:
        # Only the slower decoder takes a lone surrogate, which anyone can type.
        return json.loads(text)


def skip_unread_events(client: discord.Client) -> None:
    discord.utils._from_json = _from_json
    parsers = client._connection.parsers
    parse_message, parse_interaction = parsers["MESSAGE_CREATE"], parsers["INTERACTION_CREATE"]

    def message_created(data: Any) -> None:
        if not data["author"].get("bot"):
            parse_message(data)

    def interaction_created(data: Any) -> None:
        if "message" in data:
            data = data | {"message": data["message"] | _UNREAD_PARTS}
        parse_interaction(data)

    parsers["MESSAGE_CREATE"] = message_created
    parsers["MESSAGE_UPDATE"] = lambda data: None
    parsers["INTERACTION_CREATE"] = interaction_created
