import json
from pathlib import Path

import pytest

from bunker_tui.authoring.check import check
from bunker_tui.cli.main import main
from bunker_tui.games.adventure.schema import Adventure
from bunker_tui.games.loader import load_world

FROZEN = Path(__file__).parents[2] / "saves" / "format-1" / "world"


def test_a_new_world_passes_the_check_cleanly_and_its_walkthrough_wins(tmp_path, play):
    assert main(["new", str(tmp_path / "a" / "b")]) == 0
    report = check(tmp_path / "a" / "b")
    assert (report.problems, report.complete, report.dead_ends) == ([], True, 0)
    game = play(tmp_path / "a" / "b")
    game.type(*report.endings["success"])
    assert game.ending == "success"


def test_a_world_written_in_format_1_still_loads_and_can_be_won(play):
    game = play(FROZEN)
    game.type("look in the boot", "take key", "north", "up", "use telescope", "down")
    game.type("thank you so much", "the boat is going to hit the rocks", "can I have a match?")
    game.type("up", "light the lamp")
    assert game.ending == "success"


@pytest.mark.parametrize(
    ("name", "id", "title"),
    [
        ("gull-rock", "gull-rock", "Gull Rock"),
        ("Café d'Été", "cafe-dete", "Café d'Été"),
        ("灯台", "world", "灯台"),
        ("_", "world", "Untitled"),
        ("[x] {y} v1.0", "x-y-v1-0", "[x] {y} V1.0"),
        ("Relay", "my-relay", "Relay"),
        ("x" * 70, "x" * 64, "X" + "x" * 69),
    ],
)
def test_the_id_and_title_come_from_any_folder_name(tmp_path, name, id, title):
    main(["new", str(tmp_path / name)])
    identity = load_world(tmp_path / name).identity
    assert (identity.id, identity.title) == (id, title)


@pytest.mark.parametrize(("name", "typed"), [("my world", '"my world"'), ("relay", "./relay")])
def test_it_says_what_to_type_next(tmp_path, monkeypatch, capsys, name, typed):
    monkeypatch.chdir(tmp_path)
    main(["new", name])
    assert f"bunker play {typed}\n" in capsys.readouterr().out.replace("\\", "/")


@pytest.mark.parametrize("there", ["world.toml", "Notes.TOML", "world.schema.json"])
def test_it_writes_nothing_where_it_could_spoil_something(tmp_path, capsys, there):
    (tmp_path / there).write_text("mine", encoding="utf-8")
    assert main(["new", str(tmp_path)]) == main(["new", str(tmp_path / there)]) == 2
    assert f"{there} is already here" in capsys.readouterr().err
    assert [(p.name, p.read_text(encoding="utf-8")) for p in tmp_path.iterdir()] == [
        (there, "mine")
    ]


def test_each_file_points_at_the_schema_that_the_command_prints(tmp_path, capsys):
    main(["schema"])
    printed = capsys.readouterr().out
    main(["new", str(tmp_path)])
    pointers = {path.read_text("utf-8").split("\n")[0] for path in tmp_path.glob("*.toml")}
    assert pointers == {"#:schema ./world.schema.json"}
    assert (tmp_path / "world.schema.json").read_text(encoding="utf-8") == printed


def test_the_schema_has_help_short_forms_and_no_key_that_a_split_file_could_lack(capsys):
    main(["schema"])
    schema = json.loads(capsys.readouterr().out)
    tables = schema["$defs"]
    assert set(schema["properties"]) == set(Adventure.model_fields)
    assert tables["Thing"]["properties"]["in"]["description"].startswith("A room, a thing")
    assert {"type": "string"} in tables["Rule"]["properties"]["set"]["anyOf"]
    assert {"type": "string"} in tables["Rule"]["properties"]["say"]["anyOf"]
    exit = tables["Room"]["properties"]["exits"]["additionalProperties"]
    assert {"type": "string"} in exit["anyOf"]
    trust = tables["Condition"]["properties"]["trust"]["additionalProperties"]
    assert {"type": "integer"} in trust["anyOf"]
    assert not any("required" in table for table in (schema, tables["Room"], tables["Character"]))
