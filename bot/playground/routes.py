"""What each REST route does. Transport, faults and rate limits are in `rest.py`."""

import time
from collections import defaultdict

from bot.playground import limits, messages, payloads
from bot.playground.application import ApplicationRoutes
from bot.playground.errors import ApiError, Code, RateLimitError, refusal
from bot.playground.faults import Bucket
from bot.playground.interactions import Interactions
from bot.playground.messages import (
    Call,
    Draft,
    Handler,
    check_may_include,
    check_may_send,
    sent_before,
)
from bot.playground.model import (
    EPHEMERAL,
    LOADING,
    Channel,
    ChannelKind,
    Guild,
    Json,
    Message,
    User,
)
from bot.playground.world import World

_OLD_MESSAGE_SECONDS = 3600
_TOO_MANY_OLD_EDITS = 30046


class Routes:
    def __init__(self, world: World, interactions: Interactions) -> None:
        self._world = world
        self._interactions = interactions
        self._old_edits: defaultdict[Channel, Bucket] = defaultdict(lambda: Bucket(3, 6))

    def channel_of_token(self, token: str) -> Channel | None:
        return self._interactions.channel_of(token)

    def table(self) -> dict[str, Handler]:
        world = self._world
        one_message = "/channels/{channel}/messages/{message}"
        by_token = "/webhooks/{application}/{token}/messages/{message}"
        return ApplicationRoutes(world).table() | {
            "GET /users/@me/guilds": self._list_guilds,
            "GET /guilds/{guild}": lambda call: payloads.guild(self._guild(call), world.bot),
            "GET /guilds/{guild}/channels": self._list_channels,
            "GET /users/{user}": lambda call: payloads.user(self._user(call.path["user"])),
            "POST /users/@me/channels": self._open_dm,
            "GET /guilds/{guild}/members/{user}": self._get_member,
            "GET /channels/{channel}": lambda call: payloads.channel(self._channel(call)),
            "PATCH /channels/{channel}": self._edit_thread,
            "DELETE /channels/{channel}": self._needs_managing,
            "POST /channels/{channel}/typing": self._nothing_to_show,
            "POST /channels/{channel}/threads": self._start_thread,
            "PUT /channels/{channel}/thread-members/{user}": self._nothing_to_show,
            "GET /channels/{channel}/messages": self._history,
            "POST /channels/{channel}/messages": self._send,
            f"GET {one_message}": self._get_message,
            f"PATCH {one_message}": self._edit,
            f"DELETE {one_message}": self._delete,
            f"POST {one_message}/threads": self._start_thread,
            "POST /interactions/{interaction}/{token}/callback": self._respond,
            "POST /webhooks/{application}/{token}": self._follow_up,
            f"GET {by_token}": lambda call: self._show(self._token_message(call)),
            f"PATCH {by_token}": self._edit_by_token,
            f"DELETE {by_token}": lambda call: world.delete_message(self._token_message(call)),
        }

    def _show(self, message: Message) -> Json:
        return payloads.message(message, self._world.url)

    def _user(self, user_id: str) -> User:
        if user := self._world.users.get(int(user_id)):
            return user
        raise refusal(Code.UNKNOWN_USER)

    def _open_dm(self, call: Call) -> Json:
        self._check_new_dms()
        return payloads.channel(self._world.dms[self._user(call.body["recipient_id"])])

    def _check_new_dms(self) -> None:
        if code := self._world.faults.new_dms_refused:
            raise ApiError(403, code, "This application may not start DMs now")

    def _guild(self, call: Call) -> Guild:
        guild = self._world.guilds.get(int(call.path["guild"]))
        if guild is None or not guild.has_bot:
            raise refusal(Code.UNKNOWN_GUILD)
        return guild

    def _list_guilds(self, call: Call) -> list[Json]:
        after, limit = int(call.query.get("after", 0)), int(call.query.get("limit", 200))
        guilds = [each for each in self._world.guilds.values() if each.has_bot and each.id > after]
        return [{"id": str(each.id), "name": each.name, "features": []} for each in guilds[:limit]]

    def _list_channels(self, call: Call) -> list[Json]:
        return [payloads.channel(c) for c in self._guild(call).channels if c.is_open_to_bot]

    def _get_member(self, call: Call) -> Json:
        guild = self._guild(call)
        if call.path["user"] == str(self._world.bot.id):
            return payloads.member(self._world.bot, guild)
        user = self._user(call.path["user"])
        if guild not in user.guilds:
            raise refusal(Code.UNKNOWN_MEMBER)
        return payloads.member(user, guild)

    # Channels

    def _channel(self, call: Call) -> Channel:
        channel = self._world.channels.get(int(call.path["channel"]))
        if channel is None:
            raise refusal(Code.UNKNOWN_CHANNEL)
        is_anothers = channel.recipient and self._world.dms[channel.recipient] is not channel
        if is_anothers or not channel.is_open_to_bot:
            raise refusal(Code.MISSING_ACCESS)
        return channel

    def _nothing_to_show(self, call: Call) -> None:
        self._channel(call)

    def _needs_managing(self, call: Call) -> None:
        self._channel(call)
        raise refusal(Code.MISSING_PERMISSIONS)

    def _start_thread(self, call: Call) -> Json:
        channel = self._channel(call)
        starter = self._message(call) if "message" in call.path else None
        if channel.kind != ChannelKind.TEXT or channel.guild is None:
            raise refusal(Code.WRONG_CHANNEL_TYPE)
        private = starter is None and call.body.get("type") != 11
        if private or not channel.bot_permissions.create_public_threads:
            raise refusal(Code.MISSING_PERMISSIONS)
        if starter and starter.id in self._world.channels:
            raise refusal(Code.THREAD_ALREADY_CREATED)
        limits.check_thread(call.body)
        thread = self._world.add_thread(channel, call.body["name"], starter)
        thread.archive_minutes = call.body.get("auto_archive_duration", thread.archive_minutes)
        return payloads.channel(thread)

    def _edit_thread(self, call: Call) -> Json:
        thread = self._channel(call)
        if thread.locked:
            raise refusal(Code.THREAD_LOCKED)
        if thread.parent is None or call.body.get("locked"):
            raise refusal(Code.MISSING_PERMISSIONS)
        archived = call.body.get("archived", thread.archived)
        if thread.archived and archived and "name" in call.body:
            raise refusal(Code.THREAD_ARCHIVED)
        name = call.body.get("name", thread.name)
        limits.check_length("thread name", name, 1, 100)
        thread.name = name
        self._world.set_thread(thread, archived=archived)
        return payloads.channel(thread)

    # Messages

    def _message(self, call: Call) -> Message:
        if message := self._channel(call).posts.get(int(call.path["message"])):
            return message
        raise refusal(Code.UNKNOWN_MESSAGE)

    def _get_message(self, call: Call) -> Json:
        if not self._channel(call).bot_permissions.read_message_history:
            raise refusal(Code.MISSING_ACCESS)
        return self._show(self._message(call))

    def _history(self, call: Call) -> list[Json]:
        channel = self._channel(call)
        limit = int(call.query.get("limit", 50))
        limits.require(1 <= limit <= 100, "limit must be 1 to 100")
        if not channel.bot_permissions.read_message_history:
            return []
        after, before = int(call.query.get("after", 0)), int(call.query.get("before", 2**64))
        found = [message for message in channel.messages if after < message.id < before]
        found = found[:limit] if "after" in call.query else found[-limit:]
        return [self._show(message) for message in reversed(found)]

    def _send(self, call: Call) -> Json:
        channel = self._channel(call)
        if channel.recipient and not channel.posts:
            self._check_new_dms()
        check_may_send(channel)
        check_may_include(channel, call)
        nonce = None if call.body.get("nonce") is None else str(call.body["nonce"])
        message = sent_before(channel, nonce) if nonce and call.body.get("enforce_nonce") else None
        if message is None:
            message = messages.compose(self._world, channel, call.draft, messages.PING_ALL)
            message.nonce = nonce
            message.flags &= ~EPHEMERAL
            self._world.publish(message)
        return payloads.new_message(message, self._world.url)

    def _edit(self, call: Call) -> Json:
        message = self._message(call)
        if message.author is not self._world.bot:
            raise refusal(Code.NOT_YOUR_MESSAGE)
        check_may_include(message.channel, call)
        return self._edited(message, call)

    def _edited(self, message: Message, call: Call) -> Json:
        now = time.time()
        if now - message.created > _OLD_MESSAGE_SECONDS:
            self._world.traffic.edits_of_old_messages += 1
            if not (bucket := self._old_edits[message.channel]).take():
                raise RateLimitError(bucket.reset_after, _TOO_MANY_OLD_EDITS)
        return self._show(messages.edit(self._world, message, call.draft))

    def _delete(self, call: Call) -> None:
        message = self._message(call)
        if message.author is not self._world.bot:
            raise refusal(Code.MISSING_PERMISSIONS)
        self._world.delete_message(message)

    # Interactions

    def _respond(self, call: Call) -> Json | None:
        interaction = self._interactions.awaiting_response(call.path["token"])
        interaction.respond(call.body["type"], Draft(call.body.get("data") or {}, call.uploads))
        if call.query.get("with_response", "").lower() not in ("1", "true"):
            return None
        summary: Json = {"id": str(interaction.id), "type": interaction.trigger}
        resource: Json = {"type": interaction.response}
        if message := interaction.message:
            summary["response_message_id"] = str(message.id)
            summary["response_message_loading"] = bool(message.flags & LOADING)
            summary["response_message_ephemeral"] = message.ephemeral
            if call.body["type"] in (4, 7):
                resource["message"] = self._show(message)
        return {"interaction": summary, "resource": resource}

    def _follow_up(self, call: Call) -> Json:
        return self._show(self._interactions.webhook(call.path["token"]).follow_up(call.draft))

    def _token_message(self, call: Call) -> Message:
        return self._interactions.webhook(call.path["token"]).find(call.path["message"])

    def _edit_by_token(self, call: Call) -> Json:
        return self._edited(self._token_message(call), call)
