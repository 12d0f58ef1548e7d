from bunker_tui.engine.outcome import Event, Style
from bunker_tui.narrator.authored import narrate


def told(lines, take=0, **facts):
    passages = narrate([Event("told", lines, take, facts)], {"Ada"})
    return [(passage.style, passage.speaker, passage.text) for passage in passages]


def test_a_line_that_starts_with_a_name_from_the_cast_is_spoken():
    assert told(["A door opens.\n\nAda: Who is there?\nSign: keep out"]) == [
        (Style.STORY, "", "A door opens."),
        (Style.SPEECH, "Ada", "Who is there?"),
        (Style.STORY, "", "Sign: keep out"),
    ]


def test_wordings_go_round_without_the_first():
    assert [told(["a", "b", "c"], take)[0][2] for take in range(6)] == list("abcbcb")


def test_facts_are_text_and_never_speech_or_further_facts():
    assert told(["{words}"], words="Ada: {secret}", secret="x") == [
        (Style.STORY, "", "Ada: {secret}")
    ]
    assert told(["{Thing} {0.__class__} {other"], thing="the pod")[0][2] == (
        "The pod {0.__class__} {other"
    )


def test_a_move_describes_where_it_arrives_and_a_refused_one_is_not_told_as_made(game):
    assert game.act("go", "control_room")
    assert game.text.startswith("Control Room")
    assert not game.act("go", "north")
    assert [passage.style for passage in game.reply.passages] == [Style.REFUSAL]
