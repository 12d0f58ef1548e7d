import json
import re

import pytest

from bunker_tui.cli.main import main
from tests.player import TO_SUCCESS


def test_a_pipe_wins_in_plain_lines(bunker):
    done = bunker("play", input="\r\n".join([*TO_SUCCESS, "map", "out"]), env={"TERM": "dumb"})
    assert done.returncode == 0
    assert "The end" in done.stdout
    assert not re.search("[\x1b\u2500-\u259f]", done.stdout + done.stderr)


@pytest.mark.parametrize(
    "env", [{"LC_ALL": "C", "PYTHONIOENCODING": ""}, {"PYTHONIOENCODING": "cp1252"}]
)
def test_a_legacy_encoding_loses_nothing(bunker, saves, env):
    def run(*args, **given):
        return bunker(*args, env=env, errors="replace", **given).returncode

    assert run("play", "--name", "naïve 门", input="say naïve ☢ 门\n") == 0
    assert run("resume", "NAÏVE 门") == run("saves") == run("report", "naïve 门") == 0
    for name in ("naïve 门.toml", "naïve 门.journal.toml"):
        assert "naïve ☢ 门" in (saves / name).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        ("play bunkr", 'Did you mean "bunker"?'),
        ("play --set seats=5", "no option"),
        ("play --set seats", "KEY=VALUE"),
        ("play --seat none", 'no seat "none"'),
        ("play night-watch --seat 9", 'no seat "9"'),
        ("play --plain --json", "Choose one"),
        ("resume", "no saves"),
        ("resume nothing", 'no save "nothing"'),
        ("report nothing", 'no save "nothing"'),
        ("replay nothing.journal.toml", "no save"),
        ("saves --delete nothing", 'no save "nothing"'),
    ],
)
def test_a_wrong_call_names_its_cause_and_writes_nothing(capsys, saves, args, cause):
    assert main(args.split()) == 2
    assert cause in capsys.readouterr().err
    assert not list(saves.glob("*.toml"))


def test_saves_are_listed_by_world_renamed_and_deleted(play, capsys, saves):
    for world in ("bunker", "relay"):
        game = play(world, saving=True)
        game.type("wait")
        game.session.close()

    def listed(*args):
        assert main(["saves", "--json", *args]) == 0
        return json.loads(capsys.readouterr().out)

    assert [save["name"] for save in listed()] == ["relay-1", "bunker-1"]
    (save,) = listed("bunker", "--rename", "bunker-1", "first")
    wanted = {"name": "first", "world": "bunker", "turn": 1, "ending": None}
    assert save.items() >= (wanted | {"path": str(saves / "first.toml")}).items()
    assert [save["name"] for save in listed("--delete", "First")] == ["relay-1"]


def test_options_that_any_command_takes_may_come_first(capsys, tmp_path):
    assert main(["--saves", str(tmp_path), "--offline", "saves"]) == 0
    assert str(tmp_path) in capsys.readouterr().out


def test_the_bundled_worlds_are_listed(capsys):
    assert main(["worlds"]) == 0
    ids = [line.split()[0] for line in capsys.readouterr().out.splitlines()]
    assert ids == ["bunker", "relay", "last-lift", "night-watch"]


def test_a_report_tells_each_turn(play, capsys):
    play(saving=True, name="mine").type("north", "undo", "east", "read the logs")
    assert main(["report", "mine", "--json"]) == 0
    turns = json.loads(capsys.readouterr().out)["turns"]
    assert [(t["turn"], t["typed"], t["refused"], t["undone"]) for t in turns] == [
        (1, "north", True, True),
        (1, "east", False, False),
        (2, "read the logs", False, False),
    ]
    assert main(["report", "mine"]) == 0
    assert "Turn 2: examine sensor_logs\n> read the logs" in capsys.readouterr().out


@pytest.mark.parametrize("command", ["report", "replay"])
def test_an_unfinished_group_game_keeps_its_secrets_unless_asked(play, capsys, command):
    play("night-watch", saving=True, name="mine", seed=2).type("Ann")
    assert main([command, "mine"]) == 2
    assert capsys.readouterr().out == ""
    assert main([command, "mine", "--spoilers"]) == 0


def test_a_mended_save_is_named_and_its_path_needs_no_suffix(bunker, saves):
    bunker("play", "--name", "mine", input="east")
    (saves / "mine.journal.toml").unlink()
    done = bunker("resume", saves / "mine")
    assert done.returncode == 0
    assert f"{saves / 'mine.toml'}: The journal is missing." in done.stderr
