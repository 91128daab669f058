"""`chabudai judge`: ask the word referee."""

import argparse
import codecs
import sys
import unicodedata
from collections.abc import Callable, Iterator

from bot.cli.streams import print_json
from bot.hosting.referee import load_referee
from bot.terminal.errors import BadInputError
from engine.kana import letters, next_kana
from engine.words.cleaning import as_hiragana, clean
from engine.words.senses import MOST_KANA, GameName, is_hiragana
from engine.words.verdict import Verdict
from engine.words.vocabulary import knows

_REASONS = {
    "unreadable": "it cannot be read as Japanese",
    "too_short": "it has fewer than 2 kana",
    "too_long": "it has more than {most} kana",
    "ends_in_n": "it ends in ん",
    "wrong_start": "it does not start with {after}",
    "not_a_noun": "it is not a noun",
    "real_person": "it is a real person",
    "person": "it looks like a person's name",
    "unknown": "the dictionary lacks it",
    "doubtful": "the dictionary cannot vouch for it",
}
_FITS = {None: "", True: " It fits the theme.", False: " It is not on the theme's list."}
_MOST_SHOWN = 40


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "words", nargs="*", metavar="WORD", help="with none, each line of standard input"
    )
    parser.add_argument("--game", choices=list(MOST_KANA), default="tanen", help="default: tanen")
    parser.add_argument("--after", metavar="KANA", help="the kana that a word must start with")
    parser.add_argument(
        "--theme",
        metavar="NAME",
        help="with --game mahjong: a theme card's Japanese or English name",
    )


def execute(args: argparse.Namespace) -> None:
    after = None if args.after is None else _one_kana(args.after)
    is_listed = None if args.theme is None else _theme_list(args.theme, args.game)
    referee = load_referee()
    for text in map(_without_surrogates, args.words) if args.words else _input_lines():
        verdict = referee.judge(text, game=args.game, after=after)
        fits = None
        if is_listed:
            # At a table the tiles pick the reading, so any usual one may be the one that fits.
            readings = (verdict.reading, *verdict.other_readings)
            fits = verdict.decision != "reject" and any(map(is_listed, readings))
        if args.json:
            print_json({**_fields(text, verdict, args.game), "fits": fits})
        else:
            print(_describe(text, verdict, args.game, after) + _FITS[fits], flush=True)


def _theme_list(name: str, game: GameName) -> Callable[[str], bool]:
    """A test of whether a reading counts for the named card."""
    if game != "mahjong":
        raise BadInputError("--theme needs --game mahjong")
    from difflib import get_close_matches

    from engine.mahjong.cards import is_listed
    from engine.mahjong.model import Card
    from engine.mahjong.themes import themes

    def folded(text: str) -> str:
        return " ".join(unicodedata.normalize("NFKC", text).casefold().split())

    names = {each: theme.name for theme in themes() for each in (theme.name, theme.english)}
    shown = {folded(each): each for each in names}
    if folded(name) not in shown:
        close = [each for each in shown if folded(name) and folded(name) in each]
        close = close[:3] or get_close_matches(folded(name), shown)
        hint = (
            f". Did you mean {' or '.join(repr(shown[each]) for each in close)}?" if close else ""
        )
        raise BadInputError(f"no theme card is called {name!r}{hint}")
    card = Card(names[shown[folded(name)]])
    return lambda reading: is_listed(reading, (card,))


def _one_kana(text: str) -> str:
    kana = as_hiragana(clean(text)[0])
    if len(kana) != 1 or not is_hiragana(kana):
        raise BadInputError(f"--after takes one kana, such as り, not {text!r}")
    return kana


def _without_surrogates(text: str) -> str:
    """Arguments that are not valid text arrive with surrogates, which JSON readers refuse."""
    return "".join("\ufffd" if "\ud800" <= letter <= "\udfff" else letter for letter in text)


def _input_lines() -> Iterator[str]:
    """Lines end at a line feed only, so that each gets exactly one verdict."""
    if sys.stdin is None:
        raise BadInputError("give a word, or lines on standard input")
    if sys.stdin.isatty():
        print("Type one word a line. Ctrl-C ends.", file=sys.stderr)
    for line in sys.stdin.buffer:
        yield _decode(line.removesuffix(b"\n").removesuffix(b"\r").removeprefix(codecs.BOM_UTF8))


def _decode(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeError:
        pass
    # Japanese Windows pipes Shift_JIS. Almost any bytes pass for that, so ask for kana as proof.
    try:
        text = line.decode("cp932")
    except UnicodeError:
        text = ""
    has_kana = any("ぁ" <= letter <= "ヶ" for letter in text)
    return text if has_kana else line.decode(errors="replace")


def _cpus_may_say(reading: str, game: GameName) -> bool:
    if knows(reading):
        return True
    if game != "mahjong":
        return False
    # Mahjong's CPUs also know the themes' words. Other runs should not pay for this import.
    from engine.mahjong.cards import is_on_any_list

    return is_on_any_list(reading)


def _fields(text: str, verdict: Verdict, game: GameName) -> dict[str, object]:
    reading = verdict.reading
    return {
        "input": text,
        "verdict": verdict.decision,
        "reason": verdict.reason,
        "reading": reading or None,
        "letters": letters(reading) or None,
        "next": next_kana(reading) or None,
        "familiar": verdict.familiar,
        "cpu": verdict.decision == "accept" and _cpus_may_say(reading, game),
        "written": verdict.written or None,
        "spelling": verdict.spelling or None,
        "word_class": verdict.word_class or None,
        "other_readings": verdict.other_readings,
    }


def _describe(text: str, verdict: Verdict, game: GameName, after: str | None) -> str:
    shown = verdict.spelling or repr(text[:_MOST_SHOWN]) + "…" * (len(text) > _MOST_SHOWN)
    if verdict.reading not in ("", shown):
        shown += f" ({verdict.reading})"
    if verdict.reason:
        why = _REASONS[verdict.reason].format(most=MOST_KANA[game], after=after)
        line = f"{shown}: {verdict.decision}, as {why}."
    else:
        how_known = "familiar" if verdict.familiar else "less familiar"
        line = f"{shown}: accept, a {how_known} {verdict.word_class}."
    if verdict.decision != "reject" and verdict.written not in ("", verdict.spelling):
        line += f" Written {verdict.written}."
    if verdict.decision != "reject" and game == "tanen":
        line += f" Takes {letters(verdict.reading)}. Next: {next_kana(verdict.reading)}."
    if verdict.other_readings:
        line += f" Also read {', '.join(verdict.other_readings)}."
    return line
