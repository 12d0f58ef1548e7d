"""`bunker pack`, and worlds in zips."""

import shutil
import stat
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile, ZipInfo

import pytest

from bunker_tui.cli.main import main
from bunker_tui.files.folders import bundled
from bunker_tui.files.limits import WORLD_BYTES
from bunker_tui.games.adventure.solver import proof
from bunker_tui.games.loader import load_world


@pytest.fixture
def world(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    main(["new", "gull"])
    return tmp_path / "gull"


def archive(world, prefix="", extra=(), method=ZIP_DEFLATED):
    with ZipFile(world.with_name("made.ZIP"), "w", method) as file:
        for path in world.glob("*.toml"):
            file.writestr(prefix + path.name, path.read_bytes())
        for name, data in extra:
            file.writestr(name, data)
    return world.with_name("made.ZIP")


def test_a_packed_world_plays_checks_tests_and_resumes(world, play):
    (world / "README.md").write_text("Read me.")
    (world / "diary.txt").write_text("Private.")
    assert main(["pack", "gull"]) == 0
    shutil.rmtree(world)
    packed = world.with_suffix(".zip")
    names = ZipFile(packed).namelist()
    assert "gull/README.md" in names and "gull/diary.txt" not in names
    assert main(["check", "gull.zip"]) == main(["test", "gull.zip"]) == 0
    game = play(packed, saving=True)
    game.type("look in the boot", "take the key", "north")
    assert game.resume().view.room == "kitchen"
    assert game.resume(world=str(packed.rename("moved.zip"))).view.room == "kitchen"


def test_a_zipped_group_game_is_simulated(tmp_path):
    made = shutil.make_archive(tmp_path / "lift", "zip", bundled("worlds"), "last-lift")
    assert main(["simulate", made, "--runs", "1", "--seed", "1"]) == 0


def test_a_world_that_fails_its_check_is_not_packed(world):
    (world / "more.toml").write_text('[rooms.x]\nname = "X"\ndescription = "X."\nexits.up = "y"')
    assert main(["pack", "gull"]) == 1 and not world.with_suffix(".zip").exists()


def test_a_world_too_large_to_prove_is_packed_with_a_warning(world, monkeypatch, capsys):
    monkeypatch.setattr(proof, "SEARCH_WORK", 10)
    assert main(["pack", "gull"]) == 0 and world.with_suffix(".zip").exists()
    assert "reached its bound" in capsys.readouterr().err


def test_packing_keeps_a_different_file_of_that_name(world):
    world.with_suffix(".zip").write_text("mine")
    assert main(["pack", "gull"]) == main(["pack", "gull"]) == 0
    assert [path.read_text() for path in world.parent.glob("gull.zip.*")] == ["mine"]


@pytest.mark.parametrize("prefix", ["", "./", "gull/", "a/b/", "gull\\"])
def test_any_archivers_zip_is_the_same_world(world, prefix):
    litter = [("__MACOSX/gull/._world.toml", b"\0"), (f"{prefix}._world.toml", b"\0"), ("a/", b"")]
    zipped = load_world(str(archive(world, prefix, litter)))
    assert zipped.identity.fingerprint == load_world(world).identity.fingerprint


def link():
    entry = ZipInfo("more.toml")
    entry.external_attr = (stat.S_IFLNK | 0o777) << 16
    return entry


@pytest.mark.parametrize(
    ("name", "size", "told"),
    [
        ("big.bin", WORLD_BYTES, "past the limit of 8 MB"),
        ("../out.toml", 0, "leads outside"),
        ("a\\..\\..\\out.toml", 0, "leads outside"),
        ("/out.toml", 0, "leads outside"),
        ("C:out.toml", 0, "leads outside"),
        (link(), 0, "is a link"),
        ("other/world.toml", 0, "several worlds"),
    ],
)
def test_an_unsafe_archive_is_refused(world, capsys, name, size, told):
    assert main(["check", str(archive(world, "gull/", [(name, bytes(size))]))]) == 2
    assert told in capsys.readouterr().err


def test_a_damaged_or_unusual_archive_is_refused(world, capsys):
    assert main(["check", str(archive(world, method=ZIP_BZIP2))]) == 2
    assert "compression" in capsys.readouterr().err
    path = archive(world)
    data = path.read_bytes()
    for damaged in (b"", data[:-30], data[:60] + bytes(20) + data[80:]):
        path.write_bytes(damaged)
        assert main(["check", str(path)]) == 2 and "damaged" in capsys.readouterr().err
