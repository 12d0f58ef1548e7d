import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bunker_tui.parser.reading import Guess, Reader
from bunker_tui.parser.speech import classifier
from bunker_tui.parser.speech.reader import Speech
from tests.parser.speech.shop import EXAMPLES, SHOP, intents


@pytest.fixture(params=[Reader.WORDS, Reader.MEANING])
def speech_for(request):
    if request.param is Reader.MEANING:
        request.getfixturevalue("sentence_model")

    def make(known):
        speech = Speech(known)
        speech.use_sentence_model()
        assert speech.reader is request.param
        return speech

    return make


@pytest.mark.parametrize(
    "line",
    ["what's the price", "WHAT’S  THE PRICE?!", '"whats the price."', "\ufeffwhat's the price…\r"],
)
def test_an_example_is_known_however_it_is_typed(line):
    assert Speech(SHOP).exact(line) == "price"


@pytest.mark.parametrize("line", ["", "?", "the price", "what's the price now"])
def test_nothing_else_is_exact(line):
    assert Speech(intents(**EXAMPLES, silence=["..."])).exact(line) is None


def test_exact_examples_load_nothing_heavy():
    script = (
        "import sys; from bunker_tui.parser.speech import reader, download;"
        "reader.Speech({}).exact('hello'); download.is_downloaded();"
        "print(sorted({'numpy', 'onnxruntime', 'huggingface_hub', 'rapidfuzz'} & {*sys.modules}))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"


def test_three_examples_an_intent_are_enough_to_start(speech_for):
    speech = speech_for(SHOP)
    assert speech.guess("how much does that cost").intent == "price"
    assert speech.guess("when do you open").intent == "hours"
    assert speech.guess("waht is the pirce").intent == "price"
    assert speech.guess("my brother plays football").intent == "other"


def test_noise_is_not_language(speech_for):
    speech = speech_for(SHOP)
    for line in ["asdf", "qwrtp zxcvb", "jkjkjk a sdfsdf", "", "?!", "12345", "门", "\ud800"]:
        assert speech.guess(line) == Guess(speech.reader, None), line


def test_only_allowed_intents_are_read_or_offered(speech_for):
    guess = speech_for(SHOP).guess("what's the price", frozenset({"hours"}))
    assert (guess.intent, guess.offers) == ("other", ())
    assert [name for name, _ in guess.scores] == ["hours"]


def test_a_shared_example_goes_to_whichever_intent_is_allowed():
    speech = Speech(intents(**EXAMPLES, toll=["what's the price", "how much to cross"]))
    assert speech.guess("what's the price").intent == "price"
    assert speech.guess("what's the price", frozenset({"toll", "hours"})).intent == "toll"


def test_placeholders_count_as_words(speech_for):
    moves = intents(
        give=["give {thing} to {person}", "hand {person} my {thing}", "{person} can have {thing}"],
        trade=["trade {thing} for {thing}", "swap my {thing} for your {thing}", "let's trade"],
    )
    speech = speech_for(moves)
    assert speech.exact("Give {thing} to {person}!") == "give"
    assert speech.guess("I hand the {thing} to {person}").intent == "give"
    assert speech.guess("my {thing} for your {thing}?").intent == "trade"


@pytest.mark.parametrize("examples", [{}, {"other": []}, {"other": ["hm"], "mute": ["☢", ""]}])
def test_a_world_with_nothing_to_say_hears_other(speech_for, examples):
    speech = speech_for(intents(**examples))
    assert speech.guess("how are you").intent == "other"
    assert speech.confusions() == []


def test_any_string_can_be_read(speech_for):
    speech = speech_for(SHOP)

    @settings(max_examples=60, deadline=None, database=None)
    @given(st.text(st.characters()) | st.text("price {}'?[]\\ \x00"))
    def check(line):
        assert speech.guess(line).intent in {None, "other", *SHOP}

    check()
    assert speech.guess("what is the price " * 10_000).intent == "price"


def test_threads_agree_while_the_first_fit_runs():
    speech = Speech(SHOP)
    with ThreadPoolExecutor(4) as pool:
        guesses = set(pool.map(speech.guess, ["how much is it"] * 8))
    assert guesses == {Speech(SHOP).guess("how much is it")}


def test_past_the_limit_long_lists_are_thinned_and_short_ones_kept(monkeypatch):
    monkeypatch.setattr(classifier, "MOST_EXAMPLES", 20)
    many = intents(**EXAMPLES, count=[f"count up to {number}" for number in range(500)])
    assert len(classifier.Classifier(many).cross_validated()) == 20
    speech = Speech(many)
    assert speech.guess("when do you open").intent == "hours"
    assert speech.guess("please count to 7").intent == speech.exact("count up to 499") == "count"


def test_intents_with_the_same_sentences_are_reported_unless_grouped():
    asks = ["what is the price", "how much is", "what do you charge for", "tell me the cost of"]
    twins = {
        "price": [f"{ask} {thing}" for ask in asks for thing in ("the lamp", "that")],
        "cost": [f"{ask} {thing}?" for ask in asks for thing in ("the lamp", "that")],
        "hours": EXAMPLES["hours"],
    }
    found = Speech(intents(**twins)).confusions()
    assert {(each.intent, each.taken_for) for each in found} == {
        ("price", "cost"),
        ("cost", "price"),
    }
    assert set(found[0].examples) <= set(twins[found[0].intent])
    assert Speech(intents(grouped=("price", "cost"), **twins)).confusions() == []
