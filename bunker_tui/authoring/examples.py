"""Warnings about the examples that an adventure's speech is read by."""

from collections import Counter
from collections.abc import Iterator

from bunker_tui.engine.action import OTHER
from bunker_tui.engine.vocabulary import Intent, Vocabulary
from bunker_tui.files.schema import Fault, Key
from bunker_tui.files.text import counted, listed
from bunker_tui.files.world_files import WorldFiles
from bunker_tui.language.speech import Speech
from bunker_tui.language.tokens import Words, unmarked, words_of

FEWEST_EXAMPLES = 5
_EXAMPLES_QUOTED = 2


def example_faults(words: Vocabulary, speech: Speech, files: WorldFiles) -> Iterator[Fault]:
    """For intents and points. Answers are left out: the conversation tells alike ones apart."""
    intents = {name: intent for name, intent in words.intents.items() if not intent.refines}

    def key(name: str) -> Key:
        return ("points" if name in files.merged.get("points", ()) else "intents", name, "examples")

    # An intent is also read through the wordings of the answers that have it.
    wordings = Counter(each.refines for each in words.intents.values() for _ in each.examples)
    owners: dict[Words, str] = {}
    for name, intent in intents.items():
        if name != OTHER and len(intent.examples) + wordings[name] < FEWEST_EXAMPLES:
            yield (
                key(name),
                f"This intent has {counted(len(intent.examples), 'example')}. It needs at least"
                f" {FEWEST_EXAMPLES}, in varied words, to be understood in a player's own.",
            )
        if word := _password_of(intent):
            yield (
                key(name),
                "If this is a password, a near miss will pass for it, since an intent is read by"
                f' its likeness. Write a rule with on = {{ verb = "say", text = "{word}" }}.',
            )
        for number, example in enumerate(intent.examples):
            owner = intents[owners.setdefault(words_of(example), name)]
            if (owner.group or owner.id) != (intent.group or name):
                message = f'"{example}" is also an example of "{owner.id}", which comes first.'
                yield (*key(name), number), message
    for confusion in speech.confusions() if len(owners) > 1 else ():
        quoted = listed([f'"{text}"' for text in confusion.examples[:_EXAMPLES_QUOTED]])
        yield (
            key(confusion.intent),
            f'{confusion.share:.0%} of these examples get taken for "{confusion.taken_for}",'
            f" such as {quoted}. Add some that tell them apart, or give both the same group.",
        )


def _password_of(intent: Intent) -> str | None:
    """For a guarded or secret intent: a word that is one example alone, and is in all the rest."""
    examples = [unmarked(words_of(example)) for example in intent.examples]
    lone = (words[0] for words in examples if len(words) == 1)
    word = next((word for word in lone if all(word in words for words in examples)), None)
    return word if intent.guarded or intent.secret_until else None
