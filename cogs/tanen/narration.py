"""Mad Tanen's facts in words."""

from typing import Literal

from bot.screens import votes
from bot.screens.presenter import Showpiece
from bot.screens.scene import Scene
from bot.ui.pictures import CHARACTERS, drawable
from bot.ui.screen import GUIDANCE, Card
from bot.ui.tiles import TileGroup, showcase
from engine.game import Taste
from engine.kana import to_hiragana
from engine.tanen import facts
from engine.tanen.cards import FULL_PILE, VALUE, stand_ins, swing

COLOUR = 0xC8553D


def word(spelling: str, reading: str, scene: Scene) -> str:
    """A word set apart from the text around it, with its reading unless that is its spelling."""
    key = "word.plain" if spelling == reading else "word.read"
    return scene.text(key, spelling=scene.text.quote(spelling), reading=scene.text.quote(reading))


def kana_cards(cards: str) -> str:
    return "".join(f"［{card}］" for card in cards)


def valued_cards(cards: str) -> str:
    return " ".join(f"［**{card}**］{VALUE[card]}" for card in cards)


def how_named(reading: str, cards: str, scene: Scene) -> str:
    """An aside for the cards that are not to be seen in the word, which would look like a bug."""
    pairs = scene.text("comma").join(f"{kana}→{card}" for kana, card in stand_ins(reading, cards))
    return pairs and scene.text("vote.aside", note=pairs)


def _losses(fact: facts.WordPlayed, scene: Scene) -> str:
    text = scene.text
    return text("comma").join(
        text("told.loss", name=scene.name(seat), cards=kana_cards(cards))
        for seat, cards in enumerate(fact.taken)
        if cards
    )


def _anothers_word(fact: facts.WordPlayed, seat: int, scene: Scene) -> str:
    """One line, since the panel's list of words has the reading. A loser is told its own loss."""
    taken = fact.taken[seat] or "".join(fact.taken)
    return scene.text(
        "brief.lost" if fact.taken[seat] else "brief.took" if taken else "brief.word",
        name=scene.name(fact.seat),
        word=scene.text.quote(fact.spelling),
        written=fact.written
        and scene.text("vote.aside", note=votes.dictionary_link(fact.written, scene.text)),
        cards=kana_cards(taken),
        losses=_losses(fact, scene),
        how=how_named(fact.reading, taken, scene),
    )


def _word_played(fact: facts.WordPlayed, scene: Scene) -> str:
    if scene.seat is not None and scene.seat != fact.seat:
        return _anothers_word(fact, scene.seat, scene)
    text, name, taken = scene.text, scene.name(fact.seat), "".join(fact.taken)
    said = text(
        "told.word", name=name, word=word(fact.spelling, fact.reading, scene), kana=fact.next_kana
    )
    said += text.styled("\n-# {}", votes.gloss(fact.written, fact.reading, text))
    if not taken:
        return said
    how = how_named(fact.reading, taken, scene)
    return f"{said}\n{text('told.took', name=name, losses=_losses(fact, scene), how=how)}"


def _score_line(name: str, line: facts.ScoreLine, scene: Scene) -> str:
    text = scene.text
    pile = text("score.pile", count=line.pile, points=line.pile_points)
    hand = text("score.hand", cards=kana_cards(line.hand), points=line.hand_points)
    score = "score.alone" if line.points == line.total else "score.added"
    return text(
        "score.line",
        name=name,
        score=text(score, points=line.points, total=line.total),
        pile=pile if line.pile else text("score.no_pile"),
        hand=hand if line.hand else text("score.no_hand"),
    )


def score_card(fact: facts.GameScored, scene: Scene) -> Card:
    text = scene.text
    by_total = sorted(enumerate(fact.lines), key=lambda item: -item[1].total)
    enders = [
        scene.name(seat)
        for seat, line in by_total
        if (not line.hand if fact.reason == "empty_hand" else line.pile >= FULL_PILE)
    ]
    why = text(f"score.{fact.reason}", names=text("comma").join(enders))
    lines = [_score_line(scene.name(seat), line, scene) for seat, line in by_total]
    return Card(
        # A first game goes unnumbered, as it may be the only one.
        title=text("score.title", game=fact.game) if fact.game > 1 else text("score.first_title"),
        text="\n".join([why, *lines]),
        colour=COLOUR,
    )


def best_word_card(fact: facts.BestWord, scene: Scene) -> Card:
    line = scene.text(
        "best.said" if fact.was_said else "best.missed",
        kana=fact.kana,
        word=word(fact.spelling, fact.reading, scene),
        cards=kana_cards(fact.taken),
        points=swing(fact.taken),
    )
    return Card(text=line, colour=GUIDANCE)


def concerns(fact: facts.Fact, seat: int) -> bool:
    match fact:
        case facts.WordPlayed():
            return bool(fact.taken[seat])
        case facts.VoteClosed(passed=False) | facts.TurnSkipped(reason="lost_votes"):
            return fact.seat == seat
    return False


def narrate(fact: facts.Fact, scene: Scene) -> str | Card | None:
    text = scene.text
    match fact:
        case facts.GameStarted():
            key = "tie_break" if fact.tie_break else "game" if fact.game > 1 else "first_game"
            return text(f"told.{key}", game=fact.game, name=scene.name(fact.dealer))
        case facts.CardTurned():
            return text("told.turned", kana=fact.kana, name=scene.name(fact.dealer))
        case facts.VoteOpened():
            return text(
                "told.vote" if fact.objector is None else "told.objection",
                name=scene.name(fact.seat),
                objector=scene.name(fact.objector or 0),
                word=word(fact.spelling, fact.reading, scene),
            )
        case facts.Argued() if scene.seat is None:
            return votes.argued(fact.seat, fact.argument, scene)
        case facts.VoteClosed():
            key = "passed" if fact.passed else "voted_down" if fact.no else "unanswered"
            count = votes.counted(fact.count, text)
            return text(f"told.{key}", word=scene.text.quote(fact.spelling), count=count)
        case facts.SelfCounted():
            key = "told.counted_alone" if scene.is_solitary else "told.counted"
            return text(key, name=scene.name(fact.seat), word=scene.text.quote(fact.spelling))
        case facts.WordPlayed():
            return _word_played(fact, scene)
        case facts.TurnSkipped():
            return text(f"told.{fact.reason}", name=scene.name(fact.seat), kana=fact.kana)
        case facts.LapBonus():
            key = "told.lap" if scene.seat is None else "brief.lap"
            return text(key, name=scene.name(fact.dealer))
        case facts.GameScored():
            return score_card(fact, scene)
        case facts.BestWord() if fact.seat == scene.seat:
            return best_word_card(fact, scene)
        case facts.StopAgreed():
            return text("told.stop")
    return None


def showpiece(fact: facts.WordPlayed, seat: int, scene: Scene) -> Showpiece:
    text, taken = scene.text, "".join(fact.taken)
    is_in_kanji = to_hiragana(fact.spelling) != fact.reading
    spelt = (fact.spelling,) if is_in_kanji and CHARACTERS.issuperset(fact.spelling) else ()
    took = text("showpiece.took", cards="・".join(taken), count=len(taken), points=swing(taken))
    return Showpiece(showcase([TileGroup(drawable(fact.reading))]), (*spelt, took))


def remark(fact: facts.Fact, taste: Taste) -> Literal["", "word"]:
    return "word" if isinstance(fact, facts.WordPlayed) and fact.spelling in taste.words else ""
