"""Carries out what a seated player asks for, and answers with their panel."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from bot.live.registry import LiveTables
from bot.refusals import RefusedError
from bot.services import Services
from bot.store import people
from bot.store.database import StorageError
from bot.tables import play
from bot.tables.match import Match
from bot.tables.presenter import AnyPresenter, Intent, Play, Prefer, Press, Show, Words
from bot.tables.scene import Scene
from bot.tables.screens import private_scene
from bot.ui.screen import Form
from bot.wire.call import Call
from bot.workers.cpus import CpuError

MOST_TYPED_CHARACTERS = 200


class PlayerActions:
    def __init__(self, services: Services, live: LiveTables) -> None:
        self.services = services
        self.live = live
        self._awaiting_advice: set[int] = set()

    def presenter(self, match: Match) -> AnyPresenter:
        return self.services.presenters[match.table.game]

    async def load(self, call: Call, table_id: str) -> Match:
        """A table as the caller may reach it: never another server's."""
        match = await self.services.writer.load(table_id)
        if call.guild_id not in (0, match.table.guild_id):
            raise RefusedError("unknown_control")
        if not call.guild_id and match.table.seat_of(call.user_id) is None:
            raise RefusedError("not_seated")
        if match.table.seat_of(call.user_id) is not None:
            await self.live.rouse(match.table)
        return match

    async def note_presence(self, match: Match, user_id: int) -> Match:
        """After anything that a player does, so that it clears their missed turns."""
        if play.show_presence(match, user_id) is None:
            return match
        with suppress(StorageError):
            present = partial(play.show_presence, user_id=user_id)
            return await self.services.writer.change(match.table.id, present)
        return match

    def _scene(self, match: Match, user_id: int, *, in_dm: bool = True) -> Scene:
        state = self.services.panel_states.get(match.table.id, user_id)
        seat = play.seat_of(match, user_id)
        takes_pictures = self.services.api.screens.takes_pictures
        pictures = all(takes_pictures(t.channel_id) for t in (state.in_dm, state.in_channel) if t)
        presenter = self.presenter(match)
        return private_scene(presenter, match, seat, state, in_dm=in_dm, pictures=pictures)

    def show(self, match: Match, user_id: int, shown: Show, refusal: str = "") -> None:
        """Set what a player's panel shows beside the table."""
        prompt_id = match.prompt_id(match.table.seat_of(user_id))
        self.services.panel_states.touch(match.table.id, user_id).show(shown, prompt_id, refusal)

    def show_refusal(self, match: Match, user_id: int, error: RefusedError) -> None:
        scene = self._scene(match, user_id)
        shown = self.services.panel_states.get(match.table.id, user_id).shown
        self.show(match, user_id, shown, self.presenter(match).explain(error.refusal, scene))

    async def answer_with_panel(self, call: Call, match: Match) -> None:
        """Show the caller's panel in place of the private message they used, or as a new one."""
        play.seat_of(match, call.user_id)
        if match.table.status == "lobby":
            raise RefusedError("not_started")
        await self.live.rouse(match.table)
        self.services.panel_states.touch(match.table.id, call.user_id, call.language)
        await self.live.answer_with_panel(call, match)
        await self.note_presence(match, call.user_id)

    async def answer_in_channel(self, call: Call, match: Match) -> None:
        """Answer a press on the channel's message, which then shows the result."""
        running = self.live.tables.get(match.table.id)
        await (running.channel.answer(call) if running else call.acknowledge())

    async def answer(self, call: Call, match: Match, request: Awaitable[Match | None]) -> None:
        """Run a player's request and answer it, unless it has answered and returns None."""
        table_id, user_id = match.table.id, call.user_id
        is_seated = match.table.has_started and match.table.seat_of(user_id) is not None
        if is_seated:
            self.services.panel_states.touch(table_id, user_id, call.language)
        try:
            result = await request
        except RefusedError as error:
            if not is_seated or error.refusal.code == "paused":
                raise
            match = await self.services.writer.load(table_id)
            if call.on_private_message:
                self.show_refusal(match, user_id, error)
                await self.answer_with_panel(call, match)
            else:
                scene = self._scene(match, user_id)
                await call.tell(f"⚠️ {self.presenter(match).explain(error.refusal, scene)}")
                await self.note_presence(match, user_id)
            return
        if result is None:
            return
        has_more = self.services.panel_states.get(table_id, user_id).shown != Show()
        if call.on_private_message or call.interaction.message is None or has_more:
            await self.answer_with_panel(call, result)
        else:
            await self.answer_in_channel(call, result)
            await self.live.update_panels(result, user_id)

    async def press(self, call: Call, match: Match, prompt_id: int, press: Press) -> Match | None:
        state = self.services.panel_states.get(match.table.id, call.user_id)
        is_over = prompt_id not in (0, match.prompt_id(match.table.seat_of(call.user_id)))
        if is_over and state.last_move == (prompt_id, press):
            return match
        seat = play.acting_seat(match, call.user_id, prompt_id)
        scene = self._scene(match, call.user_id, in_dm=not call.guild_id)
        presenter, words = self.presenter(match), Words(self.services.referee, {})
        if presenter.judges_words(press):
            words = await self.services.words_of(match.table.guild_id)
        intent = presenter.press(match.view(seat), scene, press, words)
        if isinstance(intent, Form):
            await call.form(intent)
            return None
        match = await self._carry_out(match, call.user_id, prompt_id, intent)
        if isinstance(intent, Play):
            state.last_move = prompt_id, press
        return match

    async def onlooker_press(self, call: Call, match: Match, prompt_id: int, press: Press) -> None:
        presenter, has_started = self.presenter(match), match.table.has_started
        action = presenter.onlooker_press(match.view(None), press) if has_started else None
        if action is None:
            raise RefusedError("not_seated")
        move = partial(play.onlooker_move, user_id=call.user_id, prompt_id=prompt_id, action=action)
        await self.answer_in_channel(call, await self.services.writer.change(match.table.id, move))

    async def type_line(self, match: Match, user_id: int, line: str, prompt_id: int) -> Match:
        seat = play.acting_seat(match, user_id, prompt_id)
        if len(line) > MOST_TYPED_CHARACTERS:
            raise RefusedError("text_too_long", most=MOST_TYPED_CHARACTERS)
        scene = self._scene(match, user_id)
        words = await self.services.words_of(match.table.guild_id)
        intent = self.presenter(match).typed(match.view(seat), scene, line, words)
        return await self._carry_out(match, user_id, match.prompt_id(seat), intent)

    async def _carry_out(self, match: Match, user_id: int, prompt_id: int, intent: Intent) -> Match:
        writer, table_id = self.services.writer, match.table.id
        if isinstance(intent, Play):
            move = partial(play.move, user_id=user_id, prompt_id=prompt_id, action=intent.action)
            match = await writer.change(table_id, move)
            for flag, on in intent.remember:
                await people.set_preference(self.services.database, user_id, flag, on=on)
        elif isinstance(intent, Prefer):
            prefer = partial(play.prefer, user_id=user_id, flag=intent.flag, on=intent.on)
            match = await writer.change(table_id, prefer)
            await people.set_preference(self.services.database, user_id, intent.flag, on=intent.on)
        self.show(match, user_id, intent if isinstance(intent, Show) else intent.then)
        return match

    async def _advise(
        self, user_id: int, advise: Callable[[object], object], view: object
    ) -> object:
        if user_id in self._awaiting_advice:
            raise RefusedError("hint_on_its_way")
        self._awaiting_advice.add(user_id)
        try:
            return await self.services.cpus.run_when_free(advise, view)
        except CpuError:
            raise RefusedError("no_hint") from None
        finally:
            self._awaiting_advice.remove(user_id)

    async def hint(self, match: Match, user_id: int, prompt_id: int) -> Match:
        presenter = self.presenter(match)
        seat = play.acting_seat(match, user_id, prompt_id)
        view = match.view(seat)
        advise = presenter.adviser(view)
        if not match.table.hints_allowed:
            raise RefusedError("hints_off")
        if advise is None:
            raise RefusedError("no_hint")
        state = self.services.panel_states.touch(match.table.id, user_id)
        if state.advice is None or state.advice[0] != view:
            state.advice = view, await self._advise(user_id, advise, view)
        advice = state.advice[1]
        # The hint is paid for before it is shown.
        use = partial(play.use_hint, user_id=user_id, prompt_id=prompt_id)
        match = await self.services.writer.change(match.table.id, use)
        self.show(match, user_id, presenter.hint(advice, view, self._scene(match, user_id)))
        return match
