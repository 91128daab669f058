"""Turns the body of a bot's request into a message, or into an edit of one."""

import re
import time
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from bot.playground import limits
from bot.playground.errors import Code, refusal
from bot.playground.model import LOADING, Attachment, Channel, Json, Message
from bot.playground.world import World

_MENTION = re.compile(r"<@!?(?P<users>\d+)>|<@(?P<roles>&\d+)>|@(?P<everyone>everyone|here)")
PING_ALL: Json = {"parse": ["users", "roles", "everyone"]}
PING_USERS: Json = {"parse": ["users"]}


class Draft(NamedTuple):
    """A request's JSON, and its uploads by their index."""

    body: Json
    uploads: dict[str, Attachment]


def pinged_by(content: str, allowed: Json) -> frozenset[str]:
    listed = {*map(str, allowed.get("users", ())), *(f"&{r}" for r in allowed.get("roles", ()))}
    return frozenset(
        name
        for mention in _MENTION.finditer(content)
        for group, name in mention.groupdict().items()
        if name and (group in allowed.get("parse", ()) or name in listed)
    )


def compose(world: World, channel: Channel, draft: Draft, default_pings: Json) -> Message:
    """A checked message that is not yet published."""
    body = draft.body
    message = Message(world.new_id(), channel, world.bot, flags=body.get("flags") or 0)
    _fill(message, draft)
    if not message.is_silent:
        message.pinged = pinged_by(message.content, body.get("allowed_mentions") or default_pings)
    return message


def edit(world: World, message: Message, draft: Draft) -> Message:
    if message.channel.archived:
        raise refusal(Code.THREAD_ARCHIVED)
    had = {(file.checksum, file.description) for file in message.attachments}
    _fill(message, draft)
    uploaded = draft.uploads.values()
    if world.faults.happens(world.faults.picture_lost):
        message.attachments = [file for file in message.attachments if file in uploaded]
    world.traffic.repeated_uploads += sum((f.checksum, f.description) in had for f in uploaded)
    message.flags &= ~LOADING
    message.edited = time.time()
    ids = {control.get("custom_id") for control in message.controls}
    message.picked = {key: picks for key, picks in message.picked.items() if key[1] in ids}
    world.publish(message)
    return message


def _fill(message: Message, draft: Draft) -> None:
    """Change only what the body names, and nothing at all if it is refused."""
    body = draft.body
    limits.check_message(body)
    content = (body.get("content", message.content) or "").strip()
    embeds = body.get("embeds", message.embeds) or []
    components = body.get("components", message.components) or []
    files = _attachments(message, draft)
    limits.check_files(files)
    channel = message.channel
    if draft.uploads and channel.refuses_uploads:
        raise refusal(Code.UPLOADS_LIMITED)
    if draft.uploads and not channel.bot_permissions.attach_files:
        raise refusal(Code.MISSING_PERMISSIONS)
    if not (content or embeds or components or files):
        raise refusal(Code.EMPTY_MESSAGE)
    message.content, message.embeds = content, embeds
    message.components, message.attachments = components, files


def _attachments(message: Message, draft: Draft) -> list[Attachment]:
    if "attachments" not in draft.body:
        return [*message.attachments, *draft.uploads.values()]
    known = {str(file.id): file for file in message.attachments} | draft.uploads
    files = []
    for entry in draft.body["attachments"] or ():
        limits.require(str(entry["id"]) in known, f"no attachment has the id {entry['id']}")
        file = known[str(entry["id"])]
        file.filename = entry.get("filename", file.filename)
        file.description = entry.get("description", file.description)
        files.append(file)
    return files


_NONCE_SECONDS = 180  # "the past few minutes"


class Call(NamedTuple):
    path: Mapping[str, str]
    query: Mapping[str, str]
    body: Any
    uploads: dict[str, Attachment]

    @property
    def draft(self) -> Draft:
        return Draft(self.body, self.uploads)


Handler = Callable[[Call], object]


def check_may_send(channel: Channel) -> None:
    if user := channel.recipient:
        if not any(guild.has_bot for guild in user.guilds):
            raise refusal(Code.NO_MUTUAL_GUILDS)
        if user.dms_closed:
            raise refusal(Code.CANNOT_MESSAGE_USER)
    if channel.locked:
        raise refusal(Code.THREAD_LOCKED)
    may = channel.bot_permissions
    if not (may.send_messages_in_threads if channel.parent else may.send_messages):
        raise refusal(Code.MISSING_PERMISSIONS)


def check_may_include(channel: Channel, call: Call) -> None:
    if call.body.get("embeds") and not channel.bot_permissions.embed_links:
        raise refusal(Code.MISSING_PERMISSIONS)


def sent_before(channel: Channel, nonce: str) -> Message | None:
    recent = time.time() - _NONCE_SECONDS
    return next(
        (m for m in channel.posts.values() if m.nonce == nonce and m.created > recent), None
    )
