import re
from urllib.parse import unquote

import pytest

from bot.screens.votes import dictionary_link
from bot.ui.text import SHARED


def test_the_link_shows_the_spelling_and_makes_no_preview():
    assert (
        dictionary_link("林檎", SHARED["ja"])
        == "[林檎](<https://www.weblio.jp/content/%E6%9E%97%E6%AA%8E>)"
    )


@pytest.mark.parametrize("text", ["a](b)", "x>) @everyone", "../?q=#", "*a* b"])
def test_no_spelling_can_leave_the_link(text):
    label, address = re.fullmatch(
        r"\[((?:\\.|[^][\\])*)\]\(<https://www.weblio.jp/content/([\w%.~-]*)>\)",
        dictionary_link(text, SHARED["ja"]),
    ).groups()
    assert unquote(address) == text
    assert "@everyone" not in label


def test_no_spelling_gives_no_link():
    assert dictionary_link("", SHARED["ja"]) == ""
