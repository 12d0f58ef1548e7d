import json
from dataclasses import replace

import pytest

from bunker_tui.cli import simulate
from bunker_tui.cli.main import main
from bunker_tui.games.common.summaries import share
from tests.player import bundled_world


@pytest.fixture
def run(capsys):
    """`bunker simulate last-lift`, in this process: its exit status, stdout and stderr."""

    def call(*args, world="last-lift"):
        status = main(["simulate", world, *map(str, args)])
        return status, *capsys.readouterr()

    return call


def records(out):
    return [json.loads(line) for line in out.splitlines()]


def test_the_results_are_the_same_for_any_number_of_jobs(bunker):
    args = ("simulate", "last-lift", "--runs", 60, "--seed", 5, "--json", "--jobs")
    one, two = (bunker(*args, jobs, env={"PYTHONHASHSEED": str(jobs)}) for jobs in (1, 2))
    assert (two.returncode, two.stderr) == (0, "")
    assert one.stdout == two.stdout
    assert [record["seed"] for record in records(two.stdout)] == list(range(5, 65))


def test_a_record_has_the_documented_fields(run):
    (record,) = records(run("--runs", 1, "--seed", 7, "--json", "--set", "capacity=2")[1])
    assert (record["seed"], record["capacity"]) == (7, 2)
    assert record.keys() >= {"rounds", "ended", "survivors", "hash", "trust"}
    assert record["setup"].keys() >= {"puzzle", "scarcity", "dilemma", "needs", "holdings"}
    for event in record["events"]:
        assert event.keys() >= {"round", "seat", "verb", "target", "ok"}
        assert event["stance"] in ("help", "betray", "neutral")


def test_a_watched_game_is_reported_as_it_is_simulated(run, bunker):
    watched = bunker("play", "last-lift", "--seat", "none", "--seed", 7, "--name", "seen")
    assert "Who gets out:" in watched.stdout
    (simulated,) = records(run("--runs", 1, "--seed", 7, "--json")[1])
    assert json.loads(bunker("report", "seen", "--json").stdout) == simulated
    story = bunker("report", "seen").stdout
    assert f"Round {simulated['rounds']}\n" in story
    assert "got out." in story


def test_the_summary_agrees_with_the_records(run):
    args = ("--runs", 20, "--seed", 0, "--set", "learn=mediator")
    lived = sum("mediator" in record["survivors"] for record in records(run(*args, "--json")[1]))
    status, out, _ = run(*args)
    assert status == 0
    assert share("", lived, 20).text in next(line for line in out.splitlines() if "Medi" in line)
    for title in ("How games ended", "Betrayals by round", "Trust by round", "curve: Mediator"):
        assert title in out


def test_the_interval_is_wilsons():
    assert share("", 10, 100).text == "10.0% (5.5% to 17.4%)"
    assert share("", 0, 10).text == "0.0% (0.0% to 27.8%)"


def test_a_game_that_breaks_is_named_and_the_run_goes_on(run, monkeypatch):
    world = bundled_world("last-lift")

    def faulty(view, seed):
        return world.bot(view, seed // (seed != 1))

    monkeypatch.setattr(simulate, "load_world", lambda _: replace(world, bot=faulty))
    status, out, err = run("--runs", 3, "--seed", 0, "--json")
    assert status == 1
    assert ["error" in record for record in records(out)] == [False, True, False]
    assert "seed 1 broke: ZeroDivisionError" in err


def test_a_drawn_seed_is_told(run):
    _, out, err = run("--runs", 1, "--json")
    assert f"--seed {records(out)[0]['seed']} " in err


@pytest.mark.parametrize(
    ("world", "args", "message"),
    [
        ("last-lift", ("--runs", 1, "--set", "capacity=0"), '"capacity" is 1 or 2'),
        ("last-lift", ("--runs", 1, "--set", "learn"), "KEY=VALUE"),
        ("bunker", ("--runs", 1), "has no bots"),
    ],
)
def test_a_wrong_call_gets_a_clear_message(run, world, args, message):
    status, out, err = run(*args, world=world)
    assert (status, out) == (2, "")
    assert message in err
