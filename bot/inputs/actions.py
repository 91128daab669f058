"""Carries out what a seated player asks for, and answers with their panel."""

from collections.abc import Awaitable

from bot.messages.front_end import Messages
from bot.messages.services import Services
from bot.screens.panel import private_scene
from bot.screens.panel_state import PanelState
from bot.screens.presenter import Intent, Play, Prefer, Presenter, Press, Show
from bot.screens.questions import ASKING_ABOUT_A_HINT
from bot.screens.scene import Scene
from bot.session.sessions import Sessions
from bot.store import people
from bot.tables import play
from bot.tables.match import Match
from bot.tables.names import table_name
from bot.ui.screen import Form
from bot.ui.text import Language
from bot.wire.call import Call
from engine.game import RefusedError

MOST_TYPED_CHARACTERS = 200


def _has_a_panel(match: Match, user_id: int) -> bool:
    return match.table.has_started and match.table.seat_of(user_id) is not None


class PlayerActions:
    def __init__(self, services: Services, sessions: Sessions, messages: Messages) -> None:
        self.services, self.sessions, self.messages = services, sessions, messages

    def presenter(self, match: Match) -> Presenter:
        return self.services.presenters[match.table.game]

    async def load(self, call: Call, table_id: str) -> Match:
        """A table as the caller may reach it: never another server's."""
        match = await self.services.writer.load(table_id)
        if call.guild_id not in (0, match.table.guild_id):
            raise RefusedError("unknown_control")
        if match.table.seat_of(call.user_id) is not None:
            await self.attend(match, call.user_id)
        elif not call.guild_id and call.user_id not in match.table.expected:
            raise RefusedError("not_seated")
        return match

    async def attend(self, match: Match, user_id: int) -> None:
        """Before anything that a player does is carried out, as it shows that they are there."""
        await self.sessions.rouse(match.table)
        self.sessions.of(match).active(user_id)

    def state(self, match: Match, user_id: int) -> PanelState:
        return self.services.panel_states.of(match.table.id, user_id)

    def touch(self, match: Match, user_id: int, language: Language | None = None) -> PanelState:
        self.sessions.of(match).set_on_page(user_id, on=False)
        return self.services.panel_states.touch(match.table.id, user_id, language)

    def scene(self, match: Match, user_id: int, *, in_dm: bool = True) -> Scene:
        state, seat = self.state(match, user_id), play.seat_of(match, user_id)
        takes_pictures = self.services.api.screens.takes_pictures
        pictures = all(takes_pictures(t.channel_id) for t in (state.in_dm, state.in_channel) if t)
        presenter = self.presenter(match)
        return private_scene(presenter, match, seat, state, in_dm=in_dm, pictures=pictures)

    def show(self, match: Match, user_id: int, shown: Show, refusal: str = "") -> None:
        """Set what a player's panel shows beside the table."""
        prompt_id = match.prompt_id(match.table.seat_of(user_id))
        self.touch(match, user_id).show(shown, prompt_id, refusal)
        self.messages.note_step(match, user_id)

    def _why(self, match: Match, user_id: int, error: RefusedError) -> str:
        text = self.scene(match, user_id).text
        return self.presenter(match).narrator.explain(error.refusal, text)

    def show_refusal(self, match: Match, user_id: int, error: RefusedError) -> None:
        why = self._why(match, user_id, error)
        self.show(match, user_id, self.state(match, user_id).shown, why)
        self.state(match, user_id).was_refused_asleep = match.table.is_asleep

    async def answer_with_panel(self, call: Call, match: Match) -> None:
        """Show the caller's panel in place of the private message they used, or as a new one."""
        play.seat_of(match, call.user_id)
        if match.table.status == "lobby":
            raise RefusedError("not_started")
        await self.sessions.rouse(match.table)
        self.touch(match, call.user_id, call.language)
        await self.messages.answer_with_panel(call, match)

    async def refuse(self, call: Call, match: Match, error: RefusedError) -> None:
        """On the caller's panel if they used it. Raises the error if they have none."""
        user_id = call.user_id
        if not _has_a_panel(match, user_id) or error.refusal.code == "paused":
            raise error
        match = await self.services.writer.load(match.table.id)
        if call.on_private_message:
            self.show_refusal(match, user_id, error)
            await self.answer_with_panel(call, match)
            return
        why = self._why(match, user_id, error)
        if call.interaction.message is None:
            # Nothing else shows which table a command has reached.
            why = call.text("typed.at", table=table_name(match.table.id, call.text), answer=why)
        await call.tell(f"⚠️ {why}")

    async def answer(self, call: Call, match: Match, request: Awaitable[Match | None]) -> None:
        """Run a player's request and answer it, unless it has answered and returns None."""
        user_id = call.user_id
        if _has_a_panel(match, user_id):
            self.touch(match, user_id, call.language)
        try:
            result = await request
        except RefusedError as error:
            await self.refuse(call, match, error)
            return
        if result is None:
            return
        has_more = self.state(match, user_id).shown != Show()
        if has_more or not self.messages.is_answered_in_public(call, match, result):
            await self.answer_with_panel(call, result)
        else:
            await self.messages.answer_in_channel(call, result)
            await self.messages.update_panels(result, user_id)

    async def press(self, call: Call, match: Match, prompt_id: int, press: Press) -> Match | None:
        state, words = self.state(match, call.user_id), self.services.words_at(match)
        is_over = prompt_id not in (0, match.prompt_id(match.table.seat_of(call.user_id)))
        if is_over and state.last_move == (prompt_id, press):
            return match
        seat = play.acting_seat(match, call.user_id, prompt_id)
        scene = self.scene(match, call.user_id, in_dm=not call.guild_id)
        intent = self.presenter(match).buttons.press(match.view(seat), scene, press, words)
        if isinstance(intent, Form):
            await call.form(intent)
            return None
        if intent.needs_a_look:
            # Another process may have drawn the button, but not before its prompt began.
            timer = match.table.timer_of(seat)
            call.require_a_look(timer.started if timer and prompt_id else 0.0)
        match = await self._carry_out(match, call.user_id, prompt_id, intent)
        if isinstance(intent, Play):
            state.last_move = prompt_id, press
        return match

    async def onlooker_press(self, call: Call, match: Match, prompt_id: int, press: Press) -> None:
        meaning = self.presenter(match).buttons.onlooker_press
        request = meaning(match.view(None), press) if match.table.has_started else None
        if request is None:
            raise RefusedError("not_seated")
        call.require_a_look()
        match = await self.sessions.of(match).act(call.user_id, prompt_id, request)
        await self.messages.answer_in_channel(call, match)

    async def type_line(self, match: Match, user_id: int, line: str, prompt_id: int) -> Match:
        seat, words = play.acting_seat(match, user_id, prompt_id), self.services.words_at(match)
        if len(line) > MOST_TYPED_CHARACTERS:
            raise RefusedError("text_too_long", most=MOST_TYPED_CHARACTERS)
        scene = self.scene(match, user_id)
        intent = self.presenter(match).typing.typed(match.view(seat), scene, line, words)
        return await self._carry_out(match, user_id, match.prompt_id(seat), intent)

    async def _carry_out(self, match: Match, user_id: int, prompt_id: int, intent: Intent) -> Match:
        if isinstance(intent, Play):
            match = await self.sessions.of(match).act(user_id, prompt_id, intent.request)
            for flag, on in intent.remember:
                await people.set_preference(self.services.database, user_id, flag, on=on)
        elif isinstance(intent, Prefer):
            match = await self.sessions.of(match).prefer(user_id, intent.flag, on=intent.on)
        self.show(match, user_id, intent if isinstance(intent, Show) else intent.then)
        return match

    async def hint(self, match: Match, user_id: int, prompt_id: int, *, is_sure: bool) -> Match:
        """The first one costs the player their result, so they are asked."""
        table = match.table
        is_free = table.is_guided or table.players[play.seat_of(match, user_id)].hinted
        if table.hints_allowed and not (is_sure or is_free):
            play.acting_seat(match, user_id, 0)
            self.show(match, user_id, ASKING_ABOUT_A_HINT)
            return match
        if is_sure:
            self.show(match, user_id, Show())
        match, (view, found) = await self.sessions.of(match).hint(user_id, prompt_id)
        shown = self.presenter(match).coach.hint(found, view, self.scene(match, user_id))
        self.show(match, user_id, shown)
        return match
