import numpy as np
import pytest

from tesela import rng
from tesela.errors import InputError
from tesela.kernels import U, compiled, popcount, trailing_zeros


def test_words_are_splitmix64s_published_ones():
    random = rng.stream(1234567)
    expected = [6457827717110365317, 3203168211198807973, 9817491932198370423]
    assert [rng.word(random) for _ in range(3)] == expected
    assert rng.words(rng.stream(1234567), 3).tolist() == expected


def draw(random, items, out):
    rng.shuffle(random, items)
    for index in range(len(out)):
        word = rng.derive(rng.word(random), index)
        out[index] = rng.below(random, 1000) + popcount(word) + trailing_zeros(U(word << U(index)))


def test_compiled_code_draws_the_same_numbers():
    results = []
    for function in (draw, compiled(draw)):
        items, out = np.arange(20), np.zeros(60, np.int64)
        function(rng.stream(2**64 - 1), items, out)
        results.append((items.tolist(), out.tolist()))
    assert results[0] == results[1]
    assert sorted(results[0][0]) == list(range(20)) != results[0][0]


@pytest.mark.parametrize("chance", [0, 0.03, 0.3, 0.5, 1])
def test_biased_words_have_that_share_of_ones(chance):
    ones = np.bitwise_count(rng.biased_words(rng.stream(1), 4000, chance)).sum()
    assert ones / 256_000 == pytest.approx(chance, abs=0.004)


@pytest.mark.parametrize("seed", [-1, 2**64, 1.5])
def test_a_bad_seed_is_refused(seed):
    with pytest.raises(InputError):
        rng.stream(seed)
