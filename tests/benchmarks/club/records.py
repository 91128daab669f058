"""Standings, statistics, boards and exports agree."""

import csv
import io
import json
import re
from collections import Counter

from tests.cogs.records.support import answer, clicked
from tests.harness.wording import says


def _seats(rows, place):
    return [(row["name"], int(row[place]), int(row["score"])) for row in rows]


def _wins(sheet):
    matches = {}
    for row in sheet:
        matches.setdefault(row["match"], []).append(row)
    for rows in matches.values():
        stayed = {row["place"] for row in rows if row["walked_out"] == "0"}
        is_drawn = len({row["score"] for row in rows}) == len(stayed) == 1
        for row in () if is_drawn else rows:
            if (row["place"], row["rated"], row["walked_out"]) == ("1", "1", "0"):
                yield row["name"]


def _highlights(sheet, table_id):
    """The first wins and streaks that a match may claim, as names with counts of wins in a row."""
    matches = {}
    for row in sheet:
        matches.setdefault(row["match"].lstrip("'"), []).append(row)
    game, runs, winners = matches[table_id][0]["game"], Counter(), set()
    for match, rows in matches.items():
        if rows[0]["game"] != game or len(rows) == 1:
            continue
        won = set(_wins(rows))
        for name in {row["name"] for row in rows}:
            runs[name] = runs[name] + 1 if name in won else 0
        if match == table_id:
            return won - winners, {(name, runs[name]) for name in won}
        winners |= won
    return set(), set()


class Records:
    """A manager who never plays reads them all, in a channel of their own."""

    def __init__(self, day):
        self._day, self._club, discord = day, day.club, day.club.discord
        self._auditor = discord.add_person("auditor", day.club.guild, manager=True)
        self._office = discord.add_channel(day.club.guild, "office")

    async def _ask(self, name, **options):
        return await answer(self._club, self._auditor, name, self._office, **options)

    async def _click(self, custom_id):
        return await clicked(self._club, self._auditor, await self._ask("settings"), custom_id)

    async def check(self, step):
        ended = [move.new.table for move in step.moves if move.ends]
        finished = [t for t in ended if t.status == "finished" and t.is_public and t.guild_id]
        if not finished and not step.control.startswith("forget:"):
            return
        files = (await self._click("results-csv:")).attachments
        sheet = [
            row for f in files for row in csv.DictReader(io.StringIO(f.data.decode("utf-8-sig")))
        ]
        for table in finished:
            self._day.counts["matches finished"] += 1
            async for fault in self._of_a_match(step, table, sheet):
                yield fault
        async for fault in self._of_careers(sheet):
            yield fault

    async def _of_a_match(self, step, table, sheet):
        replay = await self._ask("replay", match=table.id)
        export = await (await self._club.press(self._auditor, replay, "Export")).reply()
        exported = _seats(json.loads(export.attachments[0].data)["seats"], "rank")
        listed = _seats((row for row in sheet if row["match"].lstrip("'") == table.id), "place")
        if [seat[1:] for seat in exported] != [seat[1:] for seat in listed] or any(
            ours[0] not in ("", theirs[0]) for ours, theirs in zip(listed, exported, strict=True)
        ):
            yield f"the export of {table.id} has {exported}, and the spreadsheet {listed}"
        scores = [score for _, _, score in sorted(listed, key=lambda seat: seat[1])]
        cards = [
            card.get("description", "")
            for sight in step.sights
            if sight.is_about(table.id) and table.id in sight.look.controls
            for card in sight.message.embeds
            if says(card.get("title", ""), "end.title")
        ]
        firsts, streaks = _highlights(sheet, table.id)
        for highlight in table.ending.highlights:
            name = listed[highlight.seat][0]
            truths = {"first_win": name in firsts, "streak": (name, highlight.figure) in streaks}
            if name and not truths.get(highlight.kind, True):
                yield f"{table.id} claims {highlight}, which the spreadsheet does not bear out"
        for card in cards or [""]:
            shown = [int(score) for score in re.findall(r"[·　] ?\*\*(-?\d+)点?\*\*", card)]
            if shown[-len(scores) :] != scores:
                yield f"the standings of {table.id} show {shown}, and the spreadsheet {scores}"

    async def _of_careers(self, sheet):
        played, wins = Counter(row["name"] for row in sheet if row["name"]), Counter(_wins(sheet))
        for measure, counted in (("played", played), ("wins", wins)):
            board = (await self._click(f"board::{measure}::1")).text
            shown = {name: int(n) for name, n in re.findall(r"(\w+) · \*\*(\d+)", board) if int(n)}
            if shown != {name: count for name, count in counted.items() if name}:
                yield f"the board of {measure} has {shown}, and the spreadsheet {dict(counted)}"
        gallery = await self._click("gallery:")
        unhelped = {(r["match"].lstrip("'"), r["name"]) for r in sheet if r["rated"] == "1"}
        for option in gallery.selects[0]["options"] if gallery.selects else ():
            if (option["value"], option["label"].split(" · ")[1]) not in unhelped:
                yield f"the gallery has {option}, which is no unhelped seat of the spreadsheet"
        seats = Counter(row["match"] for row in sheet)
        person = self._day.rng.choice(self._day.members.present)
        stats = await self._ask("stats", member=person)
        shown = sum(map(int, re.findall(r"(?m)^(\d+) match", stats.text)))
        rows = [row for row in sheet if row["name"] == person.name]
        if not sum(seats[row["match"]] > 1 for row in rows) <= shown <= len(rows):
            yield f"the statistics of {person.name} count {shown} matches of {len(rows)}"
