"""How the lines of a claim are decided, and what is left of it afterwards."""

from collections.abc import Sequence

from engine.mahjong.cards import is_listed
from engine.mahjong.model import Ballot, Claim, Deal, Line, Rules, Score, Seat, Tally
from engine.mahjong.view import voters
from engine.mahjong.yaku import MINIMUM, base_points, score_hand


def needs_ballot(claim: Claim, seats: tuple[Seat, ...]) -> bool:
    return bool(claim.lines and seats[claim.seat].human and voters(seats, claim.seat))


def judge_unvoted(
    claim: Claim, seats: tuple[Seat, ...], deal: Deal, rules: Rules
) -> tuple[Tally, ...]:
    """Decide the lines of a CPU or of a lone player, by the dictionary and the theme lists."""

    def passes(line: Line) -> bool:
        if line.kind == "rare" or (rules.honour and seats[claim.seat].human):
            return True
        return line.kind == "theme" and is_listed(claim.words[line.words[0]].reading, deal.themes)

    return tuple(Tally(line, passes(line)) for line in claim.lines)


def count_votes(ballot: Ballot, electorate: Sequence[int]) -> tuple[Tally, ...] | None:
    """Half or more must agree to a line. None until every line is certain."""
    needed = (len(electorate) + 1) // 2
    cast = {seat: vote for seat in electorate if (vote := ballot.votes[seat]) is not None}
    tallies = []
    for index, line in enumerate(ballot.claim.lines):
        agreed = tuple(seat for seat, rejected in cast.items() if index not in rejected)
        objected = tuple(seat for seat, rejected in cast.items() if index in rejected)
        if len(agreed) < needed <= len(electorate) - len(objected):
            return None
        tallies.append(Tally(line, len(agreed) >= needed, agreed, objected))
    return tuple(tallies)


def failed_words(tallies: Sequence[Tally]) -> list[int]:
    """The claim's words that are not accepted as words."""
    return [
        tally.line.words[0]
        for tally in tallies
        if not tally.passed and tally.line.kind in ("unknown", "rare")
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
