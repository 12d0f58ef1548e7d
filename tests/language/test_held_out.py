"""Floors on commands, door requests and arguments that were written without sight of the game."""

import pytest

from benchmarks.understanding import COMMANDS, MORE_COMMANDS, Bench, door


@pytest.mark.parametrize("with_model", [False, True], ids=["words", "meaning"])
def test_held_out_lines_stay_above_the_floors(request, with_model):
    bench = Bench()
    if with_model:
        request.getfixturevalue("sentence_model")
        assert bench.speech.use_sentence_model()
    # A few lines under docs/understanding.md, since another processor can tip a close call.
    assert bench.commands(COMMANDS).percent >= (86, 88)[with_model]
    assert bench.commands(MORE_COMMANDS).percent >= 93
    opened = door(bench)
    assert opened.pop("request").percent >= 78
    assert sum(share.count for share in opened.values()) <= 3
