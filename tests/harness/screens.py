"""Checks that a screen fits Discord as it is, before any last-resort clipping."""

from bot.ui.screen import Select


def _fits(text, limit):
    assert len(text.encode("utf-16-le")) // 2 <= limit, f"over {limit}: {text}"


def assert_fits(screen):
    _fits(screen.content, 2000)
    assert len(screen.cards) <= 10
    everything = ""
    for card in screen.cards:
        assert card.title or card.text or card.fields or card.picture
        assert len(card.fields) <= 25
        _fits(card.title, 256)
        _fits(card.text, 4096)
        everything += card.title + card.text + card.footer
        for field in card.fields:
            assert field.name
            _fits(field.name, 256)
            _fits(field.text, 1024)
            everything += field.name + field.text
        if card.picture:
            assert card.picture.alt
            _fits(card.picture.alt, 1024)
    _fits(everything, 6000)

    assert len(screen.rows) <= 5
    ids = []
    for row in screen.rows:
        if isinstance(row, Select):
            ids.append(row.id)
            values = [option.value for option in row.options]
            assert row.of != "options" or row.most <= len(set(values)) == len(values) <= 25
            for option in row.options:
                for part in (option.label, option.value, option.description):
                    _fits(part, 100)
        else:
            assert len(row) <= 5
            for button in row:
                ids.append(button.id)
                _fits(button.label, 80)
    assert len(ids) == len(set(ids)), ids
    for custom_id in ids:
        _fits(custom_id, 100)
