import pytest

from bunker_tui.cli.arguments import parse_arguments


@pytest.mark.parametrize(
    ("odd", "usual"),
    [
        ("--json play relay", "play relay --json"),
        (
            "--seed -3 --offline --set=a=b play --set c=d",
            "play --seed -3 --set a=b --set c=d --offline",
        ),
        ("--saves play --name saves play", "play --name saves --saves play"),
        ("--rename play new saves", "saves --rename play new"),
        ("--ai off --runs 2 simulate last-lift", "simulate last-lift --runs 2 --ai off"),
        ("--plain --no-save", "play --plain --no-save"),
        ("Resume Mine", "resume Mine"),
        ("replay a --reparse b c", "replay a b c --reparse"),
    ],
)
def test_other_ways_to_make_the_same_call(odd, usual):
    assert parse_arguments(odd.split()) == parse_arguments(usual.split())


@pytest.mark.parametrize("call", ["", "--offline", "--ai off --saves here"])
def test_the_title_screen_keeps_its_own_options(call):
    assert parse_arguments(call.split()).module == "title"


@pytest.mark.parametrize("call", ["--no-save resume", "resume a b", "replay a --nope", "--seed"])
def test_a_wrong_call_shows_the_usage_of_its_command(call, capsys):
    with pytest.raises(SystemExit) as exited:
        parse_arguments(call.split())
    command = next((word for word in call.split() if word[0] != "-"), "play")
    assert exited.value.code == 2
    assert capsys.readouterr().err.startswith(f"usage: bunker {command} ")


@pytest.mark.parametrize(("call", "usage"), [("help", "bunker [-h]"), ("help new", "bunker new")])
def test_help_is_a_word_too(call, usage, capsys):
    with pytest.raises(SystemExit) as exited:
        parse_arguments(call.split())
    assert exited.value.code == 0
    assert capsys.readouterr().out.startswith(f"usage: {usage}")
