"""The phrases that mahjong's screens share."""

from collections.abc import Sequence

from bot.screens import votes
from bot.screens.scene import Scene
from bot.ui.markup import clip
from bot.ui.text import Text, explain
from cogs.mahjong.pictures import Groups
from engine.game import Refusal
from engine.kana import to_hiragana
from engine.mahjong.ballots import WORD_LINES
from engine.mahjong.model import SEATS, Card, Claim, Deal, Laid, Line, Score, Tally, Word
from engine.mahjong.tiles import MIN_WORD
from engine.mahjong.view import View
from engine.words.verdict import Verdict

COLOUR = 0x2E8B64

_TILE_DETAILS = ("missing", "spare", "tile")


def kana(tiles: str) -> str:
    return "".join(f"［{tile}］" for tile in tiles)


def word(said: Word | Laid | Verdict, text: Text) -> str:
    """A word with its reading, unless it is spelt in kana."""
    if said.reading in (to_hiragana(said.spelling), ""):
        return text.quote(said.spelling)
    return text("word", spelling=text.quote(said.spelling), reading=text.quote(said.reading))


def words(said: Sequence[Word | Laid | Verdict], text: Text) -> str:
    return text("between").join(word(each, text) for each in said)


def spelt(groups: Groups, text: Text) -> str:
    """Tiles as plain text, for alt text and for channels without pictures."""
    parts = []
    for group in groups:
        tiles = [f"（{tile}）" if i in group.gaps else tile for i, tile in enumerate(group.tiles)]
        joined = (" " if group.face == "loose" else "").join(tiles)
        parts.append(text(f"group.{group.face}", tiles=joined))
    return " ".join(parts)


def theme_names(cards: Sequence[Card], text: Text) -> str:
    """As plain text."""
    names = (
        card.english if card.english and text.language == "en" else card.name for card in cards
    )
    return text("theme.between").join(names)


def themes(cards: Sequence[Card], text: Text) -> str:
    return text("theme.line", themes=text.quote(theme_names(cards, text)))


def is_over_limit(view: View) -> bool:
    if not view.rules.one_short_word:
        return False
    laid = [word.tiles for word in view.me.open_words] + [g.tiles for g in view.layout.groups]
    return sum(len(tiles) == MIN_WORD for tiles in laid) > 1


def short_word_limit(view: View, text: Text) -> str:
    """For where words are laid. It warns once a hand has too many."""
    if not view.rules.one_short_word or view.seat is None:
        return ""
    return text("hand.over_limit" if is_over_limit(view) else "hand.short_limit")


def hand_name(deal: Deal, text: Text) -> str:
    name = text("deal.name", round=deal.moved // SEATS + 1, hand=deal.moved % SEATS + 1)
    return name + (text("deal.repeat", count=deal.repeats) if deal.repeats else "")


def is_one_hand(scene: Scene) -> bool:
    return scene.preset == "quick"


def table_title(deal: Deal, wall: int, scene: Scene) -> str:
    text = scene.text
    hand = text("game.title") if is_one_hand(scene) else hand_name(deal, text)
    return text("table.title", hand=hand, wall=wall)


def clock(outcome: str, seat: int | None, scene: Scene, tile: str = "") -> str:
    """A seat's clock, and what happens when it runs out. Empty if none is running."""
    running = scene.clock(seat)
    return running and scene.text(f"expiry.{outcome}", clock=running, tile=tile)


def cost_of_counting(scene: Scene) -> str:
    """Someone who began alone has no rating to lose."""
    return scene.text("cost.unranked" if scene.is_solitary else "cost.unrated")


def question(line: Line, claim: Claim, text: Text) -> str:
    """What one line of a ballot asks, as plain text."""
    spellings = text("between").join(claim.words[index].spelling for index in line.words)
    return text(f"line.{line.kind}", words=spellings, connection=claim.connection)


def matched(line: Line, claim: Claim, text: Text) -> str:
    """What the dictionary took a line's word for, to follow its question."""
    if line.kind not in WORD_LINES:
        return ""
    laid = claim.words[line.words[0]]
    return text.styled("\n-# {}", votes.gloss(laid.written, laid.reading, text))


def _why(tally: Tally, text: Text) -> str:
    if tally.is_answered:
        return votes.counted(tally.count, text)
    if tally.passed:
        return ""
    return text("tally.unanswered" if tally.silent else f"unbacked.{tally.line.kind}")


def tallies(decided: Sequence[Tally], claim: Claim, text: Text) -> list[str]:
    """How each line went. An unopposed rare word is named only to show what it was taken for."""
    lines = []
    for tally in decided:
        why, gloss = _why(tally, text), matched(tally.line, claim, text)
        if why or gloss or tally.line.kind != "rare":
            spellings = text("between").join(claim.words[i].spelling for i in tally.line.words)
            about = text(f"tally.{tally.line.kind}", words=spellings, connection=claim.connection)
            note = why and text("vote.aside", note=why)
            lines.append(f"{'⭕' if tally.passed else '❌'} {text.quote(about)}{note}{gloss}")
    return lines


def score(scored: Score, text: Text) -> str:
    yaku = (text("score.yaku", name=text(f"yaku.{key}"), points=n) for key, n in scored.yaku)
    return text("score.total", points=scored.points, yaku=text("score.plus").join(yaku))


def refusal(refused: Refusal, text: Text) -> str:
    code, details = refused.code, dict(refused.details)
    for name in _TILE_DETAILS:
        if name in details:
            details[name] = kana(clip(str(details[name]), 20)) or text("none")
    if "limit" in details:
        details["most"] = details["limit"]
    if (specific := f"rejected.{details.get('reason')}") in text:
        return text(specific, word=text.quote(str(details["word"])))
    return explain(Refusal(code, details), text)
