from collections import Counter
from hashlib import blake2b
from itertools import permutations

from engine.rng import Rng, derive_seed

SEED = derive_seed("test")


def test_the_stream_is_keyed_blake2b_of_a_counter():
    """Stored games resume from a seed, so this construction may never change."""
    rng = Rng(SEED)
    for counter in range(3):
        block = blake2b(counter.to_bytes(8, "little"), key=SEED).digest()
        words = [int.from_bytes(block[at : at + 4], "little") for at in range(60, -4, -4)]
        assert [rng.below(1 << 32) for _ in words] == words


def test_a_seeds_shuffle_never_changes():
    assert Rng(SEED).shuffled(range(10)) == [8, 0, 5, 7, 2, 1, 4, 6, 9, 3]


def test_a_resumed_stream_repeats_nothing_already_drawn():
    rng = Rng(SEED)
    drawn = {rng.fraction() for _ in range(5)}
    resumed = Rng(SEED, rng.counter)
    assert drawn.isdisjoint(resumed.fraction() for _ in range(40))


def test_seeds_have_256_bits_and_keep_their_parts_apart():
    seeds = {derive_seed("ab", "c"), derive_seed("a", "bc"), derive_seed("abc"), derive_seed(1, 2)}
    assert len(seeds) == 4
    assert {len(seed) for seed in seeds} == {32}


def test_every_order_is_about_equally_likely():
    rng = Rng(SEED)
    counts = Counter(tuple(rng.shuffled("abc")) for _ in range(6000))
    assert set(counts) == set(permutations("abc"))
    assert all(900 < count < 1100 for count in counts.values())


def test_a_large_bound_has_no_modulo_bias():
    rng = Rng(SEED)
    # A plain modulo would put half of the draws in the lowest third.
    assert 900 < sum(rng.below(3 << 30) < 1 << 30 for _ in range(3000)) < 1100


def test_a_sample_is_as_large_as_it_can_be_and_leaves_its_source_alone():
    rng, items = Rng(SEED), list(range(5))
    assert len(set(rng.sample(items, 3))) == 3
    assert sorted(rng.sample(items, 9)) == items == [0, 1, 2, 3, 4]
    assert rng.sample(items, 0) == rng.sample([], 2) == []
