"""A table's name. It follows from the id, so even a table that will not load has one."""

from zlib import crc32

from bot.tables.model import Table
from bot.ui.text import Text

# Never reorder these, or tables in play are renamed.
_WORDS = """
さくら sakura うめ ume もも momo ふじ fuji きく kiku ゆり yuri
すみれ sumire つばき tsubaki あやめ ayame ぼたん botan もみじ momiji かえで kaede
まつ matsu たけ take すぎ sugi やなぎ yanagi つる tsuru かめ kame
たか taka すずめ suzume つばめ tsubame かもめ kamome ほたる hotaru こい koi
つき tsuki ほし hoshi ゆき yuki にじ niji そら sora うみ umi
なみ nami くも kumo あさひ asahi いずみ izumi しぐれ shigure かすみ kasumi
ゆず yuzu くり kuri かき kaki みかん mikan あずき azuki だんご dango
もなか monaka わさび wasabi ひのき hinoki すすき susuki よもぎ yomogi くるみ kurumi
""".split()  # noqa: SIM905
NAME_COUNT = len(_WORDS) // 2


def name_number(table_id: str) -> int:
    return crc32(table_id.encode()) % NAME_COUNT


def table_name(table_id: str, text: Text) -> str:
    kana, romaji = _WORDS[2 * name_number(table_id) :][:2]
    return text("table.name", word=kana if text.language == "ja" else romaji.capitalize())


def thread_title(table: Table, text: Text) -> str:
    """It names no player, as it outlasts the match."""
    return text("table.titled", game=text("game.title"), name=table_name(table.id, text))
