"""Scores, majorities, exam chips and graduation."""

from engine.game import Feat, Outcome, rank_by
from engine.majoris.areas import find_areas, owned_points
from engine.majoris.board import MATERIALS, Area
from engine.majoris.facts import GameScore, GameScored, MatchEnded, Standing
from engine.majoris.model import Hand, Rules, Table

CHIPS_BY_PLACE = {3: 1, 4: 2}


def areas_on(table: Table) -> tuple[Area, ...]:
    """Every area as it stands, with its worth and owner under this table's rules."""
    return find_areas(table.board, table.markers, table.rules.modifiers, solo=table.rules.solo)


def score_game(table: Table, hands: tuple[Hand, ...]) -> GameScored:
    rules, areas = table.rules, areas_on(table)
    penalties = [0 if rules.solo else len(hand) for hand in hands]
    points = [a - b for a, b in zip(owned_points(areas, rules.seats), penalties, strict=True)]
    owned = [[area for area in areas if area.owner == seat] for seat in range(rules.seats)]
    tiles = [
        tuple(sum(area.size for area in own if area.material == m) for m in MATERIALS)
        for own in owned
    ]
    most = [max(counts) for counts in zip(*tiles, strict=True)]
    standings = []
    for seat, standing in enumerate(table.standings):
        place = sum(other >= points[seat] for other in points)
        score = GameScore(
            points=points[seat],
            penalty=penalties[seat],
            area_tiles=tiles[seat],
            majorities=tuple(m for i, m in enumerate(MATERIALS) if 0 < tiles[seat][i] == most[i]),
            chips=CHIPS_BY_PLACE.get(place, 0) if rules.games > 1 and not owned[seat] else 0,
            best_area=max((area.points for area in owned[seat]), default=0),
        )
        standings.append(Standing((*standing.games, score)))
    return GameScored(
        table.game,
        rules.games,
        rules.modifiers,
        table.board,
        table.markers,
        areas,
        hands,
        tuple(standings),
    )


def _exam_rank(own: Standing) -> tuple[int, int, int]:
    """Graduates are told apart by points alone, as the published rules have it."""
    if own.graduates:
        return len(MATERIALS), 0, own.points
    return len(own.majorities), own.stand_ins, own.points


def final_result(rules: Rules, standings: tuple[Standing, ...]) -> MatchEnded:
    if rules.solo:
        return MatchEnded("passed" if standings[0].graduates else "failed", (1,), standings)
    if rules.games == 1:
        keys = [(own.points, sum(own.games[0].area_tiles)) for own in standings]
        return MatchEnded("points", rank_by(keys), standings)
    reason = "graduated" if any(own.graduates for own in standings) else "all_failed"
    return MatchEnded(reason, rank_by([_exam_rank(own) for own in standings]), standings)


def outcome_of(rules: Rules, standings: tuple[Standing, ...]) -> Outcome:
    result = final_result(rules, standings)
    feats = []
    for seat, standing in enumerate(standings):
        if standing.graduates and result.reason != "points":
            feats.append(Feat(seat, "solo_pass" if rules.solo else "graduation", standing.points))
        if best_area := max(game.best_area for game in standing.games):
            feats.append(Feat(seat, "best_area", best_area))
        if (best_game := max(game.points for game in standing.games)) > 0:
            feats.append(Feat(seat, "solo_score" if rules.solo else "best_game", best_game))
    points = tuple(standing.points for standing in standings)
    earlier = tuple(own.points - own.games[-1].points for own in standings if rules.games > 1)
    return Outcome(result.ranks, points, result.reason, rules.games, (), tuple(feats), earlier)
