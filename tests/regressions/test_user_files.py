"""The game never spoils a file that it did not make, and lists its own truly."""

import json
import os
import stat
import subprocess
import sys
from dataclasses import replace

import pytest

from bunker_tui.files.settings import load_settings, save_settings, settings_path

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs links, modes and ulimit")


def replies(done):
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def typed(*lines):
    return "".join(json.dumps({"text": line}) + "\n" for line in lines)


@posix_only
def test_changing_a_setting_keeps_the_files_comments_link_and_mode(tmp_path):
    dotfile = tmp_path / "dotfile.toml"
    dotfile.write_text('# Mine.\nTheme = "amber"  # For now.\nreply_seconds = 30\n')
    dotfile.chmod(0o600)
    settings_path().unlink()
    settings_path().symlink_to(dotfile)
    save_settings(replace(load_settings(), theme="light"))
    assert dotfile.read_text() == '# Mine.\nTheme = "light"  # For now.\nreply_seconds = 30\n'
    assert settings_path().is_symlink() and stat.S_IMODE(dotfile.stat().st_mode) == 0o600


@posix_only
def test_a_linked_memory_file_stays_a_link(bunker, tmp_path):
    target, link = tmp_path / "target.toml", tmp_path / "link.toml"
    target.touch()
    link.symlink_to(target)
    assert bunker("simulate", "last-lift", "--runs", 1, "--memory", link).returncode == 0
    assert link.is_symlink() and "last-lift" in target.read_text()


def test_a_stranger_with_the_name_of_the_memorys_backup_is_kept(bunker, tmp_path):
    memory = tmp_path / "memory.toml"
    assert bunker("simulate", "last-lift", "--runs", 1, "--memory", memory).returncode == 0
    (tmp_path / "memory.toml.bak").write_text("my notes")
    assert bunker("simulate", "last-lift", "--runs", 1, "--memory", memory).returncode == 0
    assert "my notes" in [path.read_text() for path in tmp_path.glob("memory.toml.*")]


@pytest.mark.parametrize("change", [("--delete", "pyproject"), ("--rename", "pyproject", "other")])
def test_only_saves_are_deleted_or_renamed(bunker, tmp_path, change):
    (tmp_path / "pyproject.toml").write_text('format = 1\n[project]\nname = "mine"\n')
    done = bunker("saves", "--saves", tmp_path, *change)
    assert done.returncode == 2 and "not a save" in done.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["pyproject.toml"]


@posix_only
def test_new_on_a_full_disk_says_so_and_leaves_nothing(bunker, tmp_path):
    folder = tmp_path / "deep" / "mine"
    limited = ["sh", "-c", 'ulimit -f 2; exec "$@"', "sh", sys.executable, "-B", "-m", "bunker_tui"]
    done = subprocess.run([*limited, "new", folder], capture_output=True, text=True)
    assert done.returncode == 2 and f"{folder}: This can't be written" in done.stderr
    assert not folder.parent.exists() and bunker("new", folder).returncode == 0


def test_a_journal_with_crlf_line_ends_is_not_parsed_to_list_its_save(bunker, saves, monkeypatch):
    from bunker_tui.cli.main import main
    from bunker_tui.storage import recovery

    bunker("play", "--json", "--name", "mine", input=typed("east", "west"))
    for path in saves.glob("*.toml"):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    monkeypatch.setattr(recovery, "parse_journal", lambda *_: pytest.fail("It was parsed."))
    assert main(["saves"]) == 0


def test_a_lost_game_is_listed_as_lost(bunker, play):
    player = play("last-lift", saving=True, seed=1)
    while not player.view.ending:
        legal = player.session.world.rules.legal(player.view)
        player.session.act(next((move for move in legal if move.verb == "wait"), legal[-1]))
    assert not player.view.ending.wins and " lost " in bunker("saves").stdout


def test_an_edit_to_the_start_does_not_move_the_player(bunker, tmp_path):
    def write_world(start):
        (tmp_path / "world.toml").write_text(
            f'[world]\nid = "two"\ntitle = "Two"\n[story]\nstart = "{start}"\nopening = "Begin."\n'
            '[rooms.a]\nname = "A"\ndescription = "A."\nexits.east = "b"\n'
            '[rooms.b]\nname = "B"\ndescription = "B."\nexits.west = "a"\n'
        )

    write_world("a")
    replies(bunker("play", tmp_path, "--json", input=typed("east", "west")))
    write_world("b")
    assert replies(bunker("resume", "--json"))[0]["room"] == "a"
    assert replies(bunker("resume", "--json"))[0]["room"] == "a"
