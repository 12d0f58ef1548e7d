import datetime

import pytest
import tomli

from bunker_tui.files.toml_cache import cached_loads

TEXT = f'long = "{"é" * 20_000}"\nlist = [1, 2.5, true, {{ b = 1, a = 2 }}]\n'


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("BUNKER_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def test_a_large_file_is_parsed_once(cache, monkeypatch):
    parsed = cached_loads("world.toml", TEXT)
    monkeypatch.delattr(tomli, "loads")
    assert repr(cached_loads("world.toml", TEXT)) == repr(parsed)


def test_an_edit_is_read_and_replaces_the_copy(cache):
    cached_loads("world.toml", TEXT)
    assert cached_loads("world.toml", TEXT + "more = 1")["more"] == 1
    assert len(list(cache.glob("worlds/*"))) == 1
    with pytest.raises(tomli.TOMLDecodeError):
        cached_loads("world.toml", TEXT + "more =")


@pytest.mark.parametrize(
    "damage", [lambda it: b"", lambda it: it[:-9], lambda it: it.replace(b"2.5", b"3.5")]
)
def test_a_damaged_copy_is_not_used(cache, damage):
    cached_loads("world.toml", TEXT)
    (copy,) = cache.glob("worlds/*")
    copy.write_bytes(damage(copy.read_bytes()))
    assert cached_loads("world.toml", TEXT) == tomli.loads(TEXT)


def test_a_cache_that_cannot_be_written_is_done_without(cache):
    cache.write_text("A file, where the folder should be.")
    assert cached_loads("world.toml", TEXT) == tomli.loads(TEXT)


def test_a_date_stays_a_date(cache):
    days = [cached_loads("world.toml", TEXT + "day = 2001-02-03")["day"] for _ in range(2)]
    assert days == [datetime.date(2001, 2, 3)] * 2
