import re

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.ui.markup import clip, escape, one_line, plain

seeded = settings(derandomize=True, max_examples=200, deadline=None, database=None)
markup = st.text("\\*_~|`<>#[]():-@. 1aあ\n\x00")


@seeded
@given(markup)
def test_escaped_text_reads_as_typed_with_no_markup_left(text):
    escaped = escape(text)
    assert re.sub(r"\\(.)", r"\1", escaped).replace("\u200b", "") == one_line(text)
    assert not re.search(r"[\\*_~|`<>#\[\]\n]|@(?!\u200b)", re.sub(r"\\.", "", escaped))


@seeded
@given(st.text("aあ🍎"), st.integers(1, 20))
def test_clipped_text_fits_and_keeps_whole_characters(text, limit):
    clipped = clip(text, limit)
    assert len(clipped.encode("utf-16-le")) <= 2 * limit
    assert text.startswith(clipped.removesuffix("…"))
    assert (clipped == text) == (len(text.encode("utf-16-le")) <= 2 * limit)


def test_plain_takes_off_our_markup_and_gives_back_what_a_player_wrote():
    name = "**a_b** [x](y)"
    assert plain(f"### **{escape(name)}** [林檎](<https://example.test/a>)") == f"{name} 林檎"
