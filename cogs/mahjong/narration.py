"""Mahjong's facts in words, and the card that ends a hand."""

from bot.tables import votes
from bot.tables.scene import Scene
from bot.ui.markup import escape
from bot.ui.screen import Card
from cogs.mahjong import wording
from cogs.mahjong.pictures import (
    Band,
    Groups,
    claim_groups,
    hand_groups,
    name_in_picture,
    seats_picture,
)
from engine.mahjong import facts
from engine.mahjong.cards import examples
from engine.mahjong.layout import concealed
from engine.mahjong.model import Result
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
    return text("result.aimed", line=line, words=text("between").join(map(escape, aimed)))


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
            theme=escape(wording.theme_names((card,), text)),
            words=text("between").join(map(escape, words)),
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
        summary.append(f"**{wording.words(claim.words, text)}**")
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
    return wording.lines(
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
            return wording.lines(called, gloss and f"-# {gloss}")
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
