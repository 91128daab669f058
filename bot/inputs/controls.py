"""Routes a table's buttons, menus and forms. The seat comes from who pressed, never from the id."""

from collections.abc import Awaitable, Callable
from functools import partial
from weakref import WeakValueDictionary

from bot.inputs.actions import PlayerActions
from bot.inputs.calling import Calling, offer_another_table, tell_of_waiting
from bot.inputs.opening import Opener
from bot.inputs.place import check_permissions, place_of
from bot.screens.lobby import REMOVE_CPU, house_rules_screen
from bot.screens.presenter import Press, Show, whole_number
from bot.screens.questions import ASKING_ABOUT_LEAVING, leaving_screen
from bot.tables import absence, choices, lobby, play
from bot.tables.latecomers import is_waiting
from bot.tables.match import Change, Match
from bot.tables.writer import Edit
from bot.ui.screen import Screen
from bot.ui.text import language_of
from bot.wire.call import Call
from engine.game import RefusedError

_ONLY_SHOWING = ("hand", "hint", "leaving", "more")


class Controls:
    def __init__(self, actions: PlayerActions, opener: Opener) -> None:
        self._actions = actions
        self.calling = Calling(actions, opener)
        self._writer = actions.services.writer
        self._latest_presses: WeakValueDictionary[int, Call] = WeakValueDictionary()

    async def _read(self, call: Call, rest: str) -> tuple[Match, int, Press]:
        parts = rest.split(":", 3)
        if len(parts) != 4:
            raise RefusedError("unknown_control")
        table_id, prompt_id, verb, argument = parts
        press = Press(verb, argument, call.values, call.inputs)
        return await self._actions.load(call, table_id), whole_number(prompt_id), press

    async def on_game_control(self, call: Call, rest: str) -> None:
        # Fast taps keep their order: each waits until the one before has been carried out.
        earlier, self._latest_presses[call.user_id] = self._latest_presses.get(call.user_id), call
        if earlier is not None:
            await earlier.answering.wait()
        match, prompt_id, press = await self._read(call, rest)
        actions = self._actions
        if match.table.seat_of(call.user_id) is None:
            await actions.onlooker_press(call, match, prompt_id, press)
        else:
            await actions.answer(call, match, actions.press(call, match, prompt_id, press))

    async def on_table_control(self, call: Call, rest: str) -> None:
        try:
            match, prompt_id, press = await self._read(call, rest)
        except RefusedError as error:
            # An invitation names its game, as it can outlast all that is stored of its table.
            game = rest.partition(":join:")[2]
            if game not in self._actions.services.presenters:
                raise
            await offer_another_table(call, game, error)
            return
        try:
            if press.verb not in _ONLY_SHOWING:
                call.require_a_look()
        except RefusedError as error:
            await self._actions.refuse(call, match, error)
        else:
            await self._obey(call, match, prompt_id, press)

    async def _obey(self, call: Call, match: Match, prompt_id: int, press: Press) -> None:
        actions, user_id = self._actions, call.user_id
        requests: dict[str, Callable[[], Awaitable[Match]]] = {
            "hint": lambda: actions.hint(match, user_id, prompt_id, is_sure=False),
            "take_hint": lambda: actions.hint(match, user_id, 0, is_sure=True),
            "typed": lambda: actions.type_line(match, user_id, press.argument, prompt_id),
            "back": lambda: self._change_play(match, user_id, absence.come_back),
            "pause": lambda: self._change_play(match, user_id, absence.call_break),
        }
        if press.verb in requests:
            await actions.answer(call, match, requests[press.verb]())
        elif press.verb in self.calling.verbs:
            await self.calling.verbs[press.verb](call, match, press.argument)
        elif press.verb in ("hand", "leaving") and is_waiting(match.table, user_id):
            await tell_of_waiting(call, match)
        elif press.verb == "stamp":
            await self._stamp(call, match, press.argument)
        elif press.verb == "leaving":
            await self.ask_before_leaving(call, match)
        elif press.verb == "hand" and match.table.status == "lobby" and call.on_private_message:
            await call.update(Screen(content=call.text("lobby.stayed")))
        elif press.verb == "hand":
            await self.show_hand(call, match)
        elif press.verb == "leave":
            await self.leave(call, match)
        elif press.verb == "more":
            # Only to be refused as any change of the lobby would be.
            lobby.set_options(match, user_id, lambda options: options)
            await call.aside(self._house_rules(call, match))
        elif match.table.status == "playing" and call.on_private_message and press.verb != "rule":
            # Whatever this was, its player is better off with their panel.
            await actions.answer(call, match, self._edit_lobby(call, match, press))
        else:
            await self._change_lobby(call, match, press)

    async def _stamp(self, call: Call, match: Match, name: str) -> None:
        stamp = partial(play.stamp, user_id=call.user_id, name=name, now=call.at)
        match = await self._writer.change(match.table.id, stamp)
        actions = self._actions
        await (
            actions.answer_with_panel
            if call.on_private_message
            else actions.messages.answer_in_channel
        )(call, match)

    def _house_rules(self, call: Call, match: Match) -> Screen:
        presenter = self._actions.presenter(match)
        return house_rules_screen(presenter, match.table, presenter.catalog[call.language])

    async def _edit_lobby(self, call: Call, match: Match, press: Press) -> Match:
        return await self._writer.change(match.table.id, self._lobby_edit(call, match, press))

    async def _change_lobby(self, call: Call, match: Match, press: Press) -> None:
        match = await self._edit_lobby(call, match, press)
        message = call.interaction.message
        if match.table.has_started and call.on_private_message:
            await self._actions.answer_with_panel(call, match)
        elif message is not None and message.flags.ephemeral:
            await call.update(self._house_rules(call, match))
        else:
            await self._actions.messages.answer_in_channel(call, match)

    async def _change_play(
        self, match: Match, user_id: int, edit: Callable[[Match, int, float], Change | None]
    ) -> Match:
        now = self._actions.services.clock.now()
        match = await self._writer.change(match.table.id, lambda old: edit(old, user_id, now))
        self._actions.show(match, user_id, Show())
        return match

    async def show_hand(self, call: Call, match: Match) -> None:
        play.seat_of(match, call.user_id)
        self._actions.show(match, call.user_id, Show())
        await self._actions.answer_with_panel(call, match)

    async def ask_before_leaving(self, call: Call, match: Match) -> None:
        seat = play.seat_of(match, call.user_id)
        if match.table.status == "lobby":
            text = self._actions.presenter(match).catalog[call.language]
            await call.update(leaving_screen(match.table, seat, text))
        else:
            self._actions.show(match, call.user_id, ASKING_ABOUT_LEAVING)
            await self._actions.answer_with_panel(call, match)

    async def leave(self, call: Call, match: Match) -> None:
        match = await self._writer.change(
            match.table.id, partial(absence.leave, user_id=call.user_id)
        )
        if match.table.has_started:
            self._actions.show(match, call.user_id, Show())
            await self._actions.answer_with_panel(call, match)
        elif call.on_private_message or call.interaction.message is None:
            await call.update(Screen(content=call.text("lobby.left")))
        else:
            await self._actions.messages.answer_in_channel(call, match)

    def _lobby_edit(self, call: Call, match: Match, press: Press) -> Edit:
        user_id, choice, presenter = call.user_id, press.choice, self._actions.presenter(match)
        match press.verb:
            case "add_cpu":
                return partial(lobby.add_cpu, user_id=user_id)
            case "rule":
                return partial(lobby.set_rule, user_id=user_id, choice=choice)
            case "language":
                return partial(lobby.set_language, user_id=user_id, language=language_of(choice))
            case "start":
                check_permissions(call, place_of(call))
                return partial(lobby.start, user_id=user_id)
            case "preset":
                length = partial(choices.with_length, presenter.game, name=choice)
                return partial(lobby.set_options, user_id=user_id, choose=length)
            case "pace":
                pace = partial(choices.with_pace, presenter.game, name=choice)
                is_timed = choice != lobby.NO_CLOCK
                return partial(lobby.set_pace, user_id=user_id, choose=pace if is_timed else None)
            case "cpu":
                index, wanted, *_ = *choice.split("="), ""
                for level in (*lobby.CPU_LEVELS, None):
                    if wanted == (level or REMOVE_CPU):
                        number = whole_number(index)
                        return partial(lobby.set_cpu, user_id=user_id, index=number, level=level)
        raise RefusedError("unknown_control")
