"""Finding a person's tables, and asking which of them is meant."""

from collections import Counter
from collections.abc import Callable, Sequence

from bot.inputs.actions import PlayerActions
from bot.screens.scene import player_label
from bot.session.sessions import Sessions
from bot.tables.match import Match
from bot.tables.names import table_name, thread_title
from bot.ui.markup import clip, escape
from bot.ui.screen import Button, Screen, button_rows
from bot.ui.text import SHARED, Language

MOST_CHOICES = 25
_LONGEST_LINE = 75


def table_label(
    actions: PlayerActions, match: Match, language: Language, viewer_id: int = 0
) -> str:
    """Tells one table from another, by its game, its name and who else is at it."""
    title = thread_title(match.table, actions.presenter(match).catalog[language])
    names = [player.name for player in match.table.people if player.user_id != viewer_id]
    return clip(f"{title} ({', '.join(names)})" if names else title, 60)


def _status(actions: PlayerActions, match: Match, language: Language, user_id: int) -> str:
    table, text, seat = match.table, SHARED[language], match.table.seat_of(user_id)
    if table.status == "lobby":
        return text("status.lobby")
    if seat is None:
        return text("status.waiting")
    if table.players[seat].absence:
        return text("status.away")
    if table.is_asleep:
        return text("status.asleep")
    if seat in match.prompts:
        kana = actions.presenter(match).typing.awaited(match.view(seat))
        return text("status.your_word" if kana else "status.your_turn", kana=kana)
    names = (player_label(table.players, each, text) for each in match.prompts)
    return text("status.turn", names=clip(text("comma").join(names), 24))


def ask_which(
    actions: PlayerActions,
    matches: Sequence[Match],
    language: Language,
    user_id: int,
    control: Callable[[Match], str],
) -> Screen:
    """A line for each table, and a button that is short enough for a phone to show whole."""
    text, lines, buttons, seen = SHARED[language], [], [], Counter[str]()
    for match in matches[:MOST_CHOICES]:
        name = table_name(match.table.id, text)
        seen[name] += 1
        # Tables of different servers can share a name.
        twin = f" #{seen[name]}" * (seen[name] > 1)
        label = table_label(actions, match, language, user_id)
        lines.append(f"- {clip(escape(label), _LONGEST_LINE - 8)}{twin}")
        status = _status(actions, match, language, user_id)
        buttons.append(Button(text("status.line", name=name + twin, status=status), control(match)))
    rows = button_rows(buttons, -(-len(buttons) // 5))
    return Screen(content="\n".join([text("typed.which"), *lines]), rows=rows)


async def matches_of(sessions: Sessions, user_id: int, guild_id: int) -> list[Match]:
    """In one server, or with 0 in any."""
    return await sessions.tables_of(user_id, lambda table: guild_id in (0, table.guild_id))


def is_staying(match: Match, user_id: int) -> bool:
    return match.table.seat_of(user_id) in match.table.staying
