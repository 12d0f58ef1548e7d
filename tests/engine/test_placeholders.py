import pytest

from bunker_tui.engine.placeholders import filled


@pytest.mark.parametrize(
    ("wording", "text"),
    [
        ("{Who} has {count}.", "The McCoy has 0."),
        ("{unknown} and {Unknown} stay, as do {} and {who", None),
        ("{words}", "{who}"),
    ],
)
def test_only_known_placeholders_are_filled_and_only_once(wording, text):
    facts = {"who": "the McCoy", "count": 0, "words": "{who}"}
    assert filled(wording, facts) == (text or wording)
