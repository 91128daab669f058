"""Everything that exists on the stand-in, and the events that tell of changes to it."""

import asyncio
import contextlib
import itertools
import time
from collections.abc import Callable
from typing import Literal, NamedTuple, TypeVar
from weakref import WeakValueDictionary
from zlib import crc32

from discord import Permissions
from discord.utils import DISCORD_EPOCH

from bot.playground import payloads
from bot.playground.faults import Faults, Traffic
from bot.playground.gateway import Gateway
from bot.playground.model import (
    ENTRY_POINT,
    Attachment,
    Channel,
    ChannelKind,
    Guild,
    Json,
    Message,
    User,
)

T = TypeVar("T")
ChangeKind = Literal["create", "edit", "delete", "channels", "bot"]

# Every small shard count divides this, so the nth server lies on shard n % count.
_FIRST_GUILD = 720_720 * 300_000
_WITHOUT_CONTENT: Json = {"content": "", "embeds": [], "attachments": [], "components": []}


class Change(NamedTuple):
    """A message was created, edited or deleted; or the channels or the bot's state changed."""

    kind: ChangeKind
    message: Message | None = None


class World:
    def __init__(self, faults: Faults | None, history: int, keep_files: bool) -> None:
        self.token = "stand-in-token"
        self.url = ""
        self.faults = faults or Faults()
        self.traffic = Traffic()
        self.recommended_shards = 1
        self.allows_message_content = True
        self.allows_user_install = True
        """As for a new application. It decides where commands that declare nothing work."""
        self.owner: User | None = None
        """Of the application. By default it is nobody who can get a DM."""
        self.application: Json = {}
        """Fields that replace the application's own, as set in the developer portal."""
        self.bot = User(payloads.BOT_ID, "Chabudai", bot=True)
        self.commands: dict[str, Json] = {}
        self.users: dict[int, User] = {}
        self.guilds: dict[int, Guild] = {}
        self.channels: dict[int, Channel] = {}
        self.dms: dict[User, Channel] = {}
        self.files: WeakValueDictionary[int, Attachment] = WeakValueDictionary()
        self.gateway = Gateway(self)
        self.keep_files = keep_files
        self._dms_by_bot: dict[User, dict[User, Channel]] = {}
        self._history = history
        self._last_id = 0
        self._fixed_ids = itertools.count(payloads.OWNER_ID + 1)
        self._subscribers: list[Callable[[Change], None]] = []

    @property
    def api_url(self) -> str:
        return f"{self.url}/api/v10"

    @property
    def gateway_url(self) -> str:
        return f"ws{self.url.removeprefix('http')}/gateway"

    def new_id(self) -> int:
        """A snowflake that tells the time, as discord.py expects of messages and interactions."""
        self._last_id = max(self._last_id + 1, int(time.time() * 1000 - DISCORD_EPOCH) << 22)
        return self._last_id

    def new_file(self, filename: str, data: bytes, *, keep: bool = True) -> Attachment:
        file = Attachment(
            self.new_id(), filename, len(data), data if keep else b"", checksum=crc32(data)
        )
        self.files[file.id] = file
        return file

    def switch_on_activities(self) -> None:
        ids = {"id": str(self.new_id()), "application_id": str(self.bot.id)}
        named = {"name": "launch", "name_localizations": {"ja": "起動"}, "description": ""}
        self.commands["launch"] = ids | named | {"type": ENTRY_POINT, "handler": 2, "version": "1"}

    def switch_application(self, bot: User, token: str) -> None:
        """From now on this bot logs in. It has DMs of its own, and may edit no other's messages."""
        self._dms_by_bot[self.bot] = self.dms
        self.bot, self.token, self.commands = bot, token, {}
        self.dms = self._dms_by_bot.get(bot, {})
        for user in [user for user in self.users.values() if user not in self.dms]:
            self._add_user(user)

    # Watching

    def subscribe(self, callback: Callable[[Change], None]) -> Callable[[], None]:
        """Call back at once on every change. Returns the function that stops it."""
        self._subscribers.append(callback)
        return lambda: self._subscribers.remove(callback)

    def announce(self, kind: ChangeKind, message: Message | None = None) -> None:
        for callback in tuple(self._subscribers):
            callback(Change(kind, message))

    async def until(self, condition: Callable[[], T | None], timeout: float = 10) -> T:
        """Wait until `condition` returns something true, and return that."""
        changed = asyncio.Event()
        unsubscribe = self.subscribe(lambda _: changed.set())
        try:
            async with asyncio.timeout(timeout):
                while not (result := condition()):
                    changed.clear()
                    # The condition may also depend on things outside the stand-in.
                    with contextlib.suppress(TimeoutError):
                        async with asyncio.timeout(0.05):
                            await changed.wait()
                return result
        finally:
            unsubscribe()

    # Servers and channels

    def add_guild(self, name: str = "server", locale: str = "en-US") -> Guild:
        """A server that has the bot and one channel."""
        guild = Guild((_FIRST_GUILD + len(self.guilds)) << 22, name, locale, has_bot=False)
        self.guilds[guild.id] = guild
        self.add_channel(guild, "general")
        self.invite_bot(guild)
        return guild

    def invite_bot(self, guild: Guild) -> None:
        guild.has_bot = True
        self.gateway.dispatch(guild, "GUILD_CREATE", payloads.guild(guild, self.bot))

    def remove_bot(self, guild: Guild) -> None:
        self.gateway.dispatch(guild, "GUILD_DELETE", {"id": str(guild.id)})
        guild.has_bot = False

    def set_locale(self, guild: Guild, locale: str) -> None:
        guild.locale = locale
        self.gateway.dispatch(guild, "GUILD_UPDATE", payloads.guild(guild, self.bot))

    def add_channel(self, guild: Guild, name: str, kind: ChannelKind = ChannelKind.TEXT) -> Channel:
        channel = Channel(next(self._fixed_ids), name, guild, kind=kind)
        guild.channels.append(channel)
        self.channels[channel.id] = channel
        self._tell_of_channel(channel, "CREATE")
        return channel

    def add_group_dm(self, *members: User) -> Channel:
        group = Channel(next(self._fixed_ids), "group", kind=ChannelKind.GROUP_DM)
        group.members.update(members)
        self.channels[group.id] = group
        return group

    def add_thread(
        self, parent: Channel, name: str, starter: Message | None = None, *, private: bool = False
    ) -> Channel:
        thread = Channel(starter.id if starter else self.new_id(), name, parent.guild, parent)
        thread.kind = ChannelKind.PRIVATE_THREAD if private else ChannelKind.THREAD
        parent.threads.append(thread)
        self.channels[thread.id] = thread
        self._tell_of_channel(thread, "CREATE")
        return thread

    def deny(self, channel: Channel, *permissions: str) -> None:
        """Deny the bot exactly these here, by discord.py's names: `deny(c, "attach_files")`."""
        channel.denied = Permissions(**dict.fromkeys(permissions, True)).value
        self._tell_of_channel(channel, "UPDATE")

    def set_thread(self, thread: Channel, *, archived: bool, locked: bool = False) -> None:
        thread.archived, thread.locked = archived, locked
        self._tell_of_channel(thread, "UPDATE")

    def delete_channel(self, channel: Channel) -> None:
        """Its threads go with it, and get no events of their own."""
        assert channel.guild
        (channel.parent.threads if channel.parent else channel.guild.channels).remove(channel)
        for gone in (channel, *channel.threads):
            gone.deleted = True
            del self.channels[gone.id]
        self._tell_of_channel(channel, "DELETE")

    def _tell_of_channel(self, channel: Channel, verb: str) -> None:
        event = f"THREAD_{verb}" if channel.parent else f"CHANNEL_{verb}"
        data = payloads.channel_on_gateway(channel) | {"newly_created": verb == "CREATE"}
        self.gateway.dispatch(channel.guild, event, data)
        self.announce("channels")

    def _add_user(self, user: User) -> None:
        self.users[user.id] = user
        dm = Channel(next(self._fixed_ids), f"DM of {user.name}", recipient=user)
        self.dms[user] = self.channels[dm.id] = dm

    # Messages

    def publish(self, message: Message) -> None:
        """Show a new message, or the new state of an edited one."""
        channel = message.channel
        if channel.archived:
            self.set_thread(channel, archived=False, locked=channel.locked)
        shelf = channel.shelf_for(message)
        shelf.pop(message.id, None)
        shelf[message.id] = message
        if len(shelf) > self._history:
            forgotten = shelf.pop(next(iter(shelf)))
            forgotten.deleted = True
            forgotten.attachments = []
        self._tell_of_message(message, "UPDATE" if message.edited else "CREATE")
        self.announce("edit" if message.edited else "create", message)

    def age_messages(self, seconds: float) -> None:
        """Make every message so far that much older."""
        for channel in self.channels.values():
            for message in channel.posts.values():
                message.created -= seconds

    def delete_message(self, message: Message) -> None:
        message.channel.shelf_for(message).pop(message.id, None)
        message.deleted = True
        self._tell_of_message(message, "DELETE")
        self.announce("delete", message)

    def _tell_of_message(self, message: Message, verb: str) -> None:
        if message.ephemeral or not message.channel.is_open_to_bot:
            return
        guild = message.channel.guild
        for session in self.gateway.sessions_for(guild):
            intents = session.intents
            if not (intents.guild_messages if guild else intents.dm_messages):
                continue
            data = payloads.new_message(message, self.url)
            if guild:
                data["member"] = payloads.member(message.author, guild)
            if verb == "DELETE":
                data = {key: data[key] for key in ("id", "channel_id", "guild_id") if key in data}
            elif guild and not (
                intents.message_content or message.author.bot or message.pings(self.bot)
            ):
                data |= _WITHOUT_CONTENT
            self.gateway.send(session, f"MESSAGE_{verb}", data)
