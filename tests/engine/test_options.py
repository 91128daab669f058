import pytest

from engine.options import HouseRule, Options, switch
from tests.engine.playouts import GAMES, load_game

RULES = (HouseRule("games", (0, 1, 3), 3, quick_default=0), switch("open_hands"))


def test_rules_follow_the_preset_until_the_table_sets_them():
    assert Options().resolve(RULES) == {"games": 3, "open_hands": False}
    assert Options("quick").resolve(RULES) == {"games": 0, "open_hands": False}
    assert Options("quick", {"games": 1}).resolve(RULES) == {"games": 1, "open_hands": False}


@pytest.mark.parametrize("rules", [{"games": 2}, {"games": "3"}, {"jokers": True}])
def test_a_rule_or_value_that_is_not_offered_is_named(rules):
    with pytest.raises(ValueError, match=next(iter(rules))):
        Options(rules=rules).resolve(RULES)


@pytest.mark.parametrize("name", GAMES)
def test_every_house_rule_offers_its_own_defaults(name):
    rules = load_game(name).house_rules
    assert len({rule.key for rule in rules}) == len(rules) > 0
    for rule in rules:
        assert {rule.default_for("full"), rule.default_for("quick")} <= set(rule.choices)
