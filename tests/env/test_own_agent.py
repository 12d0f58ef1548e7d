"""`simulate --agent`, and the examples in docs/agents.md."""

import json
import re
import shlex
import sys
from pathlib import Path

import pytest

from bunker_tui.cli.main import main
from tests.player import TO_SUCCESS

PAGE = (Path(__file__).parents[2] / "docs" / "agents.md").read_text(encoding="utf-8")
AGENTS = """
def first(observation, info):
    print("thinking")
    return next(iter(info["actions"]))

def illegal(observation, info):
    return int(observation["action_mask"].argmin())

def refused(observation, info):
    return {"verb": "dance"}

def dawdles(observation, info):
    return {"verb": "look"}

class RaisesInEveryOtherGame:
    games = 0

    def __init__(self):
        RaisesInEveryOtherGame.games += 1

    def __call__(self, observation, info):
        return first(observation, info) // (self.games % 2)

def script(observation, info, lines=iter(LINES)):
    return next(lines)
"""


@pytest.fixture
def simulate(tmp_path, monkeypatch, capsys):
    """Runs the command in a folder that holds the agents, and returns its status and output."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    lines = (*TO_SUCCESS, "go outside")
    (tmp_path / "mine.py").write_text(AGENTS.replace("LINES", repr(lines)), encoding="utf-8")
    yield lambda line: (main(["simulate", *shlex.split(line)]), *capsys.readouterr())
    for module in ("mine", "hoarder"):
        sys.modules.pop(module, None)


def results(out, seat):
    return [json.loads(line)["seated_agents"][seat] for line in out.splitlines()]


def test_the_examples_in_the_docs_run(simulate, capsys):
    agent, loop = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL)
    Path("hoarder.py").write_text(agent, encoding="utf-8")
    command = re.search(r"bunker simulate (.*--agent.*)\n", PAGE.partition("```sh")[2])[1]
    status, out, err = simulate(command.replace("--runs 200", "--runs 5"))
    assert (status, err) == (0, "")
    assert re.search(r"Your agent .*% \(.*% to .*%\)\n.*The bot, same seeds .*% to", out)
    exec(loop, {})
    assert capsys.readouterr().out.startswith("strategist ")


def test_the_bots_result_is_that_of_a_plain_run_on_the_same_seeds(simulate):
    _, plain, _ = simulate("last-lift --runs 12 --seed 3 --json --jobs 1")
    _, out, err = simulate("last-lift --runs 12 --seed 3 --json --agent Mediator=mine.py:first")
    expected = ["mediator" in json.loads(line)["survivors"] for line in plain.splitlines()]
    assert [it["bot_reward"] for it in results(out, "mediator")] == expected
    assert {*expected} == {True, False}
    assert "thinking" in err


@pytest.mark.parametrize(
    ("name", "fault"),
    [
        ("illegal", "not a legal action"),
        ("refused", "was refused"),
        ("dawdles", "had not finished"),
    ],
)
def test_a_faulty_agent_forfeits_and_the_run_goes_on(simulate, monkeypatch, name, fault):
    monkeypatch.setattr("bunker_tui.env.trial.MAX_MOVES", 5)
    status, out, err = simulate(f"last-lift --runs 2 --seed 5 --agent survivor=mine:{name}")
    assert status == 0
    assert [line[:6] for line in err.splitlines() if fault in line] == ["Seed 5", "Seed 6"]
    assert re.search(r"Your agent .* 0\.0% ", out)
    assert "forfeited 2 games" in out


def test_a_class_is_made_for_each_game_and_what_it_raises_is_placed(simulate):
    _, out, _ = simulate(
        "night-watch --runs 3 --seed 1 --json --agent 2=mine:RaisesInEveryOtherGame"
    )
    first, second, third = (it["fault"] for it in results(out, "2"))
    assert (first, third) == (None, None)
    assert re.fullmatch(r"raised ZeroDivisionError: .* \(mine.py, line \d+\)", second)


def test_an_adventure_takes_an_agent_and_has_no_bot(simulate):
    _, out, _ = simulate("bunker --runs 1 --seed 1 --json --agent player=mine:script")
    assert [(it["reward"], it["bot_reward"]) for it in results(out, "player")] == [(1, None)]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--agent mine:first", "SEAT=MODULE:NAME"),
        ("--agent pilot=mine:first", 'no seat "pilot"'),
        ("--agent survivor=missing:first", "No module named 'missing'"),
        ("--agent survivor=mine:missing", "no attribute 'missing'"),
        ("--agent survivor=mine:__name__", "neither a function nor a class"),
        ("--agent survivor=mine:first --agent survivor=mine:first", "no other agent has"),
        ("--agent survivor=mine:first --memory m.toml", "Leave out --memory"),
    ],
)
def test_a_wrong_call_is_explained(simulate, arguments, message):
    status, out, err = simulate(f"last-lift --runs 1 {arguments}")
    assert (status, out) == (2, "")
    assert message in err
