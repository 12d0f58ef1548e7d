import shutil
import subprocess
import sys

import pytest

from bunker_tui.parser.reading import Reader
from bunker_tui.parser.speech.download import FILES, NETWORK, is_downloaded, whole_file
from bunker_tui.parser.speech.reader import Speech
from tests.parser.speech.shop import SHOP


@pytest.fixture
def copied(sentence_model, tmp_path):
    for file in FILES:
        shutil.copy(whole_file(file), tmp_path)
    return tmp_path


def test_without_the_model_words_still_read():
    speech = Speech(SHOP)
    assert not speech.use_sentence_model()
    assert speech.guess("when do you open")[:2] == (Reader.WORDS, "hours")


def test_the_model_reads_a_line_that_shares_no_word_with_the_examples(copied):
    speech = Speech(SHOP, copied)
    assert speech.guess("a cheap one please").intent != "price"
    assert speech.use_sentence_model()
    assert speech.guess("a cheap one please")[:2] == (Reader.MEANING, "price")


def test_a_world_of_one_intent_still_knows_it(copied):
    speech = Speech({"hours": SHOP["hours"]}, copied)
    assert speech.use_sentence_model()
    assert speech.guess("at what hour do you shut").intent == "hours"
    assert speech.guess("giraffes are tall").intent == "other"


def test_one_wrong_byte_keeps_the_model_out(copied):
    with whole_file(NETWORK, copied).open("r+b") as file:
        file.seek(10_000_000)
        file.write(b"wrong")
    speech = Speech(SHOP, copied)
    assert not is_downloaded(copied)
    assert not speech.use_sentence_model()
    assert speech.reader is Reader.WORDS


EXIT_IN_MID_FIT = """
import threading
from bunker_tui.engine.vocabulary import Intent
from bunker_tui.parser.speech import reader, sentence_model

batches, started = sentence_model._batches, threading.Event()

def endless(lengths):
    while True:
        yield from batches(lengths)
        started.set()

sentence_model._batches = endless
speech = reader.Speech({"talk": Intent("talk", "", ("a long line " * 30,))})
threading.Thread(target=speech.use_sentence_model, daemon=True).start()
assert started.wait(60)
"""


def test_exiting_during_a_background_fit_is_clean(sentence_model):
    done = subprocess.run([sys.executable, "-c", EXIT_IN_MID_FIT], capture_output=True, timeout=90)
    assert (done.returncode, done.stderr) == (0, b"")


LOAD_AND_WATCH = """
import os, sys
from bunker_tui.parser.speech.sentence_model import load_sentence_model

def watch(event, args):
    if event == "import" and args[0] == "onnxruntime":
        print(os.environ.get("ORT_DISABLE_TELEMETRY"), flush=True)
        os._exit(0)

sys.addaudithook(watch)
load_sentence_model(None)
"""


def test_telemetry_is_off_before_the_runtime_loads(sentence_model, monkeypatch):
    monkeypatch.setenv("ORT_DISABLE_TELEMETRY", "0")
    done = subprocess.run([sys.executable, "-c", LOAD_AND_WATCH], capture_output=True, timeout=90)
    assert done.stdout.split() == [b"1"]
