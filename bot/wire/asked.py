"""What an interaction says: who is asking, where, and what they sent."""

from typing import Any

import discord

from bot.timing.clock import Clock
from bot.ui.markup import one_line
from bot.ui.text import SHARED, language_of
from bot.wire import stillness
from bot.wire.api import Api
from bot.wire.views import submitted_values, unmarked
from engine.game import RefusedError


class Asked:
    def __init__(self, interaction: discord.Interaction, api: Api, clock: Clock) -> None:
        data: Any = interaction.data or {}
        self.interaction = interaction
        self.at = clock.now()
        self.calendar_at = clock.calendar_now()
        self.user_id = interaction.user.id
        self.name = one_line(interaction.user.display_name)
        self.guild_id = interaction.guild_id or 0
        self.channel_id = interaction.channel_id or 0
        self.language = language_of(interaction.locale)
        self.text = SHARED[self.language]
        self._is_pick = "values" in data
        self.control: str = data.get("custom_id", "")
        self._is_tap = not self._is_pick and "components" not in data
        if not self._is_tap:
            self.control = unmarked(self.control)
        self.values: tuple[str, ...] = tuple(map(str, data.get("values", ())))
        self.inputs = submitted_values(data.get("components", []))
        self._pressed_id = interaction.message.id if interaction.message else 0
        self._api = api

    def input(self, name: str) -> str:
        """What was typed into one box of a modal."""
        return "".join(self.inputs.get(name, ())[:1])

    @property
    def is_among_strangers(self) -> bool:
        """In a DM between people, where any answer that is not ephemeral is read by them all."""
        return self.interaction.context.private_channel

    @property
    def on_private_message(self) -> bool:
        """Whether a control was used on a message that only the caller can see."""
        message = self.interaction.message
        return message is not None and (not self.guild_id or message.flags.ephemeral)

    @property
    def is_manager(self) -> bool:
        permissions = self.interaction.permissions
        return bool(self.guild_id) and (permissions.manage_guild or permissions.administrator)

    def require_server(self) -> None:
        if not self.guild_id:
            raise RefusedError("server_only")

    def require_manager(self) -> None:
        self.require_server()
        if not self.is_manager:
            raise RefusedError("managers_only")

    def require_a_look(self, since: float = 0.0) -> None:
        """Refuse a tap on a button that has only just come there, or is no older than `since`."""
        still, pressed = self._api.screens.stillness, self._pressed_id
        is_hasty = (
            self.at - stillness.SEEING_SECONDS < since <= self.at
            or still.has_just_appeared(pressed, self.control, self.at)
            or (self.on_private_message and still.has_just_moved(self.channel_id, pressed, self.at))
        )
        if pressed and self._is_tap and is_hasty:
            raise RefusedError("too_soon")

    def bot_has(self, permission: str) -> bool:
        """Whether Discord states one of discord.py's named permissions where the caller is."""
        granted = self.interaction.app_permissions
        return not self.guild_id or granted.administrator or bool(getattr(granted, permission))

    def bot_may(self, permission: str) -> bool:
        """`bot_has`, unless Discord has just refused that all the same."""
        is_refused = permission == "attach_files" and not self._api.screens.takes_pictures(
            self.channel_id
        )
        return self.bot_has(permission) and not is_refused
