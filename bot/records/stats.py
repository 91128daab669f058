"""`/stats`."""

import math

import discord
from discord import app_commands
from PIL import Image, ImageDraw

from bot.client import BotCog
from bot.records.boards import Career, read_career
from bot.records.ledger import (
    DRAWN,
    EVERY,
    HELPED,
    NO_TALLY,
    PLACE,
    PROVISIONAL_MATCHES,
    VERSUS,
    Tally,
)
from bot.records.wording import TEXT, game_menu, game_title, picked, shown_name
from bot.store.people import TITLE
from bot.ui.commands import both, option
from bot.ui.faces import faces_picture
from bot.ui.markup import escape
from bot.ui.pictures import CHARACTERS, encode, write
from bot.ui.screen import Card, Picture, Row, Screen, Select
from bot.ui.text import Text
from bot.ui.tiles import tiles_picture
from bot.wire.call import Call
from engine.game import RefusedError
from engine.mahjong.tiles import tiles_of
from engine.mahjong.yaku import POINTS
from engine.regulars import REGULARS

_SIZE = (640, 300)
_LEFT, _TOP, _RIGHT, _BOTTOM = 92, 32, 600, 240
_OVERSAMPLING = 2
_PAPER, _GRID, _INK, _LINE = "#fffbee", "#ddd5c0", "#5c5346", "#c8553d"
_MOST_DOTS = 30


def _levels(ratings: tuple[int, ...]) -> range:
    """Round ratings for the grid, which enclose the whole line."""
    low, high = min(ratings), max(ratings)
    step = 25
    while high - low > step * 4:
        step *= 2
    first = low // step
    return range(first * step, max(math.ceil(high / step), first + 1) * step + 1, step)


def draw_ratings(ratings: tuple[int, ...], matches: int) -> bytes:
    """`ratings` are two or more, and the last is the one after match number `matches`."""
    scale, levels, steps = _OVERSAMPLING, _levels(ratings), len(ratings) - 1
    image = Image.new("RGB", (_SIZE[0] * scale, _SIZE[1] * scale), _PAPER)
    draw = ImageDraw.Draw(image)

    def point(step: int, rating: int) -> tuple[float, float]:
        height = (rating - levels[0]) / (levels[-1] - levels[0])
        x, y = _LEFT + (_RIGHT - _LEFT) * step / steps, _BOTTOM - (_BOTTOM - _TOP) * height
        return x * scale, y * scale

    for level in levels:
        x, y = point(0, level)
        draw.line([(x, y), point(steps, level)], _GRID, 2 * scale)
        write(draw, (x - 14 * scale, y), str(level), 24 * scale, _INK, anchor="rm")
    for step in {0, steps // 2, steps}:
        x, y = point(step, levels[0])
        write(draw, (x, y + 28 * scale), str(matches - steps + step), 24 * scale, _INK)
    points = [point(step, rating) for step, rating in enumerate(ratings)]
    draw.line(points, _LINE, 4 * scale, joint="curve")
    for centre in points if len(points) <= _MOST_DOTS else points[-1:]:
        draw.circle(centre, 6 * scale, _LINE)
    return encode(image.reduce(scale))


_LARGEST_ID = 2**63 - 1
_RATINGS_IN_TEXT = 8
_FEATS = (
    *("best_word", "best_hand", "graduation", "best_game"),
    *("best_area", "solo_score", "solo_pass"),
)


def _user_id(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) <= _LARGEST_ID:
        raise RefusedError("unknown_control")
    return int(text)


def _of_kind(feats: dict[str, Tally], prefix: str) -> dict[str, Tally]:
    return {k.removeprefix(prefix): tally for k, tally in feats.items() if k.startswith(prefix)}


def _places(feats: dict[str, Tally], text: Text) -> list[str]:
    times = {int(place): tally.times for place, tally in _of_kind(feats, PLACE).items()}
    unplaced = {kind: feats[kind].times for kind in (DRAWN, HELPED) if kind in feats}
    if not times and not unplaced:
        return []
    placed = sum(times.values())
    summary = text("stats.matches", matches=placed + sum(unplaced.values()))
    if placed:
        average = sum(place * count for place, count in times.items()) / placed
        summary += text("stats.average", average=f"{average:.1f}")
    parts = [text("stats.place", place=place, times=times[place]) for place in sorted(times)]
    parts += (text(f"stats.{kind}", times=count) for kind, count in unplaced.items())
    return [summary, text("stats.between").join(parts)]


def _yaku(feats: dict[str, Tally], text: Text, game_text: Text) -> list[str]:
    collected = [
        text(
            "stats.one_yaku",
            name=game_text(f"yaku.{key}") if f"yaku.{key}" in game_text else escape(key),
            times=tally.times,
        )
        for key, tally in _of_kind(feats, "yaku:").items()
    ]
    names = text("stats.comma").join(collected)
    return (
        [text("stats.yaku", count=len(collected), all=len(POINTS), names=names)]
        if collected
        else []
    )


def _best(feats: dict[str, Tally], text: Text) -> list[str]:
    return [
        text(f"feat.{kind}", times=tally.times, best=tally.best, detail=escape(tally.detail))
        for kind in _FEATS
        if (tally := feats.get(kind))
    ]


def _rating(career: Career, text: Text, *, pictures: bool) -> tuple[str, Picture | None]:
    line = career.rating
    if line is None:
        return text("stats.no_rating"), None
    summary = text("stats.rating", rating=line.value, place=line.place, matches=line.matches)
    if line.matches < PROVISIONAL_MATCHES:
        left = text("stats.provisional", left=PROVISIONAL_MATCHES - line.matches)
        return f"{summary}\n{left}", None
    course = " → ".join(map(str, career.ratings[-_RATINGS_IN_TEXT:]))
    if not pictures:
        return f"{summary}\n{course}", None
    alt = text("stats.plot", course=course)
    return summary, Picture(alt, draw_ratings, (career.ratings, line.matches))


def _head_to_head(career: Career, text: Text) -> list[Card]:
    lines = [
        text("stats.rival", name=shown_name(name, text), ahead=ahead, behind=behind)
        + text("stats.ties", ties=met - ahead - behind) * (met > ahead + behind)
        for name, (met, ahead, behind) in career.rivals
    ]
    return [Card(title=text("stats.rivals"), text="\n".join(lines))] if lines else []


def _against_regulars(feats: dict[str, Tally], text: Text) -> list[str]:
    met = _of_kind(feats, VERSUS)
    beaten = sum(tally.best > 0 for tally in met.values())
    return [text("stats.regulars", count=beaten, all=len(REGULARS))] if met else []


def _regulars_card(feats: dict[str, Tally], text: Text, *, pictures: bool) -> Card:
    records = {name: feats.get(VERSUS + name, NO_TALLY) for name in REGULARS}
    lines = (
        text(
            "stats.versus" if tally.times else "stats.unmet",
            mark="✅" if tally.best else "⬜",
            name=text(f"regular.{name}.name"),
            level=text(f"level.{REGULARS[name].level}"),
            wins=tally.best,
            matches=tally.times,
        )
        for name, tally in records.items()
    )
    unbeaten = tuple(name for name, tally in records.items() if not tally.best)
    return Card(
        title=text("stats.regulars_title"),
        text="\n".join(lines),
        picture=faces_picture(tuple(REGULARS), text, unbeaten) if pictures else None,
        footer=text("stats.regulars_goal"),
    )


class Stats(BotCog):
    async def cog_load(self) -> None:
        self.bot.routes["stats"] = self._on_control
        self.bot.quick_routes.add("stats")

    @app_commands.command(
        name=both("stats", "成績"),
        description=both(
            "See your record, or another member's", "自分やほかの人の成績を表示します"
        ),
    )
    @option("member", "メンバー", "Whose record", "だれの成績か")
    async def stats(
        self, interaction: discord.Interaction, member: discord.User | None = None
    ) -> None:
        async def answer(call: Call) -> None:
            await call.public(
                await self._screen(call, member.id if member else call.user_id, EVERY)
            )

        await self.bot.handle(interaction, answer)

    async def _on_control(self, call: Call, rest: str) -> None:
        """A menu's id holds what it does not change: the member, or the game."""
        menu, _, kept = rest.partition(":")
        user, game = (kept, picked(call)) if menu == "game" else (picked(call), kept)
        if game not in (EVERY, *self.services.presenters):
            raise RefusedError("unknown_control")
        await call.reply(await self._screen(call, _user_id(user), game))

    async def _screen(self, call: Call, user_id: int, game: str) -> Screen:
        text, is_own = TEXT[call.language], user_id == call.user_id
        if not is_own:
            call.require_server()
        career = await read_career(
            self.services.database, call.guild_id, user_id, game, call.user_id
        )
        rows: tuple[Row, ...] = ()
        if call.guild_id:
            rows = (Select(f"stats:member:{game}", text("stats.which_member"), of="users"),)
        if career is None:
            nothing = text("stats.none_own" if is_own else "stats.none")
            return Screen(cards=(Card(title=text("stats.name"), text=nothing),), rows=rows)
        if is_own:
            career = career._replace(name=call.name)
        menu = game_menu(self.services, f"stats:game:{user_id}", game, text)
        return Screen(cards=self._cards(call, career, game), rows=(menu, *rows))

    def _cards(self, call: Call, career: Career, game: str) -> tuple[Card, ...]:
        text, pictures = TEXT[call.language], call.bot_may("attach_files")
        rating, plot = _rating(career, text, pictures=pictures)
        has_title = any(TITLE in feats for feats in career.feats.values())
        cards = [
            Card(
                title=text("stats.title", game=game_title(self.services, game, text)),
                text=f"**{shown_name(career.name, text, has_title=has_title)}**\n"
                + (rating if call.guild_id else text("board.in_dm")),
                picture=plot,
            ),
            *_head_to_head(career, text),
        ]
        for name, presenter in self.services.presenters.items():
            feats, game_text = career.feats.get(name, {}), presenter.catalog[call.language]
            lines = [*_places(feats, text), *_yaku(feats, text, game_text), *_best(feats, text)]
            lines += _against_regulars(feats, text)
            hand = feats["best_hand"].detail if "best_hand" in feats else ""
            picture = None
            if pictures and hand and CHARACTERS.issuperset(hand):
                picture = tiles_picture([tiles_of(word) for word in hand.split()], hand)
            if lines or name == game:
                body = "\n".join(lines) or text("stats.unplayed")
                title = game_text("game.title")
                cards.append(Card(title=title, text=body, picture=picture, colour=presenter.colour))
            if name == game:
                cards.append(_regulars_card(feats, text, pictures=pictures))
        return tuple(cards)
