import numpy as np
import pytest

from bunker_tui.parser.speech import cache
from bunker_tui.parser.speech.reader import Speech
from tests.parser.speech.shop import EXAMPLES, SHOP, intents


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("BUNKER_CACHE", str(tmp_path))
    return tmp_path / "speech"


def stored(source, number):
    return cache.cached(source, lambda: {"numbers": np.full(500, number)})["numbers"][0]


def test_a_fit_is_made_once_for_each_source():
    assert [stored("a", 1), stored("b", 2), stored("a", 3)] == [1, 2, 1]


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: data[:2000] + b"\xff" + data[2001:],
    ],
    ids=["empty", "cut short", "one byte"],
)
def test_a_damaged_fit_is_made_again_and_kept(folder, damage):
    stored("a", 1)
    [path] = folder.iterdir()
    path.write_bytes(damage(path.read_bytes()))
    assert [stored("a", 2), stored("a", 3)] == [2, 2]


def test_another_fit_under_this_name_is_not_used(folder):
    stored("a", 1)
    [first] = folder.iterdir()
    stored("b", 2)
    [second] = set(folder.iterdir()) - {first}
    second.replace(first)
    assert stored("a", 3) == 3


def test_a_cache_that_cannot_be_written_is_harmless(folder):
    folder.write_bytes(b"a file, where the folder should be")
    assert Speech(SHOP).guess("when do you open").intent == "hours"


def test_old_fits_are_dropped(folder, monkeypatch):
    monkeypatch.setattr(cache, "KEPT", 2)
    for source in "abcd":
        stored(source, 1)
    assert len(list(folder.iterdir())) == 2


def test_a_cached_fit_reads_the_same_and_edited_examples_get_their_own():
    line = "when do you open"
    assert Speech(SHOP).guess(line) == Speech(SHOP).guess(line)
    swapped = intents(price=EXAMPLES["hours"], hours=EXAMPLES["price"])
    assert Speech(swapped).guess(line).intent == "price"
