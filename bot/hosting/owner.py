"""Tells the application's owner by DM of a fault that needs a person, once for each."""

import hashlib
import logging
from collections.abc import Callable

from bot.client import Chabudai
from bot.tables.downtime import STORAGE
from bot.tables.match import Match
from bot.tables.model import Table
from bot.terminal import say, speaking
from bot.ui.screen import Screen
from bot.ui.text import LANGUAGES
from bot.wire import errors

log = logging.getLogger(__name__)

_GATHER_SECONDS = 1.0
_BETWEEN_PAUSES_SECONDS = 600.0
# A disk that is nearly full fails and recovers many times, and that is one fault.
_SAME_FAULT_SECONDS = 3600.0
_RETRY_SECONDS = 60.0
_MOST_TABLES_NAMED = 20


class OwnerAlerts:
    """One of the writer's watchers. It needs no database, which may be what has failed."""

    def __init__(self, bot: Chabudai) -> None:
        self._bot, self._services = bot, bot.services
        self._paused: list[str] = []
        self._told_of_pauses_at = self._storage_failed_at = float("-inf")
        self._is_storage_failing = False
        bot.services.writer.watchers.append(self)
        bot.services.writer.downtime.on_change.append(self._look_at_storage)

    def changed(self, match: Match) -> None:
        pass

    def doubted(self, table: Table) -> None:
        # Downtime announces no second cause.
        self._look_at_storage()

    def paused(self, table_id: str) -> None:
        """One bug can pause many tables, so they are gathered into a message."""
        if not self._paused:
            soonest = self._services.clock.now() + _GATHER_SECONDS
            moment = max(soonest, self._told_of_pauses_at + _BETWEEN_PAUSES_SECONDS)
            self._services.clock.call_at(moment, self._tell_of_pauses)
        self._paused.append(table_id)

    def _tell_of_pauses(self) -> None:
        table_ids, self._paused = self._paused, []
        self._told_of_pauses_at = self._services.clock.now()
        named = ", ".join(table_ids[:_MOST_TABLES_NAMED])
        self.tell("paused", count=len(table_ids), tables=named)

    def _look_at_storage(self) -> None:
        now, was_failing = self._services.clock.now(), self._is_storage_failing
        self._is_storage_failing = self._services.writer.downtime.has(STORAGE)
        is_new = not was_failing and now - self._storage_failed_at > _SAME_FAULT_SECONDS
        if self._is_storage_failing and is_new:
            self.tell("storage")
        if self._is_storage_failing or was_failing:
            self._storage_failed_at = now

    def tell(self, key: str, **values: object) -> None:
        chosen, lines = self._services.config.play.language, []
        for language in LANGUAGES if chosen == "auto" else (chosen,):
            with speaking(language):
                lines.append(say(f"owner.{key}", **values))
        self._sender("\n\n".join(lines))()

    def _sender(self, content: str) -> Callable[[], None]:
        return lambda: self._services.tasks.spawn(self._send(content))

    async def _send(self, content: str) -> None:
        api, clock, application = self._services.api, self._services.clock, self._bot.application
        if application is None:
            return
        # A team's application has a made-up user as its owner.
        owner_id = (application.team and application.team.owner_id) or application.owner.id
        # Discord drops a repeat, as when several processes meet the same fault.
        hour = int(clock.now() // _SAME_FAULT_SECONDS)
        nonce = hashlib.sha256(f"{hour} {content}".encode()).hexdigest()[:20]
        try:
            await api.send_dm(await api.open_dm(owner_id), Screen(content=content), nonce)
        except errors.REQUEST_ERRORS as error:
            log.warning("Could not tell the owner of a fault: %s", errors.describe(error))
            if errors.is_passing(error):
                clock.call_at(clock.now() + _RETRY_SECONDS, self._sender(content))
