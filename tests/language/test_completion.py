import pytest

from bunker_tui.language.completion import completions
from tests.language.reader import Player


def completed(text):
    player = Player()
    return completions(player.world, player.view, text)


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("exa", "examine"),
        ("no", "north"),
        ("x oil l", "x oil lamp"),
        ("Take the LAN", "Take the LANtern"),
        ("go n", "go north"),
        ("go to k", "go to kitchen"),
        ("put lamp in ch", "put lamp in chest"),
        ("n. ta", "n. take"),
        ("ask moss ab", "ask moss about"),
        ("whee", None),
        ("", None),
    ],
)
def test_the_likeliest_line_comes_first(text, first):
    assert next(iter(completed(text)), None) == first


def test_a_verb_is_followed_by_the_nouns_in_view():
    assert {"take brass key", "take oil lamp"} <= set(completed("take "))


@pytest.mark.parametrize("text", ["read miller's l", "open ga", "go to pan", "is there any fl"])
def test_nothing_unseen_is_offered(text):
    assert completed(text) == [] or all("ledger" not in line for line in completed(text))
    assert not {"gate", "pantry", "flour"} & {line.split()[-1] for line in completed(text)}
