import pytest

from bunker_tui.parser.speech.english import is_pronounceable
from bunker_tui.parser.speech.forms import form_of
from bunker_tui.parser.speech.wording import Speller, spoken_part, words_of


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("I WON’T stay", "i will not stay"),
        ("u dont know, they've gone", "you do not know , they have gone"),
        ("Agnes's naïve {thing}?", "agness naive {thing} ?"),
        ("\x1bnooooo", "noo"),
    ],
)
def test_a_line_becomes_plain_words(line, words):
    assert words_of(line) == tuple(words.split())


@pytest.mark.parametrize(
    ("typed", "read"),
    [("sensers", "sensors"), ("dor", "door"), ("odor", "door"), ("poor", "poor"), ("dog", "dog")],
)
def test_slips_are_mended_but_other_short_words_are_left(typed, read):
    assert Speller([("door", "sensors")]).mended((typed,)) == (read,)


def test_a_real_word_is_never_mended():
    assert Speller([("door",)], is_word={"odor"}.__contains__).mended(("odor",)) == ("odor",)


def test_keyboard_noise_is_not_pronounceable():
    assert all(map(is_pronounceable, ["strongest", "squirrel", "night", "bunker"]))
    assert not any(map(is_pronounceable, ["asdf", "qwerty", "zxcv", "fjdksla"]))


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("*rubs my eyes* what year is it", "what year is it"),
        ('"Tell me," I say, "who you are."', "Tell me, who you are."),
        ('what does "safe" mean', 'what does "safe" mean'),
        ("I *really* want out", "I *really* want out"),
    ],
)
def test_role_play_has_a_spoken_part(line, said):
    assert spoken_part(line).strip() == said


def test_a_dictionary_mends_words_by_their_sound_and_past_the_examples_own_slips():
    examples = [("rations", "supplies"), ("supplies", "suplies")]
    speller = Speller(examples, {"rations", "supplies"}.__contains__)
    assert speller.mended(("rashuns", "suplies")) == ("rations", "supplies")


def test_asking_and_denying_each_make_another_form_of_line():
    lines = ("I will stay", "will I stay", "I won't stay", "so I won't stay?")
    assert len({form_of(words_of(line)) for line in lines}) == len(lines)
    assert form_of(words_of("don't stay")) == form_of(words_of("I won't stay"))
