import csv
import io
import zipfile

import pytest

from bot.records import spreadsheet
from tests.cogs.records.support import result, store

AT_RISK = (
    *("=1+1", "+81", "-x", "@SUM(A1)", "＝1", " =1", "#N/A", "'quoted", "007", "1E5", "１２３"),
    *("1-2", "3月4日", "(5)", "$5", ".5", "TRUE", "Mar-1", "may 5", "R2.1.1", "令和2年1月1日"),
)


@pytest.mark.parametrize("name", AT_RISK)
def test_what_a_spreadsheet_would_run_or_convert_is_marked_as_text(name):
    assert spreadsheet.as_text(name) == f"'{name}"


@pytest.mark.parametrize("name", ["fox", "たぬき", "🦊", "May", "mark2go", "R2D2", 'a,"b"', ""])
def test_other_names_stay_as_they_are(name):
    assert spreadsheet.as_text(name) == name


async def test_a_large_file_is_read_in_pieces_and_zipped(database, monkeypatch):
    await store(database, 7, [result(1, 2) for _ in range(7)])
    whole = await spreadsheet.results_file(database, 7)
    assert len(list(csv.reader(io.StringIO(whole.data.decode())))) == 15
    monkeypatch.setattr(spreadsheet, "_MATCHES_AT_ONCE", 3)
    monkeypatch.setattr(spreadsheet, "_LARGEST_PLAIN_BYTES", 100)
    packed = await spreadsheet.results_file(database, 7)
    assert zipfile.ZipFile(io.BytesIO(packed.data)).read(whole.name) == whole.data
