"""What a person reads off an English screen."""

import re
from typing import NamedTuple

_TANEN_CARD = re.compile(r"［\*\*(.)\*\*］")
_KANA = re.compile("[ぁ-ゖー]")
_PRIMARY = 1


class Control(NamedTuple):
    id: str
    table: str
    prompt: int
    verb: str
    argument: str
    options: tuple[str, ...] | None
    """None for a button."""
    least: int
    chosen: tuple[str, ...]


def controls_in(rows, kinds="gt"):
    """The enabled controls of a game ("g") or of any table ("t"), by their verbs."""
    found = {}
    for row in rows:
        for control in row["components"]:
            kind, *parts = control.get("custom_id", "-").split(":", 4)
            if len(parts) == 4 and kind in kinds and not control.get("disabled"):
                table, prompt, verb, argument = parts
                options = control.get("options")
                lit = (argument,) if control.get("style") == _PRIMARY else ()
                found.setdefault(verb, []).append(
                    Control(
                        *(control["custom_id"], table, int(prompt), verb, argument),
                        options and tuple(option["value"] for option in options),
                        control.get("min_values", 1),
                        tuple(option["value"] for option in options or () if option.get("default"))
                        or lit,
                    )
                )
    return found


def table_of(message):
    """The id of the table that a message's controls belong to, or ""."""
    for row in message.components:
        for control in row["components"]:
            if control.get("custom_id", "").startswith(("g:", "t:")):
                return control["custom_id"].split(":")[1]
    return ""


def viewer_of(message):
    """The only person who can see a message, or None if it is public."""
    return message.only_for or message.channel.recipient


def _majoris_hand(message):
    """A button for each kind of tile, with its count in brackets if there are several."""
    tiles = ""
    for button in message.buttons:
        if "emoji" in button and (
            tile := re.search(":(?:pick|cancel):([A-Z])$", button["custom_id"])
        ):
            copies = re.search(r"\((\d)\)", button["label"])
            tiles += tile[1] * (int(copies[1]) if copies else 1)
    return "".join(sorted(tiles))


def hand_in(message):
    """The pieces that a message shows as "your hand", sorted. None if it shows no hand."""
    for picture in message.attachments:
        if line := re.match(r"Your hand \(.*", picture.description):
            return "".join(sorted(_KANA.findall(line[0])))
    for embed in message.embeds:
        for field in embed.get("fields", ()):
            if field["name"].startswith("Your hand"):
                return "".join(sorted(_TANEN_CARD.findall(field["value"])))
    if tiles := _majoris_hand(message):
        return tiles
    is_mahjong = len(message.embeds) > 1 and "in the wall" in message.embeds[0].get(
        "description", ""
    )
    # While a discard is being claimed, the picture has that tile too.
    if is_mahjong and "Back out" not in str(message.components) and message.attachments:
        # Open words and missing tiles are in brackets.
        held = re.sub(r"〈.*?〉|\(.\)|（.）", "", message.attachments[-1].description)
        return "".join(sorted(_KANA.findall(held)))
    return None
