"""The manual's links lead somewhere, and it keeps up with the product."""

import re
from pathlib import Path

import pytest
from msgspec.structs import fields

from bot.cli import COMMANDS
from bot.config import Config

ROOT = Path(__file__).parents[1]
DOCS = ROOT / "docs"
PAGES = sorted([*ROOT.glob("*.md"), *DOCS.rglob("*.md")])


def prose(page):
    return re.sub(r"(?s)```.*?```", "", page.read_text(encoding="utf-8"))


def links(page):
    """Each as a file, and the heading in it if one is named."""
    for found in re.finditer(r'\]\(([^)\s]+)\)|src="([^"]+)"', prose(page)):
        path, _, anchor = (found[1] or found[2]).partition("#")
        if not path.startswith("https://"):
            yield (page.parent / path).resolve() if path else page, anchor


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.+)$", prose(page))
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken(page):
    return [
        (file.name, anchor)
        for file, anchor in links(page)
        if not file.exists() or (anchor and anchor not in anchors(file))
    ]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_leads_to_a_file_and_its_heading(page):
    assert not broken(page)


def test_a_broken_link_would_be_found(tmp_path):
    page = tmp_path / "page.md"
    text = '# A, b\n[1](#a-b) [2](#c) [3](gone.md) <img src="gone.png">'
    page.write_text(text, encoding="utf-8")
    assert broken(page) == [("page.md", "c"), ("gone.md", ""), ("gone.png", "")]


def test_every_page_and_picture_is_linked_from_another():
    linked = {file for page in PAGES for file, _ in links(page) if file != page}
    assert not {file for file in DOCS.rglob("*") if file.is_file()} - linked


def test_the_pages_that_the_product_names_exist():
    sources = [ROOT / "config.example.toml", ROOT / "compose.yaml"]
    for package in ("bot", "cogs", "engine"):
        sources += (f for ext in ("py", "toml", "txt") for f in (ROOT / package).rglob(f"*.{ext}"))
    texts = (file.read_text(encoding="utf-8") for file in sources)
    named = {name for text in texts for name in re.findall(r"docs/[\w/.-]+\.md", text)}
    assert named and not [name for name in named if not (ROOT / name).exists()]


def test_each_page_for_players_is_in_both_languages():
    names = {page.name for page in (DOCS / "players").iterdir()}
    assert names == {f"{name.split('.')[0]}{end}" for name in names for end in (".md", ".ja.md")}


def test_the_reference_has_every_command_and_key():
    reference = prose(DOCS / "hosts" / "reference.md")
    keys = [f"`{part.name}.{key.name}`" for part in fields(Config) for key in fields(part.type)]
    assert not [key for key in keys if key not in reference]
    assert not [name for name in COMMANDS if not re.search(f"(`|chabudai |--){name}", reference)]
