"""What a page draws of mahjong. As in the channel, a claim window looks like the next turn."""

from typing import Literal

from bot.screens import votes
from bot.screens.scene import Scene
from bot.screens.touch import Shown
from bot.ui.markup import joined
from cogs.mahjong import table, wording
from cogs.mahjong.panel import mark_of
from cogs.mahjong.steps import aims
from engine.mahjong.layout import Group, concealed, lay_out
from engine.mahjong.model import Claim, Result, Standing
from engine.mahjong.requests import Aim
from engine.mahjong.view import Question, View, is_open_to_onlookers


class Seat(Shown, frozen=True):
    points: int
    discards: str
    open_words: tuple[str, ...]
    riichi: bool


class LaidWord(Shown, frozen=True):
    tiles: str
    gaps: tuple[int, ...]
    spelling: str
    mark: str


class Hand(Shown, frozen=True):
    tiles: str
    """With the discard, while the player is claiming it."""
    fresh: str
    words: tuple[LaidWord, ...]
    asked: Question | None
    standing: Standing
    discards: str
    """Those that are legal now."""
    going: str
    """What a time-out would discard."""
    aims: tuple[Aim, ...]
    is_declaring: bool
    may_wait: bool
    may_call: bool
    may_ron: bool
    calls: tuple[str, ...]
    wanted_only: bool


class Ballot(Shown, frozen=True):
    title: str
    words: tuple[str, ...]
    lines: tuple[str, ...]
    notes: str
    role: Literal["voter", "claimant", "none"]
    may_argue: bool


class Revealed(Shown, frozen=True):
    winner: int | None
    hands: tuple[tuple[str, ...], ...]
    """For each seat, the tiles that it held in each word, and then the rest."""


class Table(Shown, frozen=True):
    deal: int
    title: str
    themes: str
    word_limit: str
    dealer: int
    seats: tuple[Seat, ...]
    turn: int | None
    discarder: int | None
    question: str
    count_label: str
    hand: Hand | None
    ballot: Ballot | None
    revealed: Revealed | None


def _word(group: Group, view: View) -> LaidWord:
    word = group.word
    mark = mark_of(word, view)
    return LaidWord(tiles=group.tiles, gaps=group.gaps, spelling=word.spelling, mark=mark)


def _hand(view: View) -> Hand:
    hand, is_claiming = view.hand, view.asked in ("claim", "typing")
    may_call = is_claiming and not view.call_bar
    return Hand(
        tiles=hand.tiles + view.offered,
        fresh=view.offered or hand.drawn,
        words=tuple(_word(group, view) for group in view.claiming_layout.groups),
        asked=view.asked,
        standing=hand.standing if is_claiming else "idle",
        discards=view.legal_discards,
        going=view.default_discard if view.asked == "turn" else "",
        aims=aims(view),
        is_declaring=hand.is_declaring,
        may_wait=view.has_useless_draw and not hand.is_declaring and not view.win_bar,
        may_call=may_call,
        may_ron=is_claiming and not view.win_bar,
        calls=tuple(word.spelling for word in view.ready_calls) if may_call else (),
        wanted_only=hand.wanted_only,
    )


def _question(view: View, scene: Scene) -> str:
    text = scene.text
    if view.result or view.ballot:
        return table.awaited(view, scene)
    if view.asked is None:
        return text("now.claimed") if view.hand.claim else table.whose_move(view, scene)
    key: str = view.hand.standing if view.phase == "window" else view.asked
    if view.asked == "turn" and (view.me.riichi or not view.hand.drawn):
        key = "locked" if view.me.riichi else "after_call"
    return text(f"asking.{key}", name=scene.name(view.turn), tile=view.hand.drawn or view.tile)


def _ballot(view: View, claim: Claim, scene: Scene) -> Ballot:
    text, is_claimant = scene.text, view.seat == claim.seat
    may_vote = (
        is_open_to_onlookers(view.seats, claim) if view.seat is None else view.asked == "vote"
    )
    return Ballot(
        title=text(f"ballot.{claim.purpose}", name=scene.name(claim.seat)),
        words=tuple(word.tiles for word in claim.words),
        lines=tuple(table.questions(view, claim, scene)),
        notes=joined(
            votes.argued(claim.seat, view.argument, scene),
            text("ballot.watched", count=view.onlooker_votes) if view.onlooker_votes else "",
            text.styled("-# {}", table.rule(view, claim, scene)),
        ),
        role="claimant" if is_claimant else "voter" if may_vote else "none",
        may_argue=is_claimant and not view.argument,
    )


def _final_hand(result: Result, seat: int) -> tuple[str, ...]:
    if result.claim and result.claim.seat == seat:
        return tuple(word.tiles for word in result.claim.words)
    hand = result.hands[seat]
    layout = lay_out(concealed(hand.layout, hand.open_words), hand.tiles)
    held = (
        "".join(tile for place, tile in enumerate(group.tiles) if place not in group.gaps)
        for group in layout.groups
    )
    return tuple(filter(None, (*(word.tiles for word in hand.open_words), *held, layout.leftover)))


def _revealed(result: Result, scene: Scene) -> Revealed:
    hands = tuple(_final_hand(result, seat) for seat in scene.seats)
    return Revealed(winner=result.winner, hands=hands)


def show(view: View, scene: Scene) -> Table:
    is_in_play = not (view.result or view.ballot)
    hand_name = "" if wording.is_one_hand(scene) else wording.hand_name(view.deal, scene.text)
    return Table(
        deal=view.deal.number,
        title=scene.text("table.title", hand=hand_name, wall=table.wall_shown(view)).strip(" ·　"),
        themes=wording.themes(view.deal.themes, scene.text),
        word_limit=wording.short_word_limit(view, scene.text),
        dealer=view.deal.dealer,
        seats=tuple(
            Seat(
                points=seat.points,
                discards=seat.discards,
                open_words=tuple(word.tiles for word in seat.open_words),
                riichi=seat.riichi,
            )
            for seat in view.seats
        ),
        turn=table.next_to_discard(view) if is_in_play else None,
        discarder=table.latest_discarder(view),
        question=_question(view, scene),
        count_label=votes.count_label(scene),
        hand=None if view.seat is None else _hand(view),
        ballot=_ballot(view, view.ballot, scene) if view.ballot else None,
        revealed=_revealed(view.result, scene) if view.result else None,
    )
