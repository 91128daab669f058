import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.words.list_rows import MOST_BYTES, MOST_WORDS, Dictionary, WordListError
from engine.words.referee import open_referee
from engine.words.wordlist import ListedWord, export_word_list, parse_word_list, text_of_file

WORDS = [
    ListedWord("ヌヘモラ", "ぬへもら"),
    ListedWord("工場", "こうば"),
    ListedWord("林檎", "りんご", allowed=False),
]


def parse(text, encoding="utf-8", ban=False):
    data = text if isinstance(text, bytes) else text.encode(encoding)
    return read(data, ban=ban).words


def read(data, ban=False):
    dictionary = Dictionary(
        open_referee().readings, open_referee().knows, open_referee().is_guessed
    )
    return parse_word_list(text_of_file(data), dictionary, ban=ban)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
@pytest.mark.parametrize(
    "text",
    [
        "word,reading,status\nヌヘモラ,,allow\n工場,こうば,\n林檎,,ban\n",
        "ヌヘモラ\r\n\r\n工場,コウバ\r\n林檎,禁止\r\nぬへもら",
        "sep=;\n状態;メモ;単語;読み\n許可;a,b;ﾇﾍﾓﾗ;\n;;;\n;;工場;こうば\nNG;;林檎;\n",
        'うちの言葉\n\n\t"Word"\t"Reading"\t"Status"\n\tヌヘモラ\n\t工場\tこうば\n\t林檎\t\tBAN\n',
        "# ours\nヌヘモラ\n工場（こうば）\n林檎、りんご、×\n",
        "言葉、読み、状態\nヌヘモラ\n工場、こうば\n林檎、、禁止。\n",
        "allow,ヌヘモラ\nallow,工場,こうば\nban,林檎\n",
        "追加：ヌヘモラ、工場（こうば）\n禁止：林檎\n",
        "ヌヘモラ\n工場　こうば\n林檎 禁止\n",
    ],
)
def test_every_layout_gives_the_same_words(text, encoding):
    assert parse(text, encoding) == WORDS


@pytest.mark.parametrize(
    ("text", "problem", "line"),
    [
        ("ねこ\n\n!!\n", "no_word", 3),
        ("ねこ\nqwrty\n", "no_reading", 2),
        ("word,reading\nりんご,ごりら\n", "bad_reading", 2),
        ("word,reading\nりんご,りんご,らっぱ\n", "extra_cells", 2),
        ("馬鹿,ばか,ban,メモ\n", "extra_cells", 1),
        ("猫,cat\n", "bad_reading", 1),
        ("ねこ\n蚊\n", "bad_length", 2),
        ("ねこ,,maybe\n", "bad_status", 1),
        ("ねこ,allow\n猫,ban\n", "conflict", 2),
        ('ねこ\n"いぬ\nさる\n', "bad_csv", 2),
        (" \n,,\n", "empty", 0),
        (b"PK\x03\x04", "workbook", 0),
        (b"\x89PNG\r\n\x1a\n\0\0\0\r", "not_text", 0),
        pytest.param("ねこ\n" * (MOST_WORDS + 1), "too_many", 0, id="too_many"),
        pytest.param("ねこ," * 100_000, "too_many", 1, id="too_many_on_a_line"),
        pytest.param("ね" + "、 " * 30_000 + "(", "bad_length", 1, id="many_separators"),
        pytest.param(" " * (MOST_BYTES + 1), "too_large", 0, id="too_large"),
    ],
)
def test_a_fault_is_named_with_its_line(text, problem, line):
    with pytest.raises(WordListError) as caught:
        parse(text)
    assert (caught.value.problem, caught.value.line) == (problem, line)
    assert str(caught.value).startswith(f"line {line}: ") == bool(line)


@pytest.mark.parametrize("ban", [False, True])
@pytest.mark.parametrize(
    "text",
    [
        *(
            "林檎、あほ",
            "林檎 あほ",
            "林檎　あほ。",
            "林檎・あほ",
            "林檎／あほ",
            "「林檎」「あほ」",
        ),
        *(
            "・林檎\n・あほ",
            "1. 林檎\n2. あほ",
            "- 林檎\n- あほ",
            "林檎（りんご）、あほ",
            "林檎 (りんご) あほ",
        ),
        *("林檎、りんご、あほ", "りんご,あほ", "りんご, あほ,", "ringo aho", "林檎,ringo\nアホ"),
    ],
)
def test_words_are_split_as_people_type_them(text, ban):
    found = [(word.reading, word.allowed) for word in parse(text, ban=ban)]
    assert found == [("りんご", not ban), ("あほ", not ban)]


def test_a_column_teaches_a_reading_but_never_spares_a_banned_spelling():
    assert parse("林檎,あっぷる") == [ListedWord("林檎", "あっぷる")]
    for text in ("林檎,あっぷる", "word,reading\n林檎,あっぷる"):
        assert {word.reading for word in parse(text, ban=True)} == {"りんご", "あっぷる"}


def test_a_status_covers_its_whole_line():
    assert [word.allowed for word in parse("ばか、あほ、まぬけ 禁止\nねこ")] == [False] * 3 + [True]


def test_a_dot_inside_a_name_does_not_split_it():
    assert parse("ヌヘ・モラ") == [ListedWord("ヌヘモラ", "ぬへもら")]


@pytest.mark.parametrize("first", ["ことば", "言葉", "単語"])
def test_a_lone_japanese_heading_is_a_word(first):
    assert [word.spelling for word in parse(f"{first}\nねこ")] == [first, "ねこ"]
    assert [word.spelling for word in parse(f"{first},メモ\nねこ,かわいい")] == ["ねこ"]


@pytest.mark.parametrize(
    ("text", "banned"),
    [
        ("市場", {"いちば", "しじょう"}),
        ("市場,しじょう", {"しじょう"}),
        ("市場（しじょう）", {"しじょう"}),
    ],
)
def test_a_ban_covers_every_reading_unless_one_is_named(text, banned):
    assert {word.reading for word in parse(text, ban=True)} == banned


def test_a_word_that_is_named_outweighs_a_reading_that_is_implied():
    assert parse("市場,,ban\n史上") == [
        ListedWord("市場", "いちば", False),
        ListedWord("史上", "しじょう"),
    ]


def test_a_reading_that_was_stored_wrongly_does_not_spoil_the_export():
    assert parse(export_word_list([ListedWord("す々め", "DD")])) == [ListedWord("す々め", "すすめ")]


@pytest.mark.parametrize("words", [WORDS, [], [ListedWord("単語", "たんご")]])
def test_an_export_reads_back(words):
    data = export_word_list(words)
    assert data.startswith(b"\xef\xbb\xbfword,reading,status\r\n")
    assert parse(data) == words


PIECES = [
    *"ねこ猫市場ア々ーを10aN,、 \t\n\"(）・-'",
    "ban",
    "word",
    "ringo",
    "ōsake",
    "読み",
    "禁止",
    "CD",
]


@settings(derandomize=True, deadline=None, max_examples=400)
@given(st.lists(st.sampled_from(PIECES), max_size=10).map("".join), st.booleans())
def test_any_list_that_is_taken_reads_back_from_its_export(text, ban):
    try:
        words = parse(text, ban=ban)
    except WordListError:
        return
    assert set(parse(export_word_list(words))) == set(words)


@pytest.mark.parametrize("start", "=+-@\t")
def test_an_export_holds_no_formula(start):
    row = export_word_list([ListedWord(start + "1", "いち")]).decode().split("\r\n")[1]
    assert row == f"'{start}1,いち,allow"
