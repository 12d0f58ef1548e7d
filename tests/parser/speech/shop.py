"""A few intents, for tests of reading."""

from bunker_tui.engine.vocabulary import Intent


def intents(grouped=(), guarded=(), **examples):
    return {
        name: Intent(
            name, name, tuple(lines), group="one" * (name in grouped), guarded=name in guarded
        )
        for name, lines in examples.items()
    }


EXAMPLES = {
    "price": ["How much does the lamp cost?", "what's the price", "is it expensive"],
    "hours": ["When do you close?", "what are your opening hours", "are you open on Sunday"],
}
SHOP = intents(**EXAMPLES)
