import json

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from bunker_tui.env import make
from bunker_tui.env.observer import Observer
from tests.env.playing import WORLDS, play_at_random, shared_env
from tests.player import TO_SUCCESS

# Seats keep the names that they have everywhere else, and a finished game has no legal action.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo.test")

SETUPS = [
    *((world, {}) for world in WORLDS),
    ("last-lift", {"bots": "mediator", "capacity": 2}),
    ("night-watch", {"bots": (1, 2, 4), "seats": 5}),
]


@pytest.mark.parametrize(("world", "options"), SETUPS)
def test_pettingzoos_own_tests_pass(world, options):
    api_test(make(world, max_moves=25, **options), num_cycles=40)
    seed_test(lambda: make(world, **options), num_cycles=10)


def test_an_authors_world_is_an_environment_too(bunker, tmp_path):
    assert bunker("new", tmp_path / "mine").returncode == 0
    api_test(make(tmp_path / "mine"), num_cycles=200)


@pytest.mark.parametrize("world", WORLDS)
def test_a_number_always_means_the_same_action(world):
    env = shared_env(world)
    table, spare, numbered = env.action_table, 0, 0
    for _, observation, _, _, info in play_at_random(env, 1, 150):
        assert observation["action_mask"].nonzero()[0].tolist() == sorted(info["actions"])
        assert json.loads(json.dumps(info))["observation"] == info["observation"]
        named = dict(zip(env.feature_names, observation["observation"], strict=True))
        assert {k: v for k, v in named.items() if v} == info["observation"]["features"]
        for number, each in info["actions"].items():
            spare += number >= len(table)
            numbered += number < len(table)
            for part in ("verb", "target", "second", "intent") if number < len(table) else ():
                assert each["action"].get(part) == table[number].get(part)
    assert spare < numbered / 20


@pytest.mark.parametrize("world", ["last-lift", "night-watch"])
def test_a_group_game_accepts_its_mask_and_rewards_the_winners(world):
    env, rewards = shared_env(world), {}
    for seat, _, reward, terminated, info in play_at_random(env, 2, 5_000):
        assert info["refusal"] is None
        assert terminated or reward == 0
        rewards[seat] = reward
    rules, state = env._observer.world.rules, env._episode.state
    assert rewards == {seat: rules.view(state, seat).ending.wins for seat in env.possible_agents}


@pytest.mark.parametrize("world", ["bunker", "relay"])
def test_a_kept_observation_is_the_one_that_would_be_made_afresh(world):
    env = shared_env(world)
    fresh = Observer(env._observer.world, env._observer.options)
    for seed in range(3):
        for seat, _, _, terminated, info in play_at_random(env, seed, 120):
            fresh._observations.clear()
            fresh._legal.clear()
            expected = fresh.observe(env._episode.state, seat, not terminated)
            assert (info["observation"], info["actions"]) == (expected.data, expected.legal.listed)


def test_a_description_may_depend_on_a_counter_or_on_what_was_told(tmp_path):
    (tmp_path / "world.toml").write_text(
        """
        world = { id = "w", title = "W" }
        story.start = "hall"
        counters.hour.max = 3
        counters.bell.max = 3
        rule = [
          { on = { verb = "wait" }, count = { hour = 1 }, say = "Time passes." },
          { on = { verb = "listen" }, count = { bell = 1 }, say = "A bell rings." },
        ]
        [rooms.hall]
        name = "Hall"
        description = [
          { when = { counter = { hour = 1 } }, text = "Dusk." },
          { when = { not = { not_told = "name" } }, text = "Ann is here." },
          { text = "Noon, {counter.bell}." },
        ]
        [characters.ann]
        name = "Ann"
        description = "A woman."
        in = "hall"
        answers.name = { asked = ["what is your name"], say = "Ann: Ann." }
        """,
        encoding="utf-8",
    )
    env = make(tmp_path)
    env.reset()
    moves = ["look", {"verb": "listen"}, {"verb": "say", "args": {"answer": "name"}}, "wait"]
    descriptions = ["Noon, 0.", "Noon, 1.", "Ann is here.", "Dusk."]
    for move, description in zip(moves, descriptions, strict=True):
        env.step(move)
        assert env.last()[-1]["observation"]["panels"][0]["blocks"][0]["text"] == description


def test_the_bunker_is_won_by_typing():
    env = shared_env("bunker")
    env.reset()
    assert "You wake cold" in env.last()[-1]["text"]
    for line in (*TO_SUCCESS, "go outside"):
        assert env.last()[1:3] == (0, False)
        env.step(line)
    _, reward, terminated, _, info = env.last()
    assert (reward, terminated, info["observation"]["ending"]) == (1, True, "success")
    assert "You wake cold" not in info["text"]


def test_a_move_may_be_a_number_a_label_or_an_action():
    env = shared_env("bunker")
    env.reset()
    number = next(n for n, it in env.last()[-1]["actions"].items() if it["label"] == "go east")
    action = {"verb": "go", "target": "east"}
    for move in (number, np.int64(number), f" {number}. ", "Go East", f"{number}. go east", action):
        env.reset()
        env.step(move)
        assert env.last()[-1]["observation"]["room"] == "control_room"


@pytest.mark.parametrize(
    "move", [-1, 10**9, None, 1.5, "999999", "x" * 5_000, {}, {"verb": "wait", "seat": "survivor"}]
)
def test_a_move_that_is_none_raises_and_changes_nothing(move):
    env = shared_env("last-lift")
    env.reset(seed=1)
    before = env.last()[-1]
    with pytest.raises(ValueError):
        env.step(move)
    assert env.last()[-1] == before


def test_a_refusal_is_told_and_a_game_that_never_ends_is_truncated():
    env = make("last-lift", max_moves=2)
    env.reset(seed=1)
    env.step({"verb": "take", "target": "moon"})
    assert env.last()[-1]["refusal"]
    assert (env.agent_selection, env.last()[3]) == ("strategist", False)
    env.step({"verb": "dance"})
    assert env.truncations == dict.fromkeys(env.possible_agents, True)


def test_a_seed_deals_the_game_that_play_does_and_fixes_the_later_ones(play):
    env, dealt = shared_env("night-watch"), []
    for _ in range(2):
        env.reset(seed=7)
        assert env._episode.state.deal == play("night-watch", seed=7).state.deal
        env.reset()
        dealt.append(env._episode.state.deal)
    assert dealt[0] == dealt[1] != play("night-watch", seed=7).state.deal


@pytest.mark.parametrize(
    ("world", "options", "message"),
    [
        ("bunkr", {}, 'Did you mean "bunker"'),
        ("relay", {"bots": "player"}, "has no bots"),
        ("last-lift", {"bots": "strategist,mediator,survivor"}, "at least one seat"),
        ("last-lift", {"bots": ["medic"]}, 'no seat "medic"'),
        ("last-lift", {"capacity": 3}, "is 1 or 2"),
        ("last-lift", {"model": "survivor"}, "Make the model an agent"),
        ("night-watch", {"max_moves": 0}, "1 or more"),
    ],
)
def test_a_wrong_argument_is_named(world, options, message):
    with pytest.raises(ValueError, match=message):
        make(world, **options)
