"""Rule 29: what the bots remember between runs."""

import json
import shutil
import tomllib
from pathlib import Path

import pytest

from bunker_tui.cli.main import main
from bunker_tui.games.last_lift.text.briefing import thoughts
from tests.games.last_lift.scenario import SEATS, SURVIVOR, schema, world

FROZEN = Path(__file__).parents[3] / "saves" / "format-1" / "last-lift.memory.toml"


@pytest.fixture
def file(tmp_path):
    return tmp_path / "minds.toml"


@pytest.fixture
def run(file, capsys):
    def call(runs, seed=0, path=file):
        args = ["--runs", runs, "--seed", seed, "--memory", path, "--json"]
        return main(["simulate", "last-lift", *map(str, args)]), *capsys.readouterr()

    return call


def games(path):
    minds = tomllib.loads(path.read_text(encoding="utf-8"))["memory"]
    return [minds[seat]["games"] for seat in SEATS]


def test_rule_29_two_runs_with_a_file_are_one_long_run(run, file, tmp_path):
    halves = run(6)[1] + run(6, seed=6)[1]
    assert halves == run(12, path=tmp_path / "whole.toml")[1]
    assert file.read_bytes() == (tmp_path / "whole.toml").read_bytes()
    assert json.loads(halves.splitlines()[0])["learners"] == list(SEATS)


def test_rule_29_the_file_is_backed_up_before_it_is_replaced(run, file):
    run(2)
    run(3)
    assert (games(file), games(file.with_name("minds.toml.bak"))) == ([5] * 3, [2] * 3)


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[: len(data) // 2],
        lambda data: b"",
        lambda data: b"\xff\x00" + data,
        lambda data: data.replace(b"tries = 1", b"tries = -1"),
        lambda data: data.replace(b"survivor", b"stowaway"),
    ],
)
def test_rule_29_a_damaged_file_is_restored_with_a_message_and_kept(run, file, damage):
    run(2)
    run(3)
    file.write_bytes(damaged := damage(file.read_bytes()))
    status, _, err = run(1)
    assert (status, games(file)) == (0, [3] * 3)
    assert "restored from the backup" in err
    assert file.with_name("minds.toml.damaged-1").read_bytes() == damaged


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Dear diary,", "not a usable memory file"),
        ('[project]\nname = "mine"', "not a usable memory file"),
        ('format = 2\nworld = "last-lift"\n[memory]', "newer than this game reads"),
        ('format = 1\nworld = "other"\n[memory]', 'the memory of "other"'),
        ('format = 1\nworld = "last-lift"\n[memory.survivor]\ngames = "many"', "survivor.games"),
    ],
)
def test_a_file_that_cannot_be_used_is_named_and_left_alone(run, file, text, message):
    file.write_text(text, encoding="utf-8")
    status, out, err = run(1)
    assert (status, out, file.read_text(encoding="utf-8")) == (2, "", text)
    assert message in err
    assert "minds.toml" in err


def test_a_folder_is_no_memory_file(run, tmp_path):
    status, _, err = run(1, path=tmp_path)
    assert (status, "This is not a file" in err) == (2, True)


def test_the_frozen_file_loads_even_as_notepad_saves_it(run, file):
    file.write_bytes(b"\xef\xbb\xbf" + FROZEN.read_bytes().replace(b"\n", b"\r\n"))
    status, _, err = run(1)
    assert (status, err, games(file)) == (0, "", [201] * 3)


def test_a_played_game_draws_on_the_file_and_adds_to_it_once(play, file):
    shutil.copy(FROZEN, file)
    player = play("last-lift", saving=True, seed=1, memory=file)
    suvi = world().rules.view(player.session.match.state, SURVIVOR)
    assert any("I have been here before" in thought for thought in thoughts(schema(), suvi))
    while not player.view.over:
        player.session.act(world().bot(player.view, 1))
    player.type("look")
    assert games(file) == [201] * 3

    # The save holds its own copy, so the file's later history can't change this game.
    ended = player.session.match.state
    file.unlink()
    assert player.resume().session.match.state == ended
