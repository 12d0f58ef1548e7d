"""The game installs and plays where onnxruntime has no wheel."""

import os
import sys
from pathlib import Path

import pytest
from hatchling.metadata.core import ProjectMetadata
from hatchling.plugin.manager import PluginManager
from packaging import tags


@pytest.mark.parametrize(
    ("abi", "platform", "has_wheel"),
    [
        ("cp311", "manylinux_2_28_x86_64", True),
        ("cp314", "win_amd64", True),
        ("cp313", "macosx_13_0_x86_64", True),
        ("cp314", "macosx_13_0_x86_64", False),
        ("cp315", "manylinux_2_28_x86_64", False),
        ("cp312", "musllinux_1_2_x86_64", False),
    ],
)
def test_onnxruntime_is_required_only_where_it_has_a_wheel(monkeypatch, abi, platform, has_wheel):
    monkeypatch.setattr(tags, "sys_tags", lambda: [tags.Tag(abi, abi, platform)])
    metadata = ProjectMetadata(str(Path(__file__).parents[2]), PluginManager())
    assert any("onnxruntime" in it for it in metadata.core.dependencies) == has_wheel


def test_without_onnxruntime_the_game_reads_by_words_and_says_so(bunker, tmp_path, sentence_model):
    hide = "import sys\nsys.modules.update(onnxruntime=None, tokenizers=None)\n"
    (tmp_path / "sitecustomize.py").write_text(hide)
    line, env = (
        "tell me, what year would you say it is by now",
        {"PYTHONPATH": os.pathsep.join([str(tmp_path), *sys.path])},
    )
    done = bunker("play", "--plain", "--offline", input=line, env=env)
    assert "2084" in done.stdout.partition(line)[2] and "no onnxruntime" in done.stderr
