"""Plays environments at random."""

from functools import cache
from random import Random

from bunker_tui.env import make

WORLDS = ["bunker", "relay", "last-lift", "night-watch"]

shared_env = cache(make)


def play_at_random(env, seed, steps):
    """Yields each agent with what it is given, before its move."""
    chance = Random(seed)
    env.reset(seed=seed)
    for seat in env.agent_iter(steps):
        observation, reward, terminated, truncated, info = env.last()
        yield seat, observation, reward, terminated, info
        by_verb = {}
        for number, each in info["actions"].items():
            by_verb.setdefault(each["action"]["verb"], []).append(number)
        # By verb first, or nearly every move would be speech, and no day would end.
        verbs = [*by_verb, *["pass"] * 20 * ("pass" in by_verb)]
        done = terminated or truncated
        env.step(None if done else chance.choice(by_verb[chance.choice(verbs)]))
