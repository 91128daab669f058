"""Past puzzles, for practice. Nothing is recorded."""

from datetime import date
from functools import partial
from typing import Any

from msgspec.structs import replace

from bot.privacy.spent_tries import over_everywhere
from bot.tables.purpose import Puzzle
from bot.ui.markup import joined
from bot.ui.screen import Button, Card, Screen
from cogs.daily import days
from cogs.daily.answering import Question
from cogs.daily.days import ONE_DAY
from cogs.daily.kinds import KINDS, MAJORIS, Kind, Typed
from cogs.daily.screens import PRACTICE, Screens, control, date_label
from engine.game import RefusedError

_DAYS_KEPT = 90


def _open_days(screens: Screens) -> tuple[date, date]:
    """The first and the last. Practice shows answers, so no server may still be on that day."""
    last = screens.today - ONE_DAY
    while over_everywhere(last) > screens.call.calendar_at:
        last -= ONE_DAY
    return screens.today - _DAYS_KEPT * ONE_DAY, last


def _day_screen(screens: Screens, day: date, first: date, last: date) -> Screen:
    text, go = screens.text, partial(control, route=PRACTICE)
    title = text("practice.title", date=date_label(day, text))
    games = tuple(
        Button(screens.game_name(game, text), go("open", day, game), "primary", kind.emoji)
        for game, kind in KINDS.items()
    )
    paging = (
        Button(text("button.earlier"), go("past", day - ONE_DAY), disabled=day <= first),
        Button(text("button.later"), go("past", day + ONE_DAY), disabled=day >= last),
        Button(text("button.today"), control("home")),
    )
    return Screen(cards=(Card(title=title, text=text("practice.about")),), rows=(games, paging))


async def practised(screens: Screens, kind: Kind[Any], day: date, points: int, own: Card) -> Screen:
    text, best = screens.text, await screens.best(kind, day)
    lines = joined(*screens.scored(kind, points, own, best))
    own = screens.headed(replace(own, text=lines, footer=text("practice.footer")), kind.game, day)
    again = Button(text("button.again"), control("open", day, kind.game, route=PRACTICE))
    rows = ((again, screens.back_to_practice(day)),)
    return Screen(cards=(own, screens.model(kind, best)), rows=rows)


async def practise(screens: Screens, verb: str, asked: str, game: str, draft: str) -> None:
    """Raises CpuError."""
    call, (first, last) = screens.call, _open_days(screens)
    day, kind = days.named(asked) if asked else last, KINDS.get(game)
    if verb == "past" or not first <= day <= last:
        await call.reply(_day_screen(screens, min(max(day, first), last), first, last))
    elif kind is None:
        raise RefusedError("unknown_control")
    elif not isinstance(kind, Typed):
        await _sit_down(screens, day)
    elif verb == "ask":
        await call.form(await Question(screens, kind, day, None).form(draft))
    elif verb != "answer":
        await call.reply(await Question(screens, kind, day, None).screen())
    elif (answer := await Question(screens, kind, day, None).attempt()) is not None:
        own = kind.answer_card(answer, screens.look(game))
        await call.reply(await practised(screens, kind, day, kind.points(answer), own))


async def _sit_down(screens: Screens, day: date) -> None:
    """Deal the day's table, or go back to the one that the caller has under way."""
    bot, call, purpose = screens.bot, screens.call, Puzzle(0.0, day.isoformat())
    async with bot.opener.one_at_a_time(call.user_id, call.guild_id):
        if match := await bot.opener.under_way(call, MAJORIS.game, purpose):
            await bot.actions.answer_with_panel(call, match)
            return
        table = await bot.opener.new_table(call, MAJORIS.game, is_private=True)
        await bot.opener.open_at_once(
            call, await MAJORIS.dealt(screens.puzzles, day, table, purpose)
        )
