"""A provider gets only what is its own, is given time to think, and has its faults named."""

import json

import pytest

from tests.llm.server import KEYS, Page, Says, picks

FREE = json.dumps({"text": "tell me, what year would you say it is by now"}) + "\n"


@pytest.fixture
def ask(bunker):
    """Says one free line with that provider, and returns the reply and all that was told."""

    def run(provider, env=None):
        done = bunker("play", "--json", "--no-save", "--ai", provider, input=FREE, env=env)
        return json.loads(done.stdout.splitlines()[-1]), done.stdout + done.stderr

    return run


@pytest.mark.parametrize("provider", ["gemini", "claude"])
def test_a_provider_gets_nothing_of_openais(ask, server, provider):
    foreign = {
        "OPENAI_CUSTOM_HEADERS": "Authorization: Bearer foreign\nX-Team: foreign",
        "OPENAI_ORG_ID": "foreign",
        "OPENAI_PROJECT_ID": "foreign",
        "OPENAI_ADMIN_KEY": "foreign",
        "ANTHROPIC_AUTH_TOKEN": "foreign",
    }
    ask(provider, foreign)
    sent = json.dumps([call.headers for call in server.calls])
    own = KEYS["GEMINI" if provider == "gemini" else "ANTHROPIC"]
    assert [key for key in (*KEYS.values(), "foreign") if key in sent] == [own]


def test_thinking_counts_as_a_sign_of_life(ask, server, isolated, ai):
    (isolated / "config" / "settings.toml").write_text("download = false\nfirst_word_seconds = 1.5")
    server.choice = Says(picks("other"), thinks=2)
    reply, told = ask(ai)
    assert reply["by"] == "model" and "took longer" not in told
    assert {call.effort for call in server.calls} == {"low"}


def test_a_model_that_takes_no_effort_is_asked_without(bunker, server, ai):
    server.choice = lambda call: Page(400) if call.effort else picks("other")
    done = bunker("play", "--json", "--no-save", "--ai", ai, input=FREE * 2)
    assert [json.loads(line)["by"] for line in done.stdout.splitlines()[1:]] == ["model"] * 2
    assert [call.effort for call in server.choices] == ["low", None, None]


def test_the_parsers_prompt_fits_a_small_context(ask, server):
    """Under 1,500 tokens, at a cautious three characters each."""
    ask("openai")
    messages = server.choices[0].body["messages"]
    assert sum(len(message["content"]) for message in messages) < 3 * 1_500


def test_an_empty_balance_is_named(ask, server):
    error = {"type": "invalid_request_error", "message": "Your credit balance is too low."}
    server.choice = Page(400, json.dumps({"type": "error", "error": error}))
    assert "run out of credit" in ask("claude")[1] and len(server.calls) == 1
