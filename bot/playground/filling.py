"""Finding a control, and filling it in as a person's app would allow."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.playground import limits, payloads
from bot.playground.model import Attachment, Channel, Guild, Kind, Message, User
from bot.playground.world import World
from bot.store.rewrites import Json
from bot.wire.views import unmarked


class Upload(NamedTuple):
    filename: str
    data: bytes


class NotPossibleError(Exception):
    """Discord's client would not let a person do this."""


def insist(holds: object, problem: str) -> None:
    if not holds:
        raise NotPossibleError(problem)


class Resolver:
    """Sends users, channels and files as ids, and collects their details as Discord does."""

    def __init__(self, world: World, guild: Guild | None) -> None:
        self._world = world
        self._guild = guild
        self.resolved: dict[str, Json] = {}
        self.uploads: list[Attachment] = []

    def __call__(self, value: object) -> object:
        if isinstance(value, User):
            if self._guild and self._guild in value.guilds:
                self._add("members", payloads.member(value, self._guild), value.id)
            return self._add("users", payloads.user(value), value.id)
        if isinstance(value, Channel):
            permissions = {"permissions": str(value.bot_permissions.value)}
            return self._add("channels", payloads.channel(value) | permissions, value.id)
        if isinstance(value, Upload):
            insist(len(value.data) <= limits.FILE_BYTES, "the file is too large")
            file = self._world.new_file(*value)
            self.uploads.append(file)
            return self._add("attachments", payloads.attachment(file, self._world.url), file.id)
        return value

    def _add(self, group: str, details: Json, snowflake: int) -> str:
        self.resolved.setdefault(group, {})[str(snowflake)] = details
        return str(snowflake)


def control_named(controls: list[Json], name: str) -> Json | None:
    def names(control: Json) -> list[str]:
        emoji = (control.get("emoji") or {}).get("name", "")
        return [control.get("label") or "", control.get("placeholder") or "", emoji]

    enabled = [c for c in controls if "custom_id" in c and not c.get("disabled")]
    exact = (c for c in enabled if unmarked(name) == unmarked(c["custom_id"]) or name in names(c))
    partial = (c for c in enabled if any(name in text for text in names(c)))
    return next(exact, None) or next(partial, None)


def pick_control(message: Message, controls: list[Json], wanted: str | Json) -> Json:
    control = control_named(controls, wanted) if isinstance(wanted, str) else wanted
    if control is None or control.get("disabled"):
        raise NotPossibleError(f"no enabled control {wanted!r} on {message}")
    return control


def _option_value(control: Json, wanted: object) -> object:
    for key in ("value", "label"):
        for option in control["options"]:
            if option[key] == wanted:
                return option["value"]
    return None


def offers(control: Json, value: object) -> bool:
    if "options" in control:
        return _option_value(control, value) is not None
    if isinstance(value, Channel) and value.kind not in control.get("channel_types", [value.kind]):
        return False
    kinds = {Kind.USER_SELECT: User, Kind.CHANNEL_SELECT: Channel, Kind.FILE_UPLOAD: Upload}
    return isinstance(value, kinds[control["type"]])


def picks_in(control: Json, values: Sequence[object], *, required: bool) -> list[object]:
    name = control["custom_id"]
    least, most = limits.pick_range(control)
    enough = len(values) >= least or not (values or required)
    insist(enough and len(values) <= most, f"{name} takes {least} to {most} values")
    insist(all(offers(control, value) for value in values), f"{name} does not offer {values}")
    return [_option_value(control, value) if "options" in control else value for value in values]


def fill_in(control: Json, answer: object, resolve: Resolver) -> Json:
    kind, name = control["type"], control["custom_id"]
    entry = {"type": kind, "custom_id": name, "id": control.get("id", 0)}
    required = control.get("required", True)
    if kind == Kind.CHECKBOX:
        return entry | {"value": bool(control.get("default") if answer is None else answer)}
    if kind == Kind.TEXT_INPUT:
        text = str(control.get("value") or "" if answer is None else answer)
        least, most = control.get("min_length") or 1, control.get("max_length") or 4000
        fits = least <= len(text) <= most or not (text or required)
        insist(fits, f"{name} takes {least} to {most} characters")
        return entry | {"value": text}
    if answer is None:
        answer = [option["value"] for option in control.get("options", ()) if option.get("default")]
    picks = picks_in(control, answer if isinstance(answer, list) else [answer], required=required)
    if kind == Kind.RADIO_GROUP:
        return entry | {"value": picks[0] if picks else None}
    return entry | {"values": [resolve(pick) for pick in picks]}
