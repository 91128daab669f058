"""Takes a DM panel over from the process with shard 0, which answers its player's presses."""

import dataclasses
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from typing import NamedTuple

import msgspec

from bot.messages.panel import Panel, note_pending
from bot.messages.services import Services
from bot.messages.showing import Write
from bot.messages.table import TableMessages
from bot.screens.panel import panel_screen
from bot.screens.panel_state import PanelState
from bot.screens.questions import Asking
from bot.session.peers import Used
from bot.store.database import StorageError
from bot.tables.match import Match
from bot.wire import errors
from engine.game import RefusedError

_ANSWER_SECONDS = 3.0
# How far the clocks of two machines may differ.
_SKEW_SECONDS = 0.5


class Answered(msgspec.Struct, frozen=True):
    state: PanelState
    is_drawn: bool
    """Whether the answer is known to have left the sender's table and this state on the panel."""
    repost: bool


class _Expected(NamedTuple):
    """Another process's answer, which the panel here counts as a write of its own."""

    panel: Panel
    write: Write
    ending: ExitStack


class Handover:
    def __init__(self, services: Services, find: Callable[[str], TableMessages | None]) -> None:
        self._services, self._find = services, find
        self._expected: dict[tuple[str, int], _Expected] = {}

    async def follow(self, news: Used) -> None:
        services, key = self._services, (news.table_id, news.user_id)
        table = self._find(news.table_id)
        panels = table and table.panels.get(news.user_id)
        if not table or not panels:
            await self._mend_last_screen(news)
            return
        if news.answer and key not in self._expected:
            # They have done something that made no move.
            table.session.active(news.user_id)
        expected = self._expected.get(key) or self._expect(key, panels.in_dm)
        if not news.answer:
            return
        table.session.set_on_page(news.user_id, on=False)
        answer, match = self._read(news, table.match), table.match
        state, theirs = services.panel_states.touch(*key, answer.state.language), answer.state
        state.show(theirs.shown, theirs.prompt_id, theirs.refusal)
        state.in_dm, state.was_refused_asleep = theirs.in_dm, theirs.was_refused_asleep
        # A write of ours since the press may have landed over the answer, or under it.
        is_last = expected.panel.showing.written_at < theirs.at - _SKEW_SECONDS
        with suppress(RefusedError), services.writer.guard(table.id):
            note_pending(expected.panel)
            if answer.is_drawn and is_last and news.seq == match.table.seq:
                expected.write.screen = expected.panel.render(match)
        if match.table.seq >= news.seq:
            panels.follow(repost=answer.repost)
        self._end(key)

    def _read(self, news: Used, match: Match) -> Answered:
        """Only the game's presenter knows the type of a step."""
        answer = msgspec.json.decode(news.answer, type=Answered)
        kind = self._services.presenters[match.table.game].buttons.step_type | Asking | str
        shown = answer.state.shown
        answer.state.shown = dataclasses.replace(shown, step=msgspec.convert(shown.step, kind))
        return answer

    def _expect(self, key: tuple[str, int], panel: Panel) -> _Expected:
        """Leave a panel to the answer that is on its way, unless that process dies first."""
        clock, ending = self._services.clock, ExitStack()
        ending.callback(
            clock.call_at(clock.now() + _ANSWER_SECONDS, partial(self._end, key)).cancel
        )
        self._expected[key] = _Expected(
            panel, ending.enter_context(panel.showing.writing()), ending
        )
        return self._expected[key]

    def _end(self, key: tuple[str, int]) -> None:
        if expected := self._expected.pop(key, None):
            own_write_at = expected.panel.showing.written_at
            expected.ending.close()
            expected.panel.showing.written_at = own_write_at

    async def _mend_last_screen(self, news: Used) -> None:
        """A slow answer can land on a panel after its table has ended and been drawn for good."""
        services = self._services
        with suppress(RefusedError, StorageError, *errors.REQUEST_ERRORS):
            match = await services.writer.load(news.table_id)
            table, seat = match.table, match.table.seat_of(news.user_id)
            is_outrun = news.answer and table.has_started and table.seq > news.seq
            if is_outrun and seat is not None and (state := self._read(news, match).state).in_dm:
                screen = panel_screen(
                    services.presenters[table.game], match, seat, state, in_dm=True
                )
                await services.api.edit_by_token(state.in_dm, screen)
