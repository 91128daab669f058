"""Discord's limits on what a bot sends. Breaking one is error 50035."""

import re
import unicodedata
from collections.abc import Sequence, Sized

from bot.playground.errors import Code, refusal
from bot.playground.model import SELECTS, Attachment, Json, Kind, embed_texts, modal_inputs

FILE_BYTES = 10 * 2**20
REQUEST_BYTES = 25 * 2**20
_COMPONENTS_V2 = 1 << 15
_LINK_STYLE = 5
_MENU_CHANNEL_TYPES = {*range(6), *range(10, 16)}
_OPTION_COUNTS = {
    Kind.STRING_SELECT: (1, 25),
    Kind.RADIO_GROUP: (2, 10),
    Kind.CHECKBOX_GROUP: (1, 10),
}


def require(holds: object, problem: str) -> None:
    if not holds:
        raise refusal(Code.INVALID_FORM_BODY, problem)


def check_length(what: str, value: Sized | None, least: int, most: int) -> None:
    length = len(value or ())
    require(least <= length <= most, f"{what} must be {least} to {most} in length, not {length}")


def _check_unique(what: str, values: Sequence[object]) -> None:
    require(len(set(values)) == len(values), f"{what} cannot be duplicated: {values}")


def check_message(body: Json) -> None:
    require(not (body.get("flags") or 0) & _COMPONENTS_V2, "the stand-in has no Components V2")
    check_length("content", body.get("content"), 0, 2000)
    check_length("nonce", str(body.get("nonce", "")), 0, 25)
    _check_embeds(body.get("embeds") or [])
    _check_rows(body.get("components") or [])
    mentions = body.get("allowed_mentions") or {}
    for group in ("users", "roles"):
        check_length(f"allowed_mentions.{group}", mentions.get(group), 0, 100)
        both = mentions.get(group) and group in mentions.get("parse", ())
        require(not both, f"allowed_mentions cannot both parse and list {group}")


def check_files(files: Sequence[Attachment]) -> None:
    check_length("attachments", files, 0, 10)
    for file in files:
        check_length("attachment description", file.description, 0, 1024)
        if file.size > FILE_BYTES:
            raise refusal(Code.REQUEST_TOO_LARGE)


def _check_embeds(embeds: list[Json]) -> None:
    check_length("embeds", embeds, 0, 10)
    total = 0
    for embed in embeds:
        check_length("embed title", embed.get("title"), 0, 256)
        check_length("embed description", embed.get("description"), 0, 4096)
        check_length("embed footer", embed.get("footer", {}).get("text"), 0, 2048)
        check_length("embed author", embed.get("author", {}).get("name"), 0, 256)
        check_length("embed fields", embed.get("fields"), 0, 25)
        for entry in embed.get("fields", ()):
            check_length("field name", entry["name"], 1, 256)
            check_length("field value", entry["value"], 1, 1024)
        size = sum(map(len, embed_texts(embed)))
        require(size or "image" in embed or "thumbnail" in embed, "an embed cannot be empty")
        total += size
    require(total <= 6000, f"embeds hold {total} characters, over 6000")


def _check_rows(rows: list[Json]) -> None:
    check_length("components", rows, 0, 5)
    for row in rows:
        require(row["type"] == Kind.ROW, "a message holds only action rows")
        check_length("an action row", row["components"], 1, 5)
        for control in row["components"]:
            if control["type"] == Kind.BUTTON:
                _check_button(control)
            else:
                require(control["type"] in SELECTS, "an action row holds buttons or a select")
                require(len(row["components"]) == 1, "a select needs a row to itself")
                _check_input(control)
    ids = [item["custom_id"] for row in rows for item in row["components"] if "custom_id" in item]
    _check_unique("custom_id", ids)


def _check_button(button: Json) -> None:
    check_length("button label", button.get("label"), 0 if button.get("emoji") else 1, 80)
    _check_emoji(button.get("emoji"))
    if button["style"] == _LINK_STYLE:
        require(button.get("url") and "custom_id" not in button, "a link button takes only a url")
    else:
        check_length("custom_id", button.get("custom_id"), 1, 100)


def _check_emoji(emoji: Json | None) -> None:
    """A rough test: it catches letters and kana, but not every symbol that is no emoji."""
    if emoji and not emoji.get("id"):
        name = emoji["name"]
        pictorial = name[-1:] in ("\ufe0f", "\u20e3") or (
            name and unicodedata.category(name[0]) in ("So", "Cn")
        )
        require(pictorial, f"invalid emoji {name!r}")


def _check_input(control: Json) -> None:
    kind = control["type"]
    check_length("custom_id", control.get("custom_id"), 1, 100)
    check_length("placeholder", control.get("placeholder"), 0, 150 if kind in SELECTS else 100)
    if kind == Kind.TEXT_INPUT:
        longest = control.get("max_length") or 4000
        require((control.get("min_length") or 0) <= longest <= 4000, "max_length is out of range")
        check_length("text input value", control.get("value"), 0, longest)
    unknown = set(control.get("channel_types") or ()) - _MENU_CHANNEL_TYPES
    require(not unknown, f"a channel menu cannot offer the types {unknown}")
    most = 10 if kind == Kind.FILE_UPLOAD else 25
    if kind in _OPTION_COUNTS:
        options = control.get("options", [])
        check_length("options", options, *_OPTION_COUNTS[kind])
        _check_unique("option value", [option["value"] for option in options])
        for option in options:
            check_length("option label", option["label"], 1, 100)
            check_length("option value", option["value"], 1, 100)
            check_length("option description", option.get("description"), 0, 100)
            _check_emoji(option.get("emoji"))
        most = len(options)
        defaults = [option for option in options if option.get("default")]
        check_length("default options", defaults, 0, pick_range(control)[1])
    least, picks = pick_range(control)
    require(0 <= least <= picks <= most, f"min_values and max_values must lie in 0 to {most}")


def pick_range(control: Json) -> tuple[int, int]:
    """The fewest and most values that a select, group or upload takes."""
    usual = len(control["options"]) if control["type"] == Kind.CHECKBOX_GROUP else 1
    least = control.get("min_values")
    return 1 if least is None else least, control.get("max_values") or usual


def check_modal(modal: Json) -> None:
    check_length("modal title", modal.get("title"), 1, 45)
    check_length("custom_id", modal.get("custom_id"), 1, 100)
    check_length("modal components", modal.get("components"), 1, 5)
    for part in modal["components"]:
        if part["type"] == Kind.TEXT_DISPLAY:
            check_length("text display", part.get("content"), 1, 4000)
        elif part["type"] == Kind.ROW:
            kinds = [control["type"] for control in part["components"]]
            require(kinds == [Kind.TEXT_INPUT], "a modal's action row holds one text input")
        else:
            require(part["type"] == Kind.LABEL, "a modal's input needs a label around it")
            require(not part["component"].get("label"), "a labelled input has no label of its own")
            check_length("label description", part.get("description"), 0, 100)
    for label, control in modal_inputs(modal):
        check_length("label", label, 1, 45)
        require(not control.get("disabled"), "a modal cannot hold a disabled component")
        optional = control.get("min_values") != 0 or not control.get("required", True)
        require(optional, "min_values cannot be 0 on a required component")
        _check_input(control)
    _check_unique("custom_id", [control["custom_id"] for _, control in modal_inputs(modal)])


def _translations(entry: Json, key: str) -> list[str]:
    return [entry[key], *(entry.get(f"{key}_localizations") or {}).values()]


def _command_size(entry: Json) -> int:
    """The longest translation of each name and description counts."""
    own = (max(map(len, _translations(entry, k))) for k in ("name", "description") if k in entry)
    parts = (*entry.get("options", ()), *entry.get("choices", ()))
    return sum(own) + len(str(entry.get("value", ""))) + sum(map(_command_size, parts))


def check_thread(body: Json) -> None:
    check_length("thread name", body.get("name"), 1, 100)
    minutes = body.get("auto_archive_duration", 60)
    require(minutes in (60, 1440, 4320, 10080), f"a thread cannot stay open for {minutes} minutes")


def check_commands(entries: list[Json], most: int = 100) -> None:
    """Commands, or the options of one: both are named and described alike."""
    check_length("commands or options", entries, 0, most)
    _check_unique("name", [entry["name"] for entry in entries])
    _check_unique("Japanese name", [_translations(entry, "name")[-1] for entry in entries])
    required = [bool(entry.get("required")) for entry in entries]
    require(required == sorted(required, reverse=True), "required options must come first")
    for entry in entries:
        require(_command_size(entry) <= 8000, f"{entry['name']} holds over 8000 characters")
        for name in _translations(entry, "name"):
            require(re.fullmatch(r"[-\w']{1,32}", name) and name == name.lower(), f"name {name!r}")
        for description in _translations(entry, "description"):
            check_length(f"description of {entry['name']}", description, 1, 100)
        check_length("choices", entry.get("choices"), 0, 25)
        for choice in entry.get("choices", ()):
            for name in _translations(choice, "name"):
                check_length("choice name", name, 1, 100)
        check_commands(entry.get("options", []), most=25)
