from random import Random

import pytest
from guarantees.fuzz_targets import TARGETS


@pytest.mark.parametrize("target", TARGETS)
def test_a_parser_takes_anything(target):
    for seed in range(30):
        target(Random(seed))
