"""The REST routes about the application itself: its profile, its commands and its gateway."""

import base64
from hashlib import blake2b

from discord import ApplicationFlags

from bot.playground import limits, payloads
from bot.playground.errors import Code, refusal
from bot.playground.messages import Call, Handler
from bot.playground.model import ENTRY_POINT, SLASH_COMMAND, Json
from bot.playground.world import World


def _image_hash(data_uri: str) -> str:
    image = base64.b64decode(data_uri.partition(";base64,")[2])
    limits.require(image.startswith(b"\x89PNG"), "the stand-in takes PNG images only")
    return blake2b(image, digest_size=16).hexdigest()


class ApplicationRoutes:
    def __init__(self, world: World) -> None:
        self._world = world

    def table(self) -> dict[str, Handler]:
        return {
            "GET /users/@me": lambda _: payloads.user(self._world.bot),
            "PATCH /users/@me": self._edit_bot,
            "GET /oauth2/applications/@me": self._application,
            "PATCH /applications/@me": self._edit_application,
            "GET /gateway/bot": self._gateway,
            "GET /applications/{application}/commands": self._list_commands,
            "PUT /applications/{application}/commands": self._sync_commands,
        }

    def _edit_bot(self, call: Call) -> Json:
        limits.check_length("username", call.body.get("username"), 2, 32)
        self._world.bot.avatar = _image_hash(call.body["avatar"])
        return payloads.user(self._world.bot)

    def _application(self, _: Call) -> Json:
        world = self._world
        flags = ApplicationFlags(gateway_message_content_limited=world.allows_message_content)
        installs: Json = {"0": {}, "1": {}} if world.allows_user_install else {"0": {}}
        owner = {"owner": payloads.user(world.owner)} if world.owner else {}
        settings = {"flags": flags.value, "integration_types_config": installs}
        return payloads.application(world.bot) | settings | owner | world.application

    def _edit_application(self, call: Call) -> Json:
        if description := call.body.get("description"):
            limits.check_length("description", description["default"], 0, 400)
            self._world.application["description"] = description["default"]
        if icon := call.body.get("icon"):
            self._world.application["icon"] = _image_hash(icon)
        return self._application(call)

    def _gateway(self, _: Call) -> Json:
        return {
            "url": self._world.gateway_url,
            "shards": self._world.recommended_shards,
            "session_start_limit": {
                "total": 1000,
                "remaining": max(0, 1000 - self._world.traffic.identifies),
                "reset_after": 0,
                "max_concurrency": 1,
            },
        }

    def _list_commands(self, call: Call) -> list[Json]:
        is_whole = call.query.get("with_localizations") == "true"
        return [
            {key: value for key, value in each.items() if is_whole or "_localizations" not in key}
            for each in self._world.commands.values()
        ]

    def _sync_commands(self, call: Call) -> list[Json]:
        world = self._world
        limits.check_commands([entry for entry in call.body if entry["type"] == SLASH_COMMAND])
        had, has = (
            any(entry["type"] == ENTRY_POINT for entry in entries)
            for entries in (world.commands.values(), call.body)
        )
        if had and not has:
            raise refusal(Code.ENTRY_POINT_OMITTED)
        ids = {name: command["id"] for name, command in world.commands.items()}
        world.commands = {
            entry["name"]: entry
            | {
                "id": ids.get(entry["name"], str(world.new_id())),
                "application_id": str(world.bot.id),
            }
            for entry in call.body
        }
        world.announce("bot")
        return [*world.commands.values()]
