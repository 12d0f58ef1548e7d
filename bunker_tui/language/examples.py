"""The sentences that each candidate is known by: a world's own, and those of every world."""

from collections.abc import Mapping
from functools import cache

from bunker_tui.engine.action import GO, OTHER, SAY
from bunker_tui.engine.vocabulary import Intent, Slot, Vocabulary
from bunker_tui.language import small_words as small
from bunker_tui.language.english import data, items
from bunker_tui.language.tokens import Words, tokens_of, without_slang

YES, NO, BACK = "yes", "no", "go back"
FOLLOW_UP = "follow-up "
"""Begins the id of each stock follow-up, as no id of a world can."""
THING_MASK = "{thing}"

Examples = dict[str, list[Words]]


def sentence(text: str) -> Words:
    return without_slang(tokens_of(text))


@cache
def follow_ups() -> dict[str, dict[Words, None]]:
    """The stock lines of each kind, in their order."""
    lists = data("follow_ups").items()
    return {kind: dict.fromkeys(map(sentence, items(text))) for kind, text in lists}


def own_examples(vocabulary: Vocabulary) -> Examples:
    """Of each intent, with every slot as a mask for its kind."""
    return {
        name: [
            masked
            for text in written(intent, vocabulary)
            for masked in _masked(sentence(text), vocabulary.slots)
        ]
        for name, intent in vocabulary.intents.items()
    }


def written(intent: Intent, vocabulary: Vocabulary) -> tuple[str, ...]:
    """An intent's examples. In a group game, `yes` and `no` have every stock way to say so."""
    if vocabulary.slots and intent.id in (YES, NO):
        stock = data("replies")
        return (*intent.examples, *items(stock[intent.id]), *items(stock[f"loose_{intent.id}"]))
    return intent.examples


def speech_examples(vocabulary: Vocabulary, own: Examples) -> Examples:
    """With each label as one more example, and stock lines for an `other` that has few."""
    examples = {
        name: [*own[name], *([sentence(intent.label)] if own[name] and name != OTHER else [])]
        for name, intent in vocabulary.intents.items()
    }
    if vocabulary.verbs:
        examples |= {FOLLOW_UP + kind: list(lines) for kind, lines in follow_ups().items()}
    if lacks_off_topic(vocabulary):
        examples.setdefault(OTHER, []).extend(map(sentence, data("off_topic")["lines"]))
    return {name: [words for words in each if words] for name, each in examples.items()}


def lacks_off_topic(vocabulary: Vocabulary) -> bool:
    other = vocabulary.intents.get(OTHER)
    return other is None or len(other.examples) < len(data("off_topic")["lines"])


def verb_examples(vocabulary: Vocabulary) -> Examples:
    """Stock roundabout commands, and each verb's own phrases. Talk about things is `other`."""
    stock = {name: [text] for name, text in data("verbs").items()}
    examples = {name: stock.get(name, []) for name in (OTHER, BACK)} if vocabulary.verbs else {}
    for name, verb in vocabulary.verbs.items():
        endings = {"none": [""], "needed": [THING_MASK], "optional": ["", THING_MASK]}[verb.target]
        plain = [f"{phrase} {ending}" for phrase in verb.phrases for ending in endings]
        if name != SAY and not verb.text:
            examples[name] = [*stock.get(name, []), *(plain if name != GO else [])]
    return {name: [*map(without_articles, _sentences(*each))] for name, each in examples.items()}


def stance_examples() -> Examples:
    return {name: _sentences(text) for name, text in data("stance_examples").items()}


def _sentences(*lists: str) -> list[Words]:
    texts = "|".join(lists).replace("\n", "|").split("|")
    return [sentence(text) for text in texts if text.strip()]


def without_articles(words: Words) -> Words:
    """Less those that stand before a mask."""
    pairs = zip(words, (*words[1:], "."), strict=True)
    return tuple(word for word, after in pairs if after[0] != "{" or word not in small.ARTICLES)


def _masked(words: Words, slots: Mapping[str, Slot]) -> list[Words]:
    """A slot that takes a list gives three forms: one name, and two with "and" or "or"."""
    if not slots:
        return [words]
    forms = [_forms(slots.get(word[1:-1]), word) for word in words]
    choices = dict.fromkeys(zip(*((each * 3)[:3] for each in forms), strict=True))
    return [tuple(word for part in choice for word in part) for choice in choices]


def _forms(slot: Slot | None, word: str) -> list[Words]:
    if slot is None or word[0] != "{":
        return [(word,)]
    mask = f"{{{slot.kind}}}"
    return [(mask,), (mask, "and", mask), (mask, "or", mask)] if slot.many else [(mask,)]
