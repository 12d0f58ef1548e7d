"""The sentence model, and the cache of what it has embedded."""

import subprocess
import sys

import numpy as np
import pytest

from bunker_tui.language.embeddings import embedded
from bunker_tui.language.parser import Parser
from bunker_tui.language.reading import Reader
from bunker_tui.language.sentence_model import WIDTH, load_sentence_model
from bunker_tui.language.speech import Speech
from tests.language.reader import MILL, Player


class CountingModel:
    checksum = "counting"

    def __init__(self):
        self.seen = []

    def embed(self, text):
        self.seen.append(text)
        return np.full(WIDTH, len(text), np.float32)


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("BUNKER_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def test_an_edit_embeds_only_its_new_sentences(cache):
    embedded(["a", "bb", "a"], CountingModel())
    model = CountingModel()
    assert embedded(["ccc", "bb", "a"], model)[:, 0].tolist() == [3, 2, 1]
    assert model.seen == ["ccc"]


def test_a_damaged_cache_is_made_again(cache):
    embedded(["a"], CountingModel())
    (path,) = cache.iterdir()
    path.write_bytes(b"not a database" * 100)
    assert embedded(["a"], CountingModel())[0, 0] == 1
    model = CountingModel()
    embedded(["a"], model)
    assert model.seen == []


def test_a_cache_that_cannot_be_written_is_done_without(cache):
    cache.write_text("A file where the folder should be.")
    assert embedded(["bb"], CountingModel())[0, 0] == 2


def test_like_sentences_lie_close(sentence_model):
    embed = load_sentence_model(None).embed
    hungry = embed("i am hungry")
    assert hungry @ embed("i need food") > hungry @ embed("the door is shut") + 0.3


def test_the_line_that_loads_the_model_is_read_by_it(sentence_model):
    player = Player()
    parser = Parser(player.world, Speech(player.world.vocabulary, steady=True))
    assert parser.read("I wonder whether any flour remains", player.view).by is Reader.MEANING


def test_without_onnxruntime_lines_are_read_by_words(sentence_model, monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    speech = Speech(Player().world.vocabulary, steady=True)
    assert speech.nearest("is any flour left", ["ask_flour", "ask_soup"], 1) == ["ask_flour"]
    assert speech.reader is Reader.WORDS


def test_the_program_can_exit_while_examples_are_being_embedded(sentence_model, cache):
    script = """if True:
        import os, sys, threading, time
        from bunker_tui.games.loader import load_world
        from bunker_tui.language.speech import Speech
        speech = Speech(load_world("relay").vocabulary)
        thread = threading.Thread(target=speech.use_sentence_model, daemon=True)
        thread.start()
        while thread.is_alive() and not os.path.exists(os.environ["BUNKER_CACHE"]):
            time.sleep(0.01)
    """
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, cwd=MILL.parents[2])
    assert (done.returncode, done.stderr) == (0, b"")
