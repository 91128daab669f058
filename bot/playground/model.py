"""What the stand-in keeps: users, servers, channels and messages."""

from __future__ import annotations

import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any

from discord import Permissions

Json = dict[str, Any]

EPHEMERAL = 1 << 6
LOADING = 1 << 7
SILENT = 1 << 12
SLASH_COMMAND, ENTRY_POINT = 1, 4
"""Types of command. An application with Activities switched on has an entry point."""

EVERYONE_MAY = Permissions(
    view_channel=True,
    send_messages=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
    create_public_threads=True,
    send_messages_in_threads=True,
    use_application_commands=True,
).value
MANAGERS_MAY = EVERYONE_MAY | Permissions(manage_guild=True, manage_messages=True).value


class Kind(IntEnum):
    """Of a component."""

    ROW = 1
    BUTTON = 2
    STRING_SELECT = 3
    TEXT_INPUT = 4
    USER_SELECT = 5
    CHANNEL_SELECT = 8
    TEXT_DISPLAY = 10
    LABEL = 18
    FILE_UPLOAD = 19
    RADIO_GROUP = 21
    CHECKBOX_GROUP = 22
    CHECKBOX = 23


class ChannelKind(IntEnum):
    TEXT = 0
    DM = 1
    VOICE = 2
    GROUP_DM = 3
    THREAD = 11
    PRIVATE_THREAD = 12
    FORUM = 15


SELECTS = (Kind.STRING_SELECT, Kind.USER_SELECT, Kind.CHANNEL_SELECT)


@dataclass(eq=False)
class User:
    id: int
    name: str
    locale: str = "en-US"
    dms_closed: bool = False
    bot: bool = False
    avatar: str | None = None
    guilds: set[Guild] = field(default_factory=set, repr=False)


@dataclass(eq=False)
class Guild:
    id: int
    name: str
    locale: str
    has_bot: bool = True
    managers: set[User] = field(default_factory=set, repr=False)
    channels: list[Channel] = field(default_factory=list, repr=False)

    @property
    def channel(self) -> Channel:
        """The first one."""
        return self.channels[0]


@dataclass(eq=False)
class Channel:
    """A server's text channel, a thread (it has a parent) or a DM (it has a recipient)."""

    id: int
    name: str
    guild: Guild | None = field(default=None, repr=False)
    parent: Channel | None = field(default=None, repr=False)
    recipient: User | None = field(default=None, repr=False)
    denied: int = 0
    archived: bool = False
    locked: bool = False
    deleted: bool = False
    threads: list[Channel] = field(default_factory=list, repr=False)
    # Both are ordered by last change. They are apart so that replies never push posts out.
    posts: dict[int, Message] = field(default_factory=dict, repr=False)
    ephemerals: dict[int, Message] = field(default_factory=dict, repr=False)
    archive_minutes: int = 1440
    kind: ChannelKind = ChannelKind.TEXT
    members: set[User] = field(default_factory=set, repr=False)
    """Of a group DM or a private thread. The bot is in neither until it is added here."""
    refuses_uploads: bool = False

    @property
    def messages(self) -> list[Message]:
        """What everyone here sees, oldest first."""
        return sorted(self.posts.values(), key=lambda message: message.id)

    @property
    def context(self) -> int:
        """Of an interaction: a server, the bot's DM, or any other DM."""
        return 0 if self.guild else 1 if self.recipient else 2

    @property
    def bot_permissions(self) -> Permissions:
        """As an interaction states them, which does not say that they are void."""
        return Permissions(EVERYONE_MAY & ~(self.parent or self).denied)

    @property
    def is_open_to_bot(self) -> bool:
        if self.guild is None:
            return self.recipient is not None
        is_in = self.kind != ChannelKind.PRIVATE_THREAD or any(user.bot for user in self.members)
        return is_in and self.guild.has_bot and self.bot_permissions.view_channel

    def permissions_of(self, user: User) -> int:
        return MANAGERS_MAY if self.guild and user in self.guild.managers else EVERYONE_MAY

    def is_open_to(self, user: User) -> bool:
        is_in = self.recipient is user or user in self.members or self.guild in user.guilds
        return is_in and not self.deleted

    def shelf_for(self, message: Message) -> dict[int, Message]:
        return self.ephemerals if message.only_for else self.posts


@dataclass(eq=False)
class Attachment:
    id: int
    filename: str
    size: int
    data: bytes = field(repr=False)
    description: str | None = None
    checksum: int = 0


@dataclass(eq=False, slots=True, repr=False)
class Message:
    id: int
    channel: Channel
    author: User
    content: str = ""
    embeds: list[Json] = field(default_factory=list)
    components: list[Json] = field(default_factory=list)
    attachments: list[Attachment] = field(default_factory=list)
    flags: int = 0
    only_for: User | None = None
    """Who sees it, if it is ephemeral."""
    pinged: frozenset[str] = frozenset()
    """Who was notified when it was sent: user ids, `&` and a role id, `everyone` or `here`."""
    nonce: str | None = None
    invoked: tuple[User, str] | None = None
    """Who ran which slash command, if this answers one."""
    reply_to: Message | None = None
    """A follow-up is shown as a reply to its token's first message."""
    created: float = field(default_factory=time.time)
    edited: float | None = None
    deleted: bool = False
    picked: dict[tuple[User, str], list[object]] = field(default_factory=dict)
    """What each person's client holds as their last choice in a menu, by its custom id."""

    def __repr__(self) -> str:
        labels = [control.get("label") or control.get("custom_id") for control in self.controls]
        return f"<Message in {self.channel.name}: {self.text!r} {labels}>"

    @property
    def ephemeral(self) -> bool:
        return self.only_for is not None

    @property
    def is_silent(self) -> bool:
        return bool(self.flags & SILENT)

    @property
    def controls(self) -> list[Json]:
        return [control for row in self.components for control in row["components"]]

    @property
    def buttons(self) -> list[Json]:
        return [control for control in self.controls if control["type"] == Kind.BUTTON]

    @property
    def selects(self) -> list[Json]:
        return [control for control in self.controls if control["type"] in SELECTS]

    @property
    def text(self) -> str:
        """The content and all text in embeds."""
        parts = [self.content, *(text for embed in self.embeds for text in embed_texts(embed))]
        return "\n".join(filter(None, parts))

    def is_visible_to(self, user: User) -> bool:
        return self.only_for in (None, user) and self.channel.is_open_to(user)

    def pings(self, user: User) -> bool:
        return not self.pinged.isdisjoint((str(user.id), "everyone", "here"))


def embed_texts(embed: Json) -> Iterator[str]:
    yield embed.get("author", {}).get("name", "")
    yield embed.get("title", "")
    yield embed.get("description", "")
    for entry in embed.get("fields", ()):
        yield entry["name"]
        yield entry["value"]
    yield embed.get("footer", {}).get("text", "")


def modal_inputs(modal: Json) -> Iterator[tuple[str, Json]]:
    """Each input of a modal, with its label."""
    for part in modal["components"]:
        if part["type"] == Kind.LABEL:
            yield part["label"], part["component"]
        elif part["type"] == Kind.ROW:
            yield part["components"][0].get("label", ""), part["components"][0]
