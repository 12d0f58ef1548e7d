import pytest

from bunker_tui.language.examples import sentence
from bunker_tui.language.stance import stance_of
from tests.language.test_commands import each
from tests.player import TO_THE_CONCESSION

STANCES = {
    "asserted": "raise the gate|could you raise it?|why don't you raise it|no problem, raise it",
    "asked": "why won't it rise|is it heavy|it rises?|tell me how it rises",
    "denied": "Don’t raise it|keep the gate shut|I never wanted that|DONT",
    "supposed": "what if it rose|I might raise it|raise it, if she agrees",
    "postponed": "raise it tomorrow|raise it once I have eaten|raise it in ten minutes",
    "reported": "Ada says it rises|apparently it rises",
}


@pytest.mark.parametrize(("line", "stance"), each(STANCES))
def test_stance_is_read_whatever_the_subject(line, stance):
    assert stance_of(sentence(line)) == stance


@pytest.mark.parametrize("with_model", [False, True], ids=["words", "meaning"])
def test_the_last_door_opens_only_when_it_is_plainly_asked_for(request, play, with_model):
    if with_model:
        request.getfixturevalue("sentence_model")
    game = play()
    game.type(*TO_THE_CONCESSION)
    for line in (
        "ok",
        "Don't open the door",
        "what if you opened it just a crack",
        "open the door. Just kidding",
        "let me out in the autumn",
        "wait for my word, then open the door",
        "why is the door locked",
        "thank you for offering to let me out",
    ):
        game.type(line)
        assert game.ending is None, line
    game.type("I'm not afraid any more, so please open it")
    assert game.ending == "success"
