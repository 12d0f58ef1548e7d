import json

from bunker_tui.cli.main import main
from tests.games.adventure.solver.cottage import cottage


def checked(capsys, *args):
    status = main(["check", *map(str, args)])
    return status, *capsys.readouterr()


def test_json_has_the_documented_fields(tmp_path, capsys):
    status, out, _ = checked(capsys, cottage(tmp_path), "--json")
    assert status == 0
    assert json.loads(out) == {
        "ok": True,
        "complete": True,
        "states": 13,
        "dead_ends": 0,
        "endings": {"out": ["north", "take the key", "south", "east", "open the gate"]},
        "problems": [],
    }


def test_a_world_that_does_not_load_is_a_report_with_status_1(tmp_path, capsys):
    status, out, _ = checked(capsys, cottage(tmp_path, 'things.key.in = "atic"'), "--json")
    report = json.loads(out)
    assert (status, report["ok"], report["complete"]) == (1, False, False)
    assert report["problems"] == [
        {
            "severity": "error",
            "file": "world.toml",
            "where": "things.key.in",
            "message": 'There is no place that holds things "atic". Did you mean "attic"?',
            "line": 37,
        }
    ]


def test_a_dead_end_fails_in_plain_words(tmp_path, capsys):
    status, out, _ = checked(capsys, cottage(tmp_path, without=["rooms.porch.exits"]))
    assert status == 1
    assert "error: world.toml:18: rooms.hall.exits.east: This can lead to a dead end" in out
    assert out.endswith("Failed: 1 error, 0 warnings.\n")


def test_an_unknown_world_or_an_empty_folder_is_a_wrong_call(tmp_path, capsys):
    for name, cause in (("bunkr", 'Did you mean "bunker"?'), (tmp_path, "no world.toml")):
        status, out, err = checked(capsys, name, "--json")
        assert (status, out) == (2, "") and cause in err


def test_a_group_game_has_nothing_to_prove(capsys):
    status, out, _ = checked(capsys, "last-lift")
    assert status == 0 and "nothing to prove" in out
