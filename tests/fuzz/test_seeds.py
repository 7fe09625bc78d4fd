import pytest

from tests.fuzz.parsers import parsers


@pytest.mark.parametrize("name", parsers())
def test_the_fuzzer_starts_from_inputs_that_are_read(name):
    parse, seeds = parsers()[name]
    assert all(parse(seed.encode() if isinstance(seed, str) else seed) for seed in seeds)
