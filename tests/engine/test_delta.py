import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bunker_tui.engine.chance import Chance
from bunker_tui.engine.delta import Change, applied, changes
from bunker_tui.engine.hashing import state_hash

KEYS = st.sampled_from("abc")
VALUES = st.recursive(
    st.integers(2, 4) | KEYS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner),
    max_leaves=8,
)
DELTAS = st.dictionaries(KEYS, VALUES)


@settings(derandomize=True, deadline=None)
@given(DELTAS, DELTAS)
def test_the_changes_between_two_states_lead_from_one_to_the_other(before, after):
    assert applied(before, changes(before, after)) == after


def test_a_list_that_grows_records_only_what_is_new():
    before = {"days": [{"n": 1}, {"n": 2, "votes": ["a"]}]}
    after = {"days": [{"n": 1}, {"n": 2, "votes": ["a", "b"]}, {"n": 3}]}
    assert list(changes(before, after)) == [
        Change(("days", 1, "votes", 1), None, "b"),
        Change(("days", 2), None, {"n": 3}),
    ]


def test_a_change_made_to_another_state_is_refused():
    with pytest.raises(ValueError, match="turn"):
        applied({"turn": 3}, [Change(("turn",), 4, 5)])


def test_the_hash_is_of_canonical_json_without_wording_or_names():
    delta = {"turn": 1, "said": {"it": "pod"}, "room": "hall", "names": {"1": "Ann"}}
    # printf '{"room":"hall","turn":1}' | sha256sum
    assert state_hash(delta) == "b3681410a4266fc75e3a2b242e7f8553e3bb559db6db617820f39264d2be9f85"


def test_chance_depends_on_its_key_alone():
    draws = [Chance(7, purpose, 1).below(10**6) for purpose in ("deal", "deal", "vote")]
    assert draws[0] == draws[1] != draws[2]
