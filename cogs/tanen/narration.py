"""Mad Tanen's facts in words."""

from bot.tables import votes
from bot.tables.scene import Scene
from bot.ui.dictionary import dictionary_link
from bot.ui.markup import escape
from bot.ui.screen import GUIDANCE, Card
from engine.tanen import facts
from engine.tanen.cards import VALUE, swing

COLOUR = 0xC8553D


def word(spelling: str, reading: str, scene: Scene) -> str:
    """A word with its reading, unless it is already spelt as it is read."""
    if spelling == reading:
        return f"**{escape(spelling)}**"
    return scene.text("word", spelling=escape(spelling), reading=escape(reading))


def quoted(spelling: str, reading: str, scene: Scene) -> str:
    key = "quoted.plain" if spelling == reading else "quoted.read"
    return scene.text(key, spelling=escape(spelling), reading=escape(reading))


def kana_cards(cards: str) -> str:
    return "".join(f"［{card}］" for card in cards)


def valued_cards(cards: str) -> str:
    return " ".join(f"［**{card}**］{VALUE[card]}" for card in cards) or "—"


def _anothers_word(fact: facts.WordPlayed, seat: int, scene: Scene) -> str:
    """One short line, since the panel's list of words has the reading."""
    lost = fact.taken[seat]
    taken = lost or "".join(fact.taken)
    return scene.text(
        "brief.lost" if lost else "brief.took" if taken else "brief.word",
        name=scene.name(fact.seat),
        word=escape(fact.spelling),
        written=fact.written and scene.text("vote.aside", note=dictionary_link(fact.written)),
        cards=kana_cards(taken),
    )


def _word_played(fact: facts.WordPlayed, scene: Scene) -> str:
    if scene.seat is not None and scene.seat != fact.seat:
        return _anothers_word(fact, scene.seat, scene)
    text = scene.text
    said = text(
        "told.word",
        name=scene.name(fact.seat),
        word=word(fact.spelling, fact.reading, scene),
        kana=fact.next_kana,
    )
    if gloss := votes.gloss(fact.written, fact.reading, text):
        said += f"\n-# {gloss}"
    losses = [
        text("told.loss", name=scene.name(seat), cards=kana_cards(cards))
        for seat, cards in enumerate(fact.taken)
        if cards
    ]
    if not losses:
        return said
    return f"{said}\n{text('told.took', losses=text('comma').join(losses), pile=fact.pile)}"


def score_card(fact: facts.GameScored, scene: Scene) -> Card:
    text = scene.text
    by_total = sorted(enumerate(fact.lines), key=lambda item: -item[1].total)
    lines = [
        text(
            "score.line",
            name=scene.name(seat),
            points=line.points,
            total=line.total,
            pile=line.pile,
            pile_points=line.pile_points,
            hand=kana_cards(line.hand),
            hand_points=line.hand_points,
        )
        for seat, line in by_total
    ]
    return Card(
        title=text("score.title", game=fact.game),
        text="\n".join([text(f"score.{fact.reason}"), *lines]),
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
            key = "told.tie_break" if fact.tie_break else "told.game"
            return text(key, game=fact.game, name=scene.name(fact.dealer))
        case facts.CardTurned():
            return text("told.turned", kana=fact.kana, name=scene.name(fact.dealer))
        case facts.VoteOpened():
            return text(
                "told.vote" if fact.objector is None else "told.objection",
                name=scene.name(fact.seat),
                objector=scene.name(fact.objector or 0),
                word=quoted(fact.spelling, fact.reading, scene),
            )
        case facts.Argued() if scene.seat is None:
            return votes.argued(fact.seat, fact.argument, scene)
        case facts.VoteClosed():
            key = "passed" if fact.passed else "voted_down" if fact.no else "unanswered"
            count = votes.counted(fact.count, text)
            return text(f"told.{key}", word=escape(fact.spelling), count=count)
        case facts.SelfCounted():
            return text("told.counted", name=scene.name(fact.seat), word=escape(fact.spelling))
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
