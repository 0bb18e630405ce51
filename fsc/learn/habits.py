"""What the examples show about words that name no relation."""

import re
from collections import Counter
from itertools import pairwise

from ..ratification.learned.cues import Sentence, relation_of, turn_in
from ..ratification.learned_wording import Cue
from .lexicon import Labelled

WELL_SUPPORTED = 5  # with so many examples, a wording's answers outweigh its words


def turning_words(words: list[str], labelled: list[Labelled]) -> list[str]:
    """The plain words, such as "same", that come only with paths that go there and back."""
    seen: Counter[str] = Counter()
    turned: Counter[str] = Counter()
    for terms, path, examples in labelled:
        texts = dict.fromkeys([term.text for term in terms], min(examples, WELL_SUPPORTED))
        seen.update(texts)
        if turn_in(path):
            turned.update(texts)
    return [word for word in words if turned[word] > max(1, 0.95 * seen[word])]


def bridge_nouns(words: list[str], labelled: list[Labelled]) -> list[str]:
    """The plain nouns that are asked for by going there and back: "which books share ..."."""
    asked: Counter[str] = Counter()
    for terms, path, examples in labelled:
        if len(path) == 2 and turn_in(path):
            for last, term in pairwise(terms):
                asked[term.text] += examples * (last.text in ("what", "which"))
    return [word for word in words if asked[word] >= WELL_SUPPORTED]


def owning_verbs(
    bridges: list[str], labelled: list[Labelled], cues: dict[str, Cue]
) -> dict[str, str]:
    """The first hop of each wording with "books written by X", and its commonest such verb."""
    verbs: dict[str, Counter[str]] = {}
    for terms, path, _ in labelled:
        text = " ".join([term.text for term in terms])
        for noun, verb in [] if turn_in(path) else re.findall(r"(\S+) (\S+ by) \{\}", text):
            cue = cues.get(verb) or cues.get(verb.removesuffix(" by"))
            if noun in bridges and cue and cue.relations == [relation_of(path[0])]:
                verbs.setdefault(path[0], Counter())[verb] += 1
    return {hop: max(sorted(own), key=own.__getitem__) for hop, own in sorted(verbs.items())}


def not_who(labelled: list[Labelled], cues: dict[str, Cue]) -> list[str]:
    """The hops that many wordings end on, and none that asks "who", though others do."""
    ends: Counter[str] = Counter()
    who: Counter[str] = Counter()
    for terms, path, _ in labelled:
        ends[path[-1]] += 1
        who[path[-1]] += bool(Sentence(terms, cues).who())
    if who.total() < WELL_SUPPORTED:
        return []
    return sorted(hop for hop in ends if ends[hop] >= WELL_SUPPORTED and not who[hop])
