"""Carries out what a seated player asks for, and answers with their panel."""

from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import TypeVar

from bot.refusals import RefusedError
from bot.services import Services
from bot.store import people
from bot.tables import play
from bot.tables.floor import Floor
from bot.tables.match import Match
from bot.tables.presenter import AnyPresenter, Intent, Play, Prefer, Press, Show, Words
from bot.tables.scene import Scene
from bot.tables.screens import panel_screen, private_scene
from bot.tables.thinking import ThinkingError
from bot.ui.screen import Form
from bot.wire.call import Call

T = TypeVar("T")

MOST_TYPED_CHARACTERS = 200


class _RulingsNeededError(Exception):
    pass


class _UnreadRulings(Mapping[str, bool]):
    def __getitem__(self, key: str) -> bool:
        raise _RulingsNeededError

    def __iter__(self) -> Iterator[str]:
        raise _RulingsNeededError

    def __len__(self) -> int:
        raise _RulingsNeededError


def _can_be_panel(call: Call) -> bool:
    """In a channel a panel is an ephemeral message, and in a DM a lasting one."""
    message = call.interaction.message
    return message is not None and message.flags.ephemeral == bool(call.guild_id)


class Desk:
    def __init__(self, services: Services, floor: Floor) -> None:
        self.services = services
        self.floor = floor

    def presenter(self, match: Match) -> AnyPresenter:
        return self.services.presenters[match.table.game]

    async def load(self, call: Call, table_id: str) -> Match:
        """A table as the caller may reach it: never another server's."""
        match = await self.services.host.load(table_id)
        if call.guild_id not in (0, match.table.guild_id):
            raise RefusedError("unknown_control")
        if not call.guild_id and match.table.seat_of(call.user_id) is None:
            raise RefusedError("not_seated")
        return match

    def _scene(self, match: Match, user_id: int, *, in_dm: bool = True) -> Scene:
        focus = self.services.focuses.get(match.table.id, user_id)
        seat = play.seat_of(match, user_id)
        return private_scene(self.presenter(match), match, seat, focus, in_dm=in_dm)

    async def _with_words(self, match: Match, interpret: Callable[[Words], T]) -> T:
        """Most presses judge no word, so the server's rulings are read only if they are used."""
        with suppress(_RulingsNeededError):
            return interpret(Words(self.services.referee, _UnreadRulings()))
        return interpret(await self.services.words_of(match.table.guild_id))

    def show(self, match: Match, user_id: int, shown: Show, refusal: str = "") -> None:
        """Set what a player's panel shows beside the table."""
        prompt_id = match.prompt_id(match.table.seat_of(user_id))
        self.services.focuses.touch(match.table.id, user_id).show(shown, prompt_id, refusal)

    def show_refusal(self, match: Match, user_id: int, error: RefusedError) -> None:
        scene = self._scene(match, user_id)
        shown = self.services.focuses.get(match.table.id, user_id).shown
        self.show(match, user_id, shown, self.presenter(match).explain(error.refusal, scene))

    async def answer_with_panel(self, call: Call, match: Match) -> None:
        """Show the caller's panel in place of the private message they used, or as a new one."""
        table, in_dm = match.table, not call.guild_id
        seat = play.seat_of(match, call.user_id)
        if table.status == "lobby":
            raise RefusedError("not_started")
        focus = self.services.focuses.touch(table.id, call.user_id, call.language)
        room, touched_at = self.floor.rooms.get(table.id), focus.at
        panel = room.panel(call.user_id, in_dm=in_dm) if room else None
        with self.services.host.guard(table.id):
            if panel is not None:
                _, screen = panel.render(match)
            else:
                screen = panel_screen(self.presenter(match), match, seat, focus, in_dm=in_dm)
        with self.floor.answering(panel) as write:
            grip = await (call.update if _can_be_panel(call) else call.private)(screen)
            if grip is not None:
                write.screen = screen
                setattr(focus, "in_dm" if in_dm else "in_channel", grip)
        is_drawn = grip is not None and focus.at == touched_at
        await self.floor.share_focus(match, call.user_id, is_drawn=is_drawn)

    async def answer_on_feed(self, call: Call, match: Match) -> None:
        """Answer a press on the channel's message, and let its token draw the result."""
        room = self.floor.rooms.get(match.table.id)
        if room is None:
            await call.acknowledge()
            return
        with room.feed.waiting():
            room.feed.hold(await call.acknowledge())

    async def answer(self, call: Call, match: Match, request: Awaitable[Match | None]) -> None:
        """Run a player's request and answer it, unless it has answered and returns None."""
        table_id, user_id = match.table.id, call.user_id
        is_seated = match.table.has_started and match.table.seat_of(user_id) is not None
        if is_seated:
            self.services.focuses.touch(table_id, user_id, call.language)
        try:
            result = await request
        except RefusedError as error:
            if not is_seated or error.refusal.code == "paused":
                raise
            match = await self.services.host.load(table_id)
            if call.on_private_message:
                self.show_refusal(match, user_id, error)
                await self.answer_with_panel(call, match)
            else:
                scene = self._scene(match, user_id)
                await call.tell(f"⚠️ {self.presenter(match).explain(error.refusal, scene)}")
            return
        if result is None:
            return
        has_more = self.services.focuses.get(table_id, user_id).shown != Show()
        if call.on_private_message or call.interaction.message is None or has_more:
            await self.answer_with_panel(call, result)
        else:
            await self.answer_on_feed(call, result)
            await self.floor.share_focus(result, user_id)

    async def press(self, call: Call, match: Match, prompt_id: int, press: Press) -> Match | None:
        seat = play.acting_seat(match, call.user_id, prompt_id)
        scene = self._scene(match, call.user_id, in_dm=not call.guild_id)
        interpret = partial(self.presenter(match).press, match.view(seat), scene, press)
        intent = await self._with_words(match, interpret)
        if isinstance(intent, Form):
            await call.form(intent)
            return None
        return await self._carry_out(match, call.user_id, prompt_id, intent)

    async def type_line(self, match: Match, user_id: int, line: str, prompt_id: int) -> Match:
        seat = play.acting_seat(match, user_id, prompt_id)
        if len(line) > MOST_TYPED_CHARACTERS:
            raise RefusedError("text_too_long", most=MOST_TYPED_CHARACTERS)
        scene = self._scene(match, user_id)
        interpret = partial(self.presenter(match).typed, match.view(seat), scene, line)
        intent = await self._with_words(match, interpret)
        return await self._carry_out(match, user_id, match.prompt_id(seat), intent)

    async def _carry_out(self, match: Match, user_id: int, prompt_id: int, intent: Intent) -> Match:
        host, table_id = self.services.host, match.table.id
        if isinstance(intent, Play):
            move = partial(play.move, user_id=user_id, prompt_id=prompt_id, action=intent.action)
            match = await host.change(table_id, move)
        elif isinstance(intent, Prefer):
            prefer = partial(play.prefer, user_id=user_id, flag=intent.flag, on=intent.on)
            match = await host.change(table_id, prefer)
            flags = match.table.players[play.seat_of(match, user_id)].preferences
            await people.save_preferences(self.services.database, user_id, flags)
        self.show(match, user_id, intent if isinstance(intent, Show) else intent.then)
        return match

    async def hint(self, match: Match, user_id: int, prompt_id: int) -> Match:
        presenter = self.presenter(match)
        seat = play.acting_seat(match, user_id, prompt_id)
        view = match.view(seat)
        advise = presenter.adviser(view)
        if not match.table.hints_allowed:
            raise RefusedError("hints_off")
        if advise is None:
            raise RefusedError("no_hint")
        try:
            advice = await self.services.thinkers.run(advise, view)
        except ThinkingError:
            raise RefusedError("no_hint") from None
        # The hint is paid for before it is shown.
        use = partial(play.use_hint, user_id=user_id, prompt_id=prompt_id)
        match = await self.services.host.change(match.table.id, use)
        self.show(match, user_id, presenter.hint(advice, view, self._scene(match, user_id)))
        return match
