"""Compares what people saw with what was stored. Each judge yields a kind of fault and a detail."""

import json
import re
import time
from collections import Counter, defaultdict
from dataclasses import replace

from bot.tables.names import thread_title
from bot.ui.text import LANGUAGES
from engine import saves
from tests.benchmarks.crowd.ledger import presenter_of
from tests.benchmarks.crowd.reading import hand_in, table_of, viewer_of
from tests.harness.wording import says

FAULTS = {
    "lost": "confirmed moves lost",
    "twice": "moves applied twice",
    "stuck": "tables stuck",
    "closed": "matches closed",
    "unfair": "turns missed",
    "secret": "secrets shown to the wrong person",
    "error": "unhandled errors",
    "missing": "public moves missing",
    "repeated": "public moves repeated",
    "order": "public moves out of order",
    "worker": "workers that outlived the bot",
}

_JUNK = re.compile(r"zq(\d+)qz")
# How late a request that was delayed and retried may still take effect.
_LATEST_SECONDS = 30
# An edit that was on its way can sit out the long outage, and then show its viewer their old hand.
_STALEST_SECONDS = 120
_ABOUT_A_REMATCH = (
    *("dm.rematch", "lobby.rejoined", "lobby.ready"),
    *("call.waiting_deal", "call.waiting_rematch"),
)
"""These come with a table's controls, but tell no move."""


class Onlooker:
    """Notes every hand and every player's junk text that any version of any message shows."""

    def __init__(self, discord):
        self.hands = defaultdict(list)
        self.faults = []
        discord.subscribe(self._notice)

    def _notice(self, change):
        message = change.message
        if change.kind not in ("create", "edit") or not message.author.bot:
            return
        viewer = viewer_of(message)
        viewer_id = viewer.id if viewer else 0
        if (hand := hand_in(message)) is not None:
            self.hands[table_of(message)].append((viewer_id, hand, time.time()))
        if set(_JUNK.findall(message.text)) - {str(viewer_id)}:
            self.faults.append(("secret", f"another's typed text is in {message}"))
        if "Something went wrong" in message.text:
            self.faults.append(("error", f"a player was shown {message}"))


def _made(attempt, entry):
    action = bytes(entry.action).decode()
    in_time = attempt.sent <= entry.at <= min(attempt.answered, attempt.sent + _LATEST_SECONDS)
    return in_time and json.loads(action)["type"] == attempt.action and attempt.mark in action


def judge_attempts(ledger, user_id, attempts):
    """Each stored action needs a wish of its own, and each confirmed wish a stored action."""
    seat, name = ledger.table.seat_of(user_id), ledger.table.id
    entries = [e for e in ledger.entries if e.cause == "player" and e.seat == seat]
    # A discard that is tapped on a stale panel, while the tiles spell words, spells its tile.
    attempts = attempts + [
        replace(a, wish=object(), action="Arrange")
        for a in attempts
        if a.action == "Discard" and not a.confirmed
    ]
    granted = set()
    for entry in entries:
        behind = [a for a in attempts if a.wish not in granted and _made(a, entry)]
        if behind:
            granted.add(max(behind, key=lambda a: (a.answered < float("inf"), a.sent)).wish)
        else:
            yield "twice", f"{name}: nobody asked for entry {entry.seq}, {bytes(entry.action)}"
    # A second try of the same wish may be confirmed by the screen that shows the first.
    made = {a.wish for a in attempts if any(_made(a, entry) for entry in entries)}
    for attempt in attempts:
        if attempt.confirmed and attempt.wish not in made:
            yield "lost", f"{name}: {attempt}"


def judge_lines(ledger, user_id, sightings):
    """Every line that was ever shown must be in the log, for that audience."""

    def lines_for(seats):
        told = [item for seat in seats for item in ledger.told(seat)]
        return {line.strip() for item in told for line in item.text.splitlines()}

    shown = {line.strip() for _, content in sightings for line in content.splitlines()}
    shown = {line for line in shown if not says(line, *_ABOUT_A_REMATCH)}
    catalog = presenter_of(ledger.table.game).catalog
    shown -= {f"-# ↓ {thread_title(ledger.table, catalog[language])}" for language in LANGUAGES}
    if unexplained := shown - lines_for([ledger.table.seat_of(user_id)]):
        anyones = lines_for(range(len(ledger.table.players)))
        for line in unexplained:
            yield "secret" if line in anyones else "lost", f"{ledger.table.id}: showed {line!r}"


def judge_hands(ledger, sightings):
    """A hand on a screen must be one that its viewer has just held, by a replay of the log."""
    table, history = ledger.table, list(ledger.states())
    if history and saves.encode(history[-1][1]) != bytes(table.state):
        yield "lost", f"{table.id}: the log does not lead to the snapshot"
    held = defaultdict(list)
    ends = [entry.at for entry, _ in history[1:]] + [float("inf")]
    for (entry, state), end in zip(history, ends, strict=False):
        for seat, hand in enumerate(state.hands):
            held[seat, "".join(sorted(getattr(hand, "tiles", hand)))].append((entry.at, end))
    for user_id, hand, at in sightings:
        spans = held.get((table.seat_of(user_id), hand), ())
        if not any(start <= at <= end + _STALEST_SECONDS for start, end in spans):
            yield "secret", f"{table.id}: {user_id or 'the channel'} was shown the hand {hand}"


def judge_channel(ledger, posts, until):
    """The channel, read from the top, must tell the log. Entries after `until` may be absent."""
    told = [(item, line.strip()) for item in ledger.told(None) for line in item.text.splitlines()]
    everything = [line for _, line in told]
    due = [line for item, line in told if item.entry.at <= until]
    posted = []
    for _, post in sorted(posts.items()):
        posted += [line.strip() for line in post.content.splitlines()]
        is_result = post.embeds and not post.components and "<#" not in post.text
        posted += [post.embeds[0].get("title", "")] if is_result else []
    # Whom no DM reaches is offered a rematch in the channel, which may happen once.
    for offer in {line for line in posted if says(line, "dm.rematch")}:
        posted.remove(offer)
    missing, repeated = Counter(due) - Counter(posted), Counter(posted) - Counter(everything)
    for kind, lines in (("missing", missing), ("repeated", repeated)):
        yield from ((kind, f"{ledger.table.id}: {line!r}") for line in lines.elements())
    if not missing and not repeated:
        for line, expected in zip(posted, everything, strict=False):
            if line != expected:
                yield "order", f"{ledger.table.id}: {line!r} stands where {expected!r} belongs"


def judge_channels(stored, crowd, until):
    for table_id, ledger in stored.items():
        yield from judge_channel(ledger, crowd.posts[table_id], until)


def judge_tables(stored, crowd, onlooker):
    yield from onlooker.faults
    attempts = defaultdict(list)
    for attempt in (attempt for player in crowd.players for attempt in player.attempts):
        attempts[attempt.table, attempt.user_id].append(attempt)
    for table_id in (crowd.posts.keys() | onlooker.hands.keys()) - stored.keys() - {""}:
        yield "lost", f"{table_id}: shown, but never stored"
    for user_id, hand, _ in onlooker.hands[""]:
        yield "secret", f"{user_id or 'the channel'} was shown the hand {hand} outside any panel"
    for table_id, ledger in stored.items():
        if ledger.table.status == "closed":
            yield "closed", f"{table_id}: closed as {ledger.table.close_reason}"
        for entry in ledger.entries:
            if any(note.kind in ("timeout", "asleep") for note in entry.notes):
                yield "unfair", f"{table_id}: seat {entry.seat} at entry {entry.seq}"
        yield from judge_hands(ledger, onlooker.hands[table_id])
        for player in ledger.table.people:
            yield from judge_attempts(ledger, player.user_id, attempts[table_id, player.user_id])
    for (table_id, user_id), sightings in crowd.sightings.items():
        if table_id in stored:
            yield from judge_lines(stored[table_id], user_id, sightings)
