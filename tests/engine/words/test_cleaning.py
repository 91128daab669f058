import pytest

from engine.words.cleaning import clean


@pytest.mark.parametrize(
    "text",
    [
        *("||ねこ||", "**ねこ**", "__ねこ__", "~~ねこ~~", "`ねこ`", "```\nねこ\n```"),
        *("> ねこ", "# ねこ", "-# ねこ", "- ねこ", "1. ねこ", "[ねこ](https://example.com/a)"),
        *("ねこ<:cat_2:123456789012345678>", "<a:cat:12>ねこ", ":cat:ねこ", "<t:1:R>ねこ"),
        *("<@123> ねこ", "<@&123>ねこ", "<#123>ねこ", "@everyone ねこ", "ねこ https://example.com"),
        *("ねこ™", "ねこ🈁", "1️⃣ねこ", "👨‍👩‍👧ねこ", "ねこ〰️", "ねこℹ️", "①ねこ"),
        *("ね\u200bこ\ufe0f", "\ufeffねこ\u202e", "ね\u3164こ", "\ud800ねこ", "ね\0こ", "ね゛こ"),
        *("ねこ笑", "ねこ 笑笑", "ねこ(笑", "ねこ☆彡", "ねこorz", "ねこ :D", "ねこT_T"),
        *("ねこ(^o^)ノ", "ねこ（ ´ ▽ ` ）ﾉｼ", "ねこo(^▽^)o", "ねこΣ(ﾟДﾟ)", "ねこฅ^•ω•^ฅ"),
        *("ねこm(_ _)m", "/say ねこ", "じゃあ、ねこ", "えーっと…ねこ"),
        *(
            "ねこw",
            "ねこｗｗｗ",
            "ねこ(笑)",
            "(ねこ)",
            "ねこ(*´ω｀*)",
            "ヽ(´▽`)ノねこ",
            "『ね・こ』。",
        ),
    ],
)
def test_decoration_is_dropped(text):
    assert clean(text)[0] == "ねこ"


@pytest.mark.parametrize("dash", "〜～~-－ｰ—―−")
def test_dashes_after_kana_are_long_vowels(dash):
    assert clean(f"こ{dash}ひ{dash}")[0] == "こーひー"


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("猫〜", "猫"),
        ("T-シャツ", "Tシャツ"),
        ("⽝", "犬"),
        ("葛\U000e0100飾", "葛飾"),
        ("は゜ん", "ぱん"),
        ("爆笑", "爆笑"),
        ("(^^)ノート", "ノート"),
        ("バナヽ(^^)", "バナヽ"),
        ("(ねこ！)", "ねこ"),
        ("じゃあ、", "じゃあ"),
        ("ルパンⅢ世", "ルパン3世"),
    ],
)
def test_what_remains_is_normalised(text, word):
    assert clean(text)[0] == word
