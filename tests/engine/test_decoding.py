import pytest

from engine.decoding import decode_text

TEXT = "単語,よみ\n①髙橋,たかはし\nword,1\n"
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "cp932"]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ENCODINGS)
def test_every_way_of_saving_gives_the_same_text(encoding, newline):
    assert decode_text(TEXT.replace("\n", newline).encode(encoding)) == TEXT


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_ascii_and_empty_files(encoding):
    assert decode_text("MMO.\n".encode(encoding)) == "MMO.\n"
    assert decode_text("".encode(encoding)) == ""


@pytest.mark.parametrize("encoding", [*ENCODINGS, "euc_jp"])
@pytest.mark.parametrize("text", ["馬鹿", "ばか\nあほ\n", "推し活,おしかつ\nちいかわ\n"])
def test_tiny_files(text, encoding):
    assert decode_text(text.encode(encoding)) == text


def test_utf_8_is_never_taken_for_another_encoding():
    assert decode_text("・発信\n".encode()) == "・発信\n"


def test_a_doubled_mark_and_a_final_ctrl_z_are_dropped():
    assert decode_text("\ufeffねこ\n\x1a".encode("utf-8-sig")) == "ねこ\n"


@pytest.mark.parametrize(
    "data",
    [b"PK\x03\x04\x14\x00\x06\x00", b"\x89PNG\r\n\x1a\n\0\0\0\r", b"\0" * 8, b"\xef\xbb\xbf\x82"],
)
def test_other_bytes_are_refused(data):
    with pytest.raises(ValueError, match="not text"):
        decode_text(data)
