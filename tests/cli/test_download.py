from argparse import Namespace

import pytest

from bunker_tui.cli import download as command
from bunker_tui.files.errors import BunkerError
from tests.language.reader import MILL

ONLINE = Namespace(offline=False)


def test_offline_refuses(bunker):
    done = bunker("download", "--offline")
    assert done.returncode != 0
    assert "--offline forbids" in done.stderr


def test_a_download_shows_progress_and_then_fits_the_worlds(
    sentence_model, monkeypatch, tmp_path, capsys
):
    monkeypatch.setenv("BUNKER_CACHE", str(tmp_path))
    monkeypatch.setattr(command, "is_downloaded", lambda: False)
    monkeypatch.setattr(command, "download", lambda progress: progress(2_000_000, 2_000_000))
    monkeypatch.setattr(command, "bundled_ids", lambda: [MILL])
    assert command.run(ONLINE) == 0
    out, err = capsys.readouterr()
    assert out == "The sentence model is ready.\n"
    assert "2.0/2.0 MB" in err
    assert list(tmp_path.glob("embeddings-*.sqlite"))


def test_a_model_that_will_not_load_is_reported(monkeypatch):
    monkeypatch.setattr(command, "is_downloaded", lambda: True)
    with pytest.raises(BunkerError, match="can't run it"):
        command.run(ONLINE)
