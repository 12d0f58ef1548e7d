"""The ready-made intents, laid under those of a world that adopts them."""

from pathlib import Path

from bunker_tui.engine.action import OTHER
from bunker_tui.files.toml import parse_toml
from bunker_tui.games.adventure.schema import Adventure, Intent


def with_ready_made(adventure: Adventure) -> Adventure:
    """A world's own label and meaning win, and so does its own use of an example."""
    intents = dict(adventure.intents)
    adopting = {name: intent for name, intent in intents.items() if intent.ready_made}
    if not adopting:
        return adventure
    source = Path(__file__).with_name("ready_made.toml")
    stock = parse_toml(source.read_bytes(), source)
    used = {_bare(text) for intent in intents.values() for text in intent.examples}

    def extended(intent: Intent, texts: list[str]) -> Intent:
        new = [text for text in texts if _bare(text) not in used]
        used.update(map(_bare, new))
        return intent.model_copy(update={"examples": (*intent.examples, *new)})

    for name, intent in adopting.items():
        ready = stock[str(intent.ready_made)]
        wording = {key: getattr(intent, key) or ready[key] for key in ("label", "meaning")}
        intents[name] = extended(intent, ready["examples"]).model_copy(update=wording)
        other = intents.get(OTHER, Intent(label="just talking"))
        intents[OTHER] = extended(other, ready.get("denials", []))
    return adventure.model_copy(update={"intents": intents})


def _bare(text: str) -> str:
    return "".join(filter(str.isalnum, text.casefold()))
