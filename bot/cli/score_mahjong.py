"""`chabudai score mahjong`: what a hand is worth if every vote passes."""

import argparse
import sys
from collections.abc import Sequence

from bot.cli.streams import print_json
from bot.hosting.referee import load_referee
from bot.terminal.errors import BadInputError
from engine.kana import LONG
from engine.mahjong.model import Score
from engine.mahjong.tiles import HAND_SIZE, is_spellable
from engine.mahjong.word_list import split_words
from engine.mahjong.yaku import BONUSES, payments, repeated_word, score_hand, shape_fault
from engine.words.cleaning import as_hiragana, clean
from engine.words.referee import Referee

_MOST_SHOWN = 40
_SWITCHES = {
    "open": "the hand has a called word",
    "connection": "all the words are linked",
    "riichi": "riichi was declared",
    "ippatsu": "won within one lap of riichi",
    "tsumo": "won on the player's own draw; without it, a ron",
    "last-tile": "won on the last draw or the last discard",
    "dealer": "the winner is the dealer",
}
_REASONS = {
    "tile_count": f"a hand has {HAND_SIZE} tiles, and these words take {{tiles}}",
    "single_tile": "a word needs at least 2 tiles",
    "repeated_word": "{repeated} appears twice",
    "no_yaku": "it has no yaku that can make a win",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "words", nargs="+", metavar="WORD", help="in any script; for shiritori, in chain order"
    )
    for flag, what in (("theme", "fit a theme card"), ("conversation", "make a conversation")):
        parser.add_argument(f"--{flag}", type=int, default=0, metavar="N", help=f"N words {what}")
    for flag, meaning in _SWITCHES.items():
        parser.add_argument(f"--{flag}", action="store_true", help=meaning)


def _unreadable(text: str) -> BadInputError:
    shown = repr(text[:_MOST_SHOWN]) + "…" * (len(text) > _MOST_SHOWN)
    return BadInputError(f"cannot read {shown} as a word: write it in kana, not starting with ー")


def _words(arguments: Sequence[str]) -> list[str]:
    """A whole hand in one pair of quotes is as good as a word an argument."""
    words = []
    for argument in arguments:
        if not (pieces := split_words(argument)):
            raise _unreadable(argument)
        words += pieces
    return words


def _check_flags(args: argparse.Namespace, words: int) -> None:
    for flag in ("theme", "conversation"):
        if not 0 <= (count := getattr(args, flag)) <= words:
            raise BadInputError(f"--{flag} must be from 0 to the hand's {words} words, not {count}")


def _bonuses(args: argparse.Namespace) -> list[str]:
    """A flag that this hand cannot earn scores nothing, as the table of yaku has it."""
    if args.riichi and args.open:
        print("--riichi scores nothing: it needs a closed hand.", file=sys.stderr)
    if args.ippatsu and not args.riichi:
        print("--ippatsu scores nothing: it needs --riichi.", file=sys.stderr)
    return [key for key in BONUSES if getattr(args, key) and (args.riichi or key != "ippatsu")]


def _read(referee: Referee, words: Sequence[str]) -> tuple[str, ...]:
    """Each word's usual reading, unless another usual one brings the hand to 14 tiles."""
    usual: list[str] = []
    by_size: dict[int, tuple[int, tuple[str, ...]]] = {0: (0, ())}
    for word in words:
        verdict = referee.judge(word, game="mahjong")
        # The referee does not read text that is far too long, but its kana can still be counted.
        first = verdict.reading or as_hiragana(clean(word)[0])
        readings = list(filter(is_spellable, (first, *verdict.other_readings)))
        if first == LONG:
            # A ー that is left over is a single tile like any other.
            readings = [LONG]
        if not readings:
            raise _unreadable(word)
        usual.append(readings[0])
        longer = [
            (size + len(reading), (oddness + rank, (*chosen, reading)))
            for size, (oddness, chosen) in by_size.items()
            for rank, reading in enumerate(readings)
            if size + len(reading) <= HAND_SIZE
        ]
        by_size = dict(sorted(longer, reverse=True))
    return by_size[HAND_SIZE][1] if HAND_SIZE in by_size else tuple(usual)


def _score(args: argparse.Namespace, readings: Sequence[str]) -> Score:
    return score_hand(
        readings,
        is_open=args.open,
        themed=args.theme,
        conversation=args.conversation,
        connection=args.connection,
        bonuses=_bonuses(args),
    )


def _debts(args: argparse.Namespace, points: int) -> list[int]:
    paid = payments(
        points, winner=0, dealer=0 if args.dealer else 1, discarder=None if args.tsumo else 2
    )
    return sorted((-change for change in paid if change < 0), reverse=True)


def _who_pays(args: argparse.Namespace, debts: Sequence[int]) -> str:
    if not args.tsumo:
        return f"The discarder pays {debts[0]}."
    if args.dealer:
        return f"Each player pays {debts[0]}."
    return f"The dealer pays {debts[0]}, and the other two {debts[1]} each."


def execute(args: argparse.Namespace) -> None:
    words = _words(args.words)
    _check_flags(args, len(words))
    referee = load_referee()
    readings = _read(referee, words)
    fault = shape_fault(readings)
    score = Score() if fault else _score(args, readings)
    reason = fault or (None if score.points else "no_yaku")
    tiles, debts = sum(map(len, readings)), _debts(args, score.points)
    needs_vote = [
        word
        for word, reading in zip(words, readings, strict=True)
        if referee.judge(word, game="mahjong", reading=reading).decision == "vote"
    ]
    if args.json:
        print_json(
            {
                "win": reason is None,
                "reason": reason,
                "tiles": tiles,
                "yaku": dict(score.yaku),
                "points": score.points,
                "payments": debts,
                "needs_vote": needs_vote,
                "readings": readings,
            }
        )
        return
    print(*readings)
    if reason:
        print(f"No win: {_REASONS[reason].format(tiles=tiles, repeated=repeated_word(readings))}.")
    else:
        for key, points in (*score.yaku, ("total", score.points)):
            print(f"  {key:<13}{points:>3}")
        print(_who_pays(args, debts))
    if needs_vote:
        print("Needs a vote:", *needs_vote)
