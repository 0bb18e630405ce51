"""From a relation's name to phrases, and from a phrase to statements.

A phrase stands between head and tail: "depends on", "is owned by", "has spouse".
"""

from collections.abc import Iterator
from typing import Final, NamedTuple

from ..facts.relations import name_words
from ..query.intent import Action
from .inflection import (
    PREPOSITIONS,
    base_forms,
    ends_in_s,
    is_past,
    noun_forms,
    past_forms,
    with_s,
)

OTHER_VOICE: Final = 2  # the rank that a reworded phrase gives up to a relation's own
# Outweighs every other rank: in "root cause analysis precedes repair", the verb is not "cause".
_BARE_VERB: Final = 16

# "X spouse Y" says that Y is X's spouse, but "X blocks Y" does not say that Y is X's block.
# The two point opposite ways, so a known verb is never read as a noun.
_VERBS: Final = frozenset(
    """activate affect allow approve bind block break buy call cause connect consume contain control
    create define depend develop employ enable extend fix follow govern hate have hold implement
    import include induce inhibit invoke know love maintain make manage mean mitigate need operate
    own precede prevent produce protect provide publish read regulate replace require resolve sell
    send serve supersede supply teach treat use write""".split()
)
# Nouns in the singular, verbs with an -s.
_ROLES: Final = frozenset(
    """anchor audit back balance border boss bridge broker buffer cache captain chair champion
    chaperone coach command cook counsel cover drive escort export father feed filter front fuel
    fund gate guard guide head heat host impact influence judge lead like link marshal master mentor
    mirror monitor mother nurse override pilot power proxy pump referee reference relay replicate
    report review route rule run shadow shield source sponsor staff steward store substitute support
    switch test trigger tutor umpire update witness""".split()
)
_NEVER_PASSIVE: Final = frozenset(  # "worked at" is not "is worked at"
    "acted appeared belonged depended died graduated lived played starred studied worked".split()
)
# "A type of X" lies below X, and "the type of X" above it.
_CLASSIFIERS: Final = frozenset({"kind", "type", "sort", "class", "category"})
_COPULAS: Final = ("is", "are", "was", "were")
_ARTICLES: Final = ("a", "an", "the")


class Phrase(NamedTuple):
    text: str
    backward: bool = False
    rank: int = 0


class Sentence(NamedTuple):
    """Wording with `{}` for each name. `backward` says that the first name is the tail."""

    text: str
    backward: bool
    action: Action
    rank: int = 0


def phrases_in_name(name: str) -> list[Phrase]:
    """The phrases that a relation's name stands for, the plainest first."""
    words = name_words(name)
    if not words:
        return []
    text, first, last = " ".join(words), words[0], words[-1]
    if first in _COPULAS:
        return [Phrase(text)]
    if first in ("has", "have") and len(words) > 1:
        return [Phrase(text), *_as_noun(" ".join(words[1:]), OTHER_VOICE)]
    is_verb = first in _VERBS or ends_in_s(first)
    if last in PREPOSITIONS:
        stated, acted = Phrase(f"is {text}"), Phrase(text)
        if is_verb or (first in _NEVER_PASSIVE and last != "by"):
            return [acted, stated] if last == "of" else [acted]
        return [stated] if last in ("by", "of") else [stated, acted]
    if first in PREPOSITIONS:
        return [Phrase(f"is {text}"), *_as_noun(" ".join(words[1:]), OTHER_VOICE)]
    as_noun = [Phrase(f"has {text}"), *_as_noun(text, 0)]
    if not is_verb and not is_past(first):
        return as_noun
    known = any(base in _VERBS or base in _ROLES for base in base_forms(first))
    only_verb = len(words) == 1 and (known or is_past(first))
    return [Phrase(text)] if only_verb else [Phrase(text), *as_noun]


def is_named_by_verb(name: str) -> bool:
    """As `owned_by` and `provides_api` are, and `owner` and `has_test` are not."""
    words = name_words(name)
    if not words or words[0] in ("has", "have"):
        return False
    is_known = ends_in_s(words[0]) and not _VERBS.isdisjoint(base_forms(words[0]))
    return is_known or (len(words) > 1 and words[-1] in PREPOSITIONS - {"of"})


def _as_noun(noun: str, rank: int) -> list[Phrase]:
    return [Phrase(f"is the {noun} of", True, rank)]


def with_other_voice(phrase: Phrase) -> list[Phrase]:
    """Add "owns" to "is owned by", and the reverse."""
    words = phrase.text.split()
    if len(words) == 3 and words[0] in _COPULAS and words[2] == "by":
        others = [words[1]]
    elif len(words) == 1 and words[0] not in _COPULAS:
        others = [f"is {past} by" for past in _pasts(words[0])]
    else:
        others = []
    rank = phrase.rank + OTHER_VOICE
    return [phrase, *[Phrase(other, not phrase.backward, rank) for other in others]]


def _pasts(verb: str) -> list[str]:
    forms = [past for base in base_forms(verb) for past in past_forms(base)]
    return list(dict.fromkeys([verb, *forms] if is_past(verb) else forms))


def owned_nouns(phrase: str) -> list[str]:
    """The N in "is the N of": if H is the N of T, then H is "T's N"."""
    words = phrase.split()
    if len(words) < 3 or words[0] not in _COPULAS or words[-1] != "of":
        return []
    article = words[1] if words[1] in _ARTICLES else ""
    noun = " ".join(words[2 if article else 1 : -1])
    if not noun or (noun in _CLASSIFIERS and article != "the"):
        return []
    return noun_forms(noun)


def statements(phrase: str) -> Iterator[Sentence]:
    """How a fact can be taught and retracted with a phrase."""
    verb, _, rest = phrase.partition(" ")
    if verb not in _COPULAS:
        yield from _with_verb(verb, rest)
        return
    for complement in _complements(rest):
        yield from _claims("{}", f"{complement} {{}}", False)
    for noun in owned_nouns(phrase):
        yield from _claims(f"{{}}'s {noun}", "{}", True)
        yield from _claims(f"the {noun} of {{}}", "{}", True)
        yield from _claims("{}", f"{{}}'s {noun}", False)


def example_question(phrase: str, name: str) -> str:
    verb, _, rest = phrase.partition(" ")
    if verb == "has" and rest:
        return f"What is the {rest} of {name}?"
    lead, rest = ("is", rest) if verb in _COPULAS else ("does", f"{base_forms(verb)[0]} {rest}")
    return f"What {lead} {name} {rest.strip()}?"


def _complements(rest: str) -> list[str]:
    """ "part of" is also "a part of", "the part of" and "parts of"."""
    words = rest.split()
    if len(words) == 2 and words[-1] == "for":  # "backup for"
        return [rest, f"a {rest}", f"the {rest}"]
    if len(words) < 2 or words[-1] != "of":
        return [rest]
    noun = " ".join(words[1 if words[0] in _ARTICLES else 0 : -1])
    if noun in _CLASSIFIERS:
        plural = with_s(noun)
        if words[0] == "the":
            return [rest]
        return [f"a {noun} of", f"{noun} of", f"{plural} of", f"the {plural} of"]
    forms = [f"{article}{form} of" for form in noun_forms(noun) for article in ("", "a ", "the ")]
    return list(dict.fromkeys([rest, *forms]))


def _claims(left: str, right: str, backward: bool) -> Iterator[Sentence]:
    yield Sentence(f"{left} is {right}", backward, "teach")
    for denial in ("is not", "isn't", "aren't", "wasn't", "is no longer"):
        yield Sentence(f"{left} {denial} {right}", backward, "retract")


def _with_verb(verb: str, rest: str) -> Iterator[Sentence]:
    bases = base_forms(verb)
    for base in bases:
        for denial in ("does not", "doesn't", "don't", "didn't"):
            yield Sentence(f"{{}} {denial} {base} {rest} {{}}", False, "retract")
    for form in dict.fromkeys([verb, *map(with_s, bases), *_pasts(verb), *bases]):
        rank = _BARE_VERB if form in bases else int(form != verb)
        yield Sentence(f"{{}} {form} {rest} {{}}", False, "teach", rank)
        yield Sentence(f"{{}} no longer {form} {rest} {{}}", False, "retract", rank)


def plural_phrase(phrase: str) -> str:
    verb, space, rest = phrase.partition(" ")
    if verb == "is":
        return "are" + space + rest
    return (base_forms(verb)[0] if verb == "has" or ends_in_s(verb) else verb) + space + rest
