"""What everyone may see: the table, and a ballot.

A claim window looks just like the turn that follows it. So the channel changes once for a
discard, and never tells who has passed, reserved or is holding the window.
"""

from bot.screens import votes
from bot.screens.presenter import Press, whole_number
from bot.screens.scene import Scene
from bot.ui.markup import joined
from bot.ui.screen import Button, Card, Option, Row, Screen, Select
from bot.ui.tiles import tiles_picture
from cogs.mahjong import wording
from cogs.mahjong.narration import headline
from cogs.mahjong.pictures import (
    claim_groups,
    open_groups,
)
from engine.game import RefusedError
from engine.mahjong.actions import Vote
from engine.mahjong.ballots import is_backed
from engine.mahjong.model import SEATS, Claim, Result
from engine.mahjong.view import View, is_open_to_onlookers, voters

VERBS = ("accept", "reject", "refuse")


def vote_of(view: View, press: Press) -> Vote | None:
    if press.verb not in VERBS:
        return None
    if press.verb == "reject":
        return Vote(tuple(sorted(set(map(whole_number, press.values or (press.argument,))))))
    if press.verb == "accept":
        return Vote()
    if view.ballot is None:
        raise RefusedError("stale")
    return Vote(tuple(range(len(view.ballot.lines))))


def questions(view: View, claim: Claim, scene: Scene) -> list[str]:
    """A mark sets apart the lines that silence does not carry."""
    is_alone = not voters(view.seats, claim.seat)
    return [
        ("▫️ " if is_backed(line, claim, view.deal, is_alone=is_alone) else "🗳️ ")
        + scene.text.quote(wording.question(line, claim, scene.text))
        + wording.matched(line, claim, scene.text)
        for line in claim.lines
    ]


def rule(view: View, claim: Claim, scene: Scene) -> str:
    text, is_alone = scene.text, not voters(view.seats, claim.seat)
    if is_alone:
        return text("ballot.appeal")
    kinds = {is_backed(line, claim, view.deal, is_alone=False) for line in claim.lines}
    key = "mixed" if len(kinds) > 1 else "backed" if True in kinds else "unbacked"
    is_invited = view.seat is None and is_open_to_onlookers(view.seats, claim)
    return text(f"ballot.{key}") + text("vote.onlookers") * is_invited


def voters_rows(view: View, claim: Claim, scene: Scene) -> tuple[Row, ...]:
    """All who are asked share one prompt, so these work in the channel too."""
    text, prompt_id = scene.text, scene.prompt_id(view.waiting_for[0])

    def control(verb: str, argument: object = "") -> str:
        return scene.control(verb, argument, prompt_id=prompt_id)

    if len(claim.lines) == 1:
        accept = Button(text("button.accept_one"), control("accept"), "success")
        return ((accept, Button(text("button.reject"), control("reject", 0))),)
    options = tuple(
        Option(wording.question(line, claim, text), str(index))
        for index, line in enumerate(claim.lines)
    )
    accept = Button(text("button.accept"), control("accept"), "success")
    return (
        Select(control("reject"), text("menu.reject"), options, 1, len(options)),
        (accept, Button(text("button.refuse"), control("refuse"))),
    )


def claimants_rows(view: View, scene: Scene) -> tuple[Row, ...]:
    text = scene.text
    argue = () if view.argument else (votes.argue_button(scene),)
    if view.asked != "appeal":
        return (argue,) if argue else ()
    count = Button(votes.count_label(scene), scene.control("count_now"), "primary")
    return ((count,), (*argue, Button(text("button.stop_waiting"), scene.control("pass"))))


_SHORT_BALLOT = 5
"""Lines, with the words and the themes."""


def _has_drawn(view: View) -> bool:
    return view.phase == "turn" and not view.tile


def latest_discarder(view: View) -> int | None:
    if view.phase == "window":
        return view.turn
    return (view.turn - 1) % SEATS if _has_drawn(view) else None


def wall_shown(view: View) -> int:
    """Others count a draw once its discard is made."""
    return view.wall + (_has_drawn(view) and view.asked != "turn")


def next_to_discard(view: View) -> int:
    return (view.turn + 1) % SEATS if view.phase == "window" else view.turn


def whose_move(view: View, scene: Scene) -> str:
    if view.phase == "tenpai":
        return scene.text("now.tenpai", name=scene.name(view.turn))
    if view.phase == "window" and not view.wall:
        return scene.text("now.last_discard")
    seat = next_to_discard(view)
    if seat == view.seat:
        return scene.text("now.yours_next")
    return scene.text("now.turn", name=scene.name(seat))


def _seat_line(view: View, seat: int, scene: Scene) -> str:
    text, player = scene.text, view.seats[seat]
    return text(
        "table.own_seat" if seat == view.seat else "table.seat",
        name=scene.marked_name(seat),
        points=player.points,
        dealer=text("table.dealer") if seat == view.deal.dealer else "",
        riichi=text("table.riichi") if player.riichi else "",
    )


def _river(view: View, seat: int, scene: Scene) -> str:
    """A seat's open words and discards, with the latest of all picked out."""
    player = view.seats[seat]
    discards = player.discards
    if discards and seat == latest_discarder(view):
        discards = scene.text("table.latest", earlier=discards[:-1], tile=discards[-1])
    return wording.spelt(open_groups(player.open_words), scene.text) + discards


def table_card(view: View, scene: Scene, heading: str = "") -> Card:
    text = scene.text
    seats = [_seat_line(view, seat, scene) for seat in scene.seats]
    rivers = [_river(view, seat, scene) for seat in scene.seats]
    if any(rivers):
        seats = [
            text("table.river", seat=seat, tiles=river) if river else seat
            for seat, river in zip(seats, rivers, strict=True)
        ]
    else:
        seats = ["　".join(seats[:2]), "　".join(seats[2:])]
    shown = [
        text("table.shown", name=scene.name(seat), words=wording.words(player.shown, text))
        for seat, player in enumerate(view.seats)
        if player.shown
    ]
    title, is_public = wording.table_title(view.deal, wall_shown(view), scene), view.seat is None
    # A panel's room is for the hand.
    lines = seats if is_public else [f"-# {line}" for line in (title, *seats)]
    return Card(
        title=title if is_public else "",
        text=joined(heading, *lines, *shown),
        colour=wording.COLOUR,
    )


def awaited(view: View, scene: Scene, deadline: str = "") -> str:
    if not view.waiting_for:
        return ""
    names = scene.text("comma").join(map(scene.name, view.waiting_for))
    if view.ballot and view.ballot.seat in view.waiting_for:
        names = scene.text("ballot.onlookers")
    return scene.text("now.waiting", names=names, deadline=deadline).rstrip()


def _waiting(view: View, scene: Scene) -> str:
    first = next(iter(view.waiting_for), None)
    return awaited(view, scene, wording.clock("close" if view.ballot else "deal", first, scene))


def _ballot_lines(view: View, claim: Claim, scene: Scene) -> str:
    return joined(
        f"**{wording.words(claim.words, scene.text)}**",
        wording.themes(view.deal.themes, scene.text),
        *questions(view, claim, scene),
        votes.argued(claim.seat, view.argument, scene),
    )


def _is_long(ballot_lines: str) -> bool:
    return len(ballot_lines.splitlines()) > _SHORT_BALLOT


def ballot_card(view: View, claim: Claim, scene: Scene) -> Card:
    """The question. The picture only repeats the words, so a long ballot has none."""
    text, groups, lines = scene.text, claim_groups(claim), _ballot_lines(view, claim, scene)
    has_picture = scene.pictures and not _is_long(lines)
    return Card(
        title=text(f"ballot.{claim.purpose}", name=scene.name(claim.seat)),
        text=joined(
            "" if _is_long(lines) else lines,
            text("ballot.watched", count=view.onlooker_votes) if view.onlooker_votes else "",
            _waiting(view, scene),
        ),
        picture=tiles_picture(groups, wording.spelt(groups, text)) if has_picture else None,
        footer=rule(view, claim, scene),
        colour=wording.COLOUR,
    )


def ballot_cards(view: View, claim: Claim, scene: Scene) -> tuple[Card, ...]:
    """A long ballot's lines stand above the question, which must stay in reach."""
    lines, question = _ballot_lines(view, claim, scene), ballot_card(view, claim, scene)
    return (Card(text=lines, colour=wording.COLOUR), question) if _is_long(lines) else (question,)


def interval_card(view: View, result: Result, scene: Scene) -> Card:
    """It repeats the headline, which a phone has pushed off the top of the screen."""
    text = joined(f"**{headline(result, scene)}**", _waiting(view, scene))
    return Card(text=text, colour=wording.COLOUR)


def go_on_button(view: View, scene: Scene) -> Button:
    """Accepts a whole ballot, or leaves a result. All who are asked share its prompt."""
    verb = "accept" if view.ballot else "next_hand"
    control = scene.control(verb, prompt_id=scene.prompt_id(view.waiting_for[0]))
    return Button(scene.text(f"button.{verb}"), control, "success")


def channel(view: View, scene: Scene) -> Screen:
    if view.ballot:
        cards = ballot_cards(view, view.ballot, scene)
        return Screen(cards=cards, rows=voters_rows(view, view.ballot, scene))
    if view.result:
        card = interval_card(view, view.result, scene)
    else:
        themes = wording.themes(view.deal.themes, scene.text)
        card = table_card(view, scene, joined(themes, whose_move(view, scene)))
    return Screen(cards=(card,), rows=((go_on_button(view, scene),),) if view.waiting_for else ())
