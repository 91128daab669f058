"""How the lines of a claim are decided, and what is left of it afterwards."""

from collections.abc import Sequence

from engine.mahjong.cards import is_listed
from engine.mahjong.model import SEATS, Ballot, Claim, Deal, Line, Rules, Score, Seat, Tally
from engine.mahjong.tiles import MIN_WORD
from engine.mahjong.view import voters
from engine.mahjong.yaku import MINIMUM, base_points, score_hand
from engine.voting import Count, ThemeWord

WORD_LINES = ("unknown", "rare")


def needs_ballot(claim: Claim, seats: tuple[Seat, ...]) -> bool:
    has_voters = voters(seats, claim.seat) or claim.appeal == "ask"
    return bool(claim.lines and seats[claim.seat].human and has_voters)


def is_backed(line: Line, claim: Claim, deal: Deal | None, *, is_alone: bool) -> bool:
    """Whether the dictionary or a theme's list speaks for a line, so that it needs no yes."""
    if line.kind in ("conversation", "connection"):
        return False
    reading = claim.words[line.words[0]].reading
    # Nearly any two kana are some obscure word, which only another person can weed out.
    if line.kind == "rare" and not (is_alone and len(reading) == MIN_WORD):
        return True
    return deal is not None and is_listed(reading, deal.themes)


def judge_unvoted(
    claim: Claim, seats: tuple[Seat, ...], deal: Deal, rules: Rules
) -> tuple[Tally, ...]:
    """Decide the lines of a CPU or of a lone player, by the dictionary and the theme lists."""
    is_trusted = seats[claim.seat].human and (rules.honour or claim.appeal == "count")
    return tuple(
        Tally(line, is_trusted or is_backed(line, claim, deal, is_alone=True))
        for line in claim.lines
    )


def count_votes(
    ballot: Ballot, electorate: Sequence[int], deal: Deal | None = None
) -> tuple[Tally, ...] | None:
    """None until every line is certain. Without the deal, no theme's list is consulted."""
    claim = ballot.claim
    cast = {seat: vote for seat, vote in enumerate(ballot.votes) if vote is not None}
    silent = sum(seat in ballot.silent for seat in electorate)
    awaited = sum(seat not in cast for seat in electorate) - silent
    cast.update(enumerate(ballot.onlookers, SEATS))
    tallies = []
    for index, line in enumerate(claim.lines):
        agreed = tuple(seat for seat, rejected in cast.items() if index not in rejected)
        objected = tuple(seat for seat, rejected in cast.items() if index in rejected)
        passed = Count(len(agreed), len(objected), silent).result(
            awaited, is_backed=is_backed(line, claim, deal, is_alone=not electorate)
        )
        if passed is None:
            return None
        tallies.append(Tally(line, passed, agreed, objected, silent))
    return tuple(tallies)


def voted_in(tallies: Sequence[Tally]) -> list[int]:
    """The claim's words that somebody has said yes to, and that passed."""
    return [t.line.words[0] for t in tallies if t.passed and t.agreed and t.line.kind in WORD_LINES]


def failed_words(tallies: Sequence[Tally]) -> list[int]:
    """The claim's words that are not accepted as words."""
    return [
        tally.line.words[0]
        for tally in tallies
        if not tally.passed and tally.line.kind in WORD_LINES
    ]


def surviving_score(claim: Claim, tallies: Sequence[Tally]) -> Score:
    passed = [tally.line for tally in tallies if tally.passed]
    return score_hand(
        [word.reading for word in claim.words],
        is_open=any(word.open for word in claim.words),
        themed=sum(line.kind == "theme" for line in passed),
        conversation=sum(len(line.words) for line in passed if line.kind == "conversation"),
        claims_conversation=any(line.kind == "conversation" for line in claim.lines),
        connection=any(line.kind == "connection" for line in passed),
        bonuses=claim.bonuses,
    )


def is_enough(score: Score, rules: Rules) -> bool:
    return base_points(score) >= (MINIMUM if rules.four_point_minimum else 1)


def voted_for_themes(claim: Claim, tallies: Sequence[Tally], deal: Deal) -> list[ThemeWord]:
    """A ballot does not ask which of the themes a word fits, so it is given under each."""
    agreed = (t for t in tallies if t.passed and t.agreed and t.line.kind == "theme")
    return [
        ThemeWord(card.name, word.spelling, word.reading)
        for word in (claim.words[tally.line.words[0]] for tally in agreed)
        if not is_listed(word.reading, deal.themes)
        for card in deal.themes
    ]
