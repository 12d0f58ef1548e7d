import re
import shutil

import pytest

from bunker_tui.cli.main import main
from bunker_tui.files.folders import bundled


@pytest.fixture
def world(tmp_path):
    return shutil.copytree(bundled("worlds") / "bunker", tmp_path / "world")


@pytest.fixture
def journal(play, saves, world):
    game = play(world, saving=True, name="mine")
    game.type("east", "wait", "undo", "read the logs", "I give up", "no")
    game.session.close()
    return saves / "mine.journal.toml"


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert re.search(old, text)
    path.write_text(re.sub(old, new, text), encoding="utf-8")


def test_rewording_a_world_changes_its_fingerprint_but_no_hash(journal, world, capsys):
    edit(world / "rooms.toml", "The door takes up", "A door takes up")
    assert main(["replay", str(journal), "--reparse"]) == 0
    assert "fingerprint differs" in capsys.readouterr().err


def test_a_changed_rule_shows_the_turn_and_both_sides_until_recorded_again(journal, world, capsys):
    (world / "a.toml").write_text(
        '[[rule]]\non = { verb = "examine", target = "sensor_logs" }\nset = "door_opened"\n',
        encoding="utf-8",
    )
    assert main(["replay", str(journal)]) == 1
    heading, recorded, replayed = re.split("recorded:|replayed:", capsys.readouterr().out)
    assert "differs at turn 2" in heading
    assert "sensors_dead_discovered" in recorded
    assert "door_opened" in replayed
    assert main(["replay", str(journal), "--update"]) == 0
    assert main(["replay", str(journal)]) == 0


def test_only_reparsing_notices_a_line_that_reads_differently(journal, capsys):
    edit(journal, 'typed = "wait"', 'typed = "look"')
    assert main(["replay", str(journal)]) == 0
    assert main(["replay", str(journal), "--reparse"]) == 1
    assert '"verb": "look"' in capsys.readouterr().out
    assert main(["replay", str(journal), "--reparse", "--update"]) == 0
    assert main(["replay", str(journal), "--reparse"]) == 0


def test_recording_again_without_a_change_rewrites_the_same_bytes(journal):
    before = journal.read_bytes()
    for options in (["--update"], ["--update", "--reparse"]):
        assert main(["replay", str(journal), *options]) == 0
        assert journal.read_bytes() == before


def test_every_file_is_tried_and_the_worst_status_stands(journal, tmp_path, capsys):
    (tmp_path / "bad.journal.toml").write_text("format = ", encoding="utf-8")
    assert main(["replay", str(tmp_path / "bad.journal.toml"), "mine"]) == 2
    out, err = capsys.readouterr()
    assert "ok, 3 turns" in out
    assert "bad.journal.toml: The file is not valid TOML" in err
