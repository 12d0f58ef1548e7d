"""The one place that changes a user's files."""

import re
from pathlib import Path

import pytest

import bunker_tui
from bunker_tui.files.user_files import back_up, create_file, create_numbered, move_file

PACKAGE = Path(bunker_tui.__file__).parent
CHANGES_A_FILE = re.compile(
    r"\.(write_text|write_bytes|unlink|rmdir|rmtree|touch)\(|\bos\.(remove|rename|replace|truncate)\("
    r"|open\((.*, )?\"(w|x|a|r\+)b?\"|\breplac(e_file|ing)\("
)


def test_no_other_module_changes_a_file_but_in_the_cache():
    sources = {path: path.read_text(encoding="utf-8") for path in PACKAGE.rglob("*.py")}
    changing = [
        p.name
        for p, text in sources.items()
        if CHANGES_A_FILE.search(text) and "cache_folder" not in text
    ]
    assert sorted(changing) == ["atomic.py", "user_files.py"]


def test_nothing_that_is_there_is_replaced(tmp_path):
    mine, other = tmp_path / "story.txt", tmp_path / "other.txt"
    create_file(mine, b"mine")
    create_file(other, b"other")
    with pytest.raises(FileExistsError):
        create_file(mine, b"new")
    with pytest.raises(FileExistsError):
        move_file(other, mine)
    assert create_numbered(mine, b"new").name == "story-2.txt"
    assert [back_up(mine).name[-8:] for _ in range(2)] == ["backup-1", "backup-2"]
    assert mine.read_bytes() == b"mine"
