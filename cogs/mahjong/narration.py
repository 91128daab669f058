"""Mahjong's facts in words, the card that ends a hand, and the cards of a replay."""

from collections.abc import Sequence

from bot.screens import votes
from bot.screens.scene import Scene
from bot.ui.markup import joined
from bot.ui.screen import Card
from cogs.mahjong import wording
from cogs.mahjong.pictures import (
    Band,
    Groups,
    claim_groups,
    discard_groups,
    hand_groups,
    name_in_picture,
    seats_picture,
)
from engine.mahjong import facts
from engine.mahjong.cards import examples
from engine.mahjong.layout import concealed
from engine.mahjong.model import Result
from engine.mahjong.replay import Frame, frames
from engine.rng import derive_seed


def _final_groups(result: Result, seat: int) -> Groups:
    if result.claim and result.claim.seat == seat:
        return claim_groups(result.claim)
    hand = result.hands[seat]
    return hand_groups(hand.layout, hand.tiles, hand.open_words)


def _seat_result(result: Result, seat: int, scene: Scene) -> str:
    text, hand, change = scene.text, result.hands[seat], result.payments[seat]
    line = text(
        "result.paid" if change else "result.unpaid",
        name=scene.marked_name(seat),
        change=f"{change:+}",
        points=result.points[seat],
    )
    if not scene.pictures:
        return f"{line}\n{wording.spelt(_final_groups(result, seat), text)}"
    aimed = [word.spelling for word in hand.open_words]
    aimed += [word.spelling for word in concealed(hand.layout, hand.open_words)]
    if not aimed or (result.claim and result.claim.seat == seat):
        return line
    return text("result.aimed", line=line, words=text("between").join(map(text.quote, aimed)))


def headline(result: Result, scene: Scene) -> str:
    claim, text = result.claim, scene.text
    if claim is None:
        return text("result.draw")
    discarder = "" if result.discarder is None else scene.name(result.discarder)
    name = scene.name(claim.seat)
    return text(f"result.{claim.purpose}", name=name, discarder=discarder, tile=claim.tile)


def _examples(result: Result, scene: Scene) -> list[str]:
    """They go by the final tiles, so that they vary but every screen shows the same."""
    text, seed = scene.text, int.from_bytes(derive_seed(*(hand.tiles for hand in result.hands))[:4])
    return [
        text(
            "theme.examples",
            theme=text.quote(wording.theme_names((card,), text)),
            words=text("between").join(map(text.quote, words)),
        )
        for card in result.deal.themes
        if (words := examples(card, seed, result.banned_examples))
    ]


def result_card(result: Result, scene: Scene, *, with_examples: bool = True) -> Card:
    text, claim = scene.text, result.claim
    seats = sorted(scene.seats, key=lambda seat: seat != result.winner)
    summary = [wording.themes(result.deal.themes, text)]
    summary += _examples(result, scene) if with_examples else []
    if claim:
        summary.append(text.styled("**{}**", wording.words(claim.words, text)))
        summary += [wording.score(result.score, text)] * (result.winner is not None)
        summary += wording.tallies(result.tallies, claim, text)
    bands = [
        Band(
            seat,
            result.points[seat],
            _final_groups(result, seat),
            name=name_in_picture(seat, scene),
        )
        for seat in seats
    ]
    alt = "\n".join(f"{scene.label(b.seat)}: {wording.spelt(b.hand, text)}" for b in bands)
    sequel = text(f"result.{result.sequel}", hand=wording.hand_name(result.deal, text))
    return Card(
        title=headline(result, scene),
        text="\n".join([*summary, "", *(_seat_result(result, seat, scene) for seat in seats)]),
        picture=seats_picture(bands, alt) if scene.pictures else None,
        footer="" if wording.is_one_hand(scene) else sequel,
        colour=wording.COLOUR,
    )


def _lost(fact: facts.ClaimLost, scene: Scene) -> str:
    text, claim = scene.text, fact.claim
    failed = [tally for tally in fact.tallies if not tally.passed]
    is_answered = any(tally.is_answered for tally in fact.tallies)
    key = claim.purpose if is_answered else "unanswered"
    return joined(
        text(f"lost.{key}", name=scene.name(claim.seat)),
        *(f"　└ {line}" for line in wording.tallies(failed, claim, text)),
        text("lost.barred", name=scene.name(claim.seat)) if fact.barred else "",
    )


def narrate(fact: facts.Fact, scene: Scene) -> str | Card | None:
    text = scene.text
    match fact:
        case facts.Discarded():
            key = "told.riichi" if fact.riichi else "told.discard"
            return text(key, name=scene.name(fact.seat), tile=fact.tile)
        case facts.HandStarted():
            return text(
                "told.only_deal" if wording.is_one_hand(scene) else "told.deal",
                hand=wording.hand_name(fact.deal, text),
                name=scene.name(fact.deal.dealer),
                themes=wording.themes(fact.deal.themes, text),
            )
        case facts.Called():
            called = text(
                "told.call",
                name=scene.name(fact.seat),
                discarder=scene.name(fact.discarder),
                tile=fact.tile,
                word=wording.word(fact.word, text),
            )
            voted = (t for t in fact.tallies if t.is_answered)
            called += "".join(text("vote.aside", note=votes.counted(t.count, text)) for t in voted)
            gloss = votes.gloss(fact.word.written, fact.word.reading, text)
            return joined(called, text.styled("-# {}", gloss))
        case facts.BallotOpened():
            return text(
                f"claimed.{fact.claim.purpose}",
                name=scene.name(fact.claim.seat),
                words=wording.words(fact.claim.words, text),
            )
        case facts.Argued() if scene.seat is None:
            return votes.argued(fact.seat, fact.argument, scene)
        case facts.SelfCounted():
            return text(
                "told.counted", name=scene.name(fact.seat), cost=wording.cost_of_counting(scene)
            )
        case facts.ClaimLost():
            return _lost(fact, scene)
        case facts.BackedOut():
            return text("told.barred" if fact.barred else "told.backed_out")
        case facts.Outranked():
            return text("told.outranked", name=scene.name(fact.by))
        case facts.HandEnded():
            return result_card(fact.result, scene)
    return None


def concerns(fact: facts.Fact, seat: int) -> bool:
    if isinstance(fact, facts.ClaimLost):
        return fact.claim.seat == seat
    return isinstance(fact, facts.BackedOut | facts.Outranked) and fact.seat == seat


def _told(fact: facts.Fact, scene: Scene) -> str:
    if isinstance(fact, facts.Drew):
        return scene.text("replay.drew", name=scene.name(fact.seat), tile=fact.tile)
    if isinstance(fact, facts.BackedOut | facts.Outranked):
        key = "replay.backed_out" if isinstance(fact, facts.BackedOut) else "replay.outranked"
        return scene.text(key, name=scene.name(fact.seat))
    told = narrate(fact, scene)
    return told if isinstance(told, str) else ""


def _card(frame: Frame, scene: Scene) -> Card:
    for fact in frame.facts:
        if isinstance(fact, facts.HandEnded):
            # The server may have banned an example since.
            return result_card(fact.result, scene, with_examples=False)
    text = scene.text
    discarders = [fact.seat for fact in frame.facts if isinstance(fact, facts.Discarded)]
    bands = [
        Band(
            seat,
            player.points,
            hand_groups(player.layout, player.tiles, player.open_words),
            discard_groups(player.discards, is_latest=seat in discarders),
            text("table.riichi_mark") if player.riichi else "",
            scene.picture_name(seat),
            text("replay.discards"),
        )
        for seat, player in enumerate(frame.players)
    ]
    hands = [
        text(
            "replay.tiles",
            hand=wording.spelt(band.hand, text),
            discards=wording.spelt(band.small, text) or text("none"),
        )
        for band in bands
    ]
    seats = [
        text("result.unpaid", name=scene.name(band.seat), points=band.points)
        + ("" if scene.pictures else f"\n{hands[band.seat]}")
        for band in bands
    ]
    alt = "\n".join(f"{scene.label(seat)}: {hand}" for seat, hand in enumerate(hands))
    return Card(
        title=wording.table_title(frame.deal, frame.wall, scene),
        text=joined(
            wording.themes(frame.deal.themes, text),
            *(_told(fact, scene) for fact in frame.facts),
            *seats,
        ),
        picture=seats_picture(bands, alt) if scene.pictures else None,
        colour=wording.COLOUR,
    )


def replay(told: Sequence[facts.Fact], scene: Scene) -> list[Card]:
    return [_card(frame, scene) for frame in frames(told)]
