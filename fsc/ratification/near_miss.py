"""The refusals for a name that the facts lack, and for one that they have several times."""

from ..facts.vocabulary import Vocabulary, did_you_mean, either, quoted
from ..query.intent import Refusal


def unknown_name(typed: str, vocabulary: Vocabulary) -> Refusal:
    hint = did_you_mean(vocabulary.suggest(typed))
    return Refusal("unknown_subject", f"No fact names {quoted(typed)}.{hint}")


def ambiguous_name(typed: str, names: list[str]) -> Refusal:
    choices = either(names)
    return Refusal(
        "ambiguous_subject", f"{quoted(typed)} may mean {choices}. Ask with one of these."
    )
