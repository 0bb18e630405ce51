"""Other ways to put an example's wording, by rules of English that keep its meaning.

A few wordings, each asked often, let a model lean on accidents such as a missing "the". Trained on
these as well, it has to lean on what stays the same.
"""

import re
from collections.abc import Iterator

from ..ratification.inflection import BASE_OF_PAST, is_past
from ..ratification.learned.cues import OWNING, Hops, Sentence, relation_of, turn_in
from ..ratification.learned.terms import NAME
from ..ratification.learned_wording import LearnedWording
from .lexicon import agent_nouns
from .wordings import shuffled

# Words are written with their class: N/ for a cue, V/ for a cue in a past form, B/ for a bridge.
_RULES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"( B/\S+) (V/\S+) by \{\}(?! N/| 's)", r"\1 that {} \2"),
        (r"( B/\S+) (V/\S+) by \{\}(?! N/| 's)", r"\1 {} \2"),
        (r" \{\} (V/\S+) ", r" {} has \1 "),
        (r" \{\} (V/\S+ B/)", r" {} 's \1"),
        (r" are B/\S+ (co - N/)", r" are the \1"),
        (r" same (B/\S+) with ", r" same \1 as "),
        (r"( B/\S+) (V/\S+ by) ", r"\1 that were \2 "),
        (r" the (N/\S+) of \{\}(?! N/| V/| 's| B/)", r" {} 's \1"),
        (r" by (?:the )?\{\} (N/\S+)", r" by {} 's \1"),
        (r" by (?:the )?\{\} (N/\S+)", r" by the \1 of {}"),
        (r" same (N/\S+) of ", r" same \1 as "),
        (r" share (?:the )?(N/\S+) with ", r" have the same \1 as "),
        (r" share (?:the )?(N/\S+) with ", r" share the \1 with "),
        (r" share (?:the )?(N/\S+) with ", r" have \1 same with "),  # "in common with"
        (r"( B/\S+) that share ", r"\1 share "),
        (r" whose (N/\S+) also ", r" that the \1 also "),
        (r" whose (N/\S+) also ", r" whose \1 have also "),
        (r" whose (N/\S+) also ", r" whose \1 "),
        (r"^ who (V/\S+) ", r" who has \1 "),
        (r"^ who (V/\S+) (the B/.*)", r" by who were \2\1 "),
        (r"^ who (V/\S+(?: in)?) \{\} $", r" {} who \1 it "),
        (r"^ who (V/.*) together with \{\} $", r" together with who did {} \1 "),
        (r"^ who (is|are|was|were) the N/", r" what \1 the N/"),
        (r"^ (who \S+ the N/\S+) (?:in|for) \{\} $", r" \1 of {} "),
        (r"^ (?:who|what) \S+ the (N/\S+) (?:of|in) \{\} $", r" what \1 does {} have "),
        (r"^ (what N/\S+ of B/\S+) is \{\} $", r" {} is \1 "),
        (r"( \{\} (?:an?|the) N/\S+) (?:in|on|for) $", r"\1 of "),
        (r" did \{\} ", r" has {} "),
        (r"^ (?:what|who) (?:is|are|was|were) the ", r" the "),
        (r"^ ((?:what|which|who) .*) (in|of|for|on|by|to) $", r" \2 \1 "),
        (r"^ (the .*) (were|are|was|is) (V/\S+ |)(in|by) (wh\S+ (?:N/\S+ )?)$", r" \4 \5\2 \1 \3"),
        (r"^ \{\} (V/.*) with who $", r" with who has {} \1 "),
        (r"^ what (N/\S+) (?:are|were) the (B/)", r" what are the \1 of the \2"),
        (r"^ what (N/\S+) (?:are|were) the (B/)", r" what \1 of \2"),
        (r"^ when did (.*) N/(\S+) $", r" when were \1 N/\2 "),
        (r" (in|of|with) the B/\S+ \{\}", r" \1 {}"),
    ]
]
_SECOND_NAMING = re.compile(r"( B/\S+) V/\S+ by ((?:the )?N/\S+ (?:of|in) \{\}|(?:the )?\{\} N/)")
_OF_THINGS = re.compile(r" wh\S+ (?:\S+ the )?[NV]/(?P<cue>\S+)(?: of| in)? (?P<things>the B/.*)")
_ALIKE = [("what", "which"), ("is", "are", "was", "were"), ("did", "does", "do"), ("a", "the")]
_CLASS = re.compile(r"[NVB]/")
_VARIANTS = 12


def variants(
    clear: list[tuple[Sentence, Hops]], learned: LearnedWording
) -> Iterator[tuple[list[str], Hops]]:
    """A few for each wording, picked by the wording itself, so that every run picks the same."""
    alike, agents = _alike(learned), agent_nouns(learned)
    first_hops = _first_hops(clear, agents)
    for sentence, path in clear:
        words = " ".join(sentence.texts).split()
        text = f" {' '.join(_with_class(word, learned) for word in words)} "
        once = {*_rewritten(text), *_with_agent(text, agents, learned)}
        if turn_in(path) == 1 and len(sentence.phrases) == len(path):
            once |= {_SECOND_NAMING.sub(rf"\1 {link} \2", text) for link in ("of", "by")}
            if _SECOND_NAMING.search(text) and sentence.texts[sentence.phrases[0].head] in agents:
                yield from _crossed(sentence, path, first_hops)
        once.discard(text)
        twice = {again for each in once for again in _rewritten(each)}
        picked = [*sorted(once, key=shuffled), *sorted(twice, key=shuffled), text]
        for each in picked[:_VARIANTS]:
            yield _loosened(_CLASS.sub("", each), alike), path
            if things := _without_last_hop(each, path, learned):
                yield _loosened(_CLASS.sub("", things), alike), path[:-1]


def _without_last_hop(text: str, path: Hops, learned: LearnedWording) -> str:
    """From "who wrote the songs sung by X", "what are the songs sung by X"."""
    found = _OF_THINGS.fullmatch(text)
    if found is None or turn_in(path) == len(path) - 1:
        return ""
    is_last = learned.cues[found["cue"]].relations == [relation_of(path[-1])]
    return f"what are {found['things']}" if is_last else ""


def _first_hops(clear: list[tuple[Sentence, Hops]], agents: list[str]) -> dict[str, str]:
    """The hop that "the composer of X" asks for, where it is always the same."""
    seen: dict[str, set[str]] = {}
    for sentence, path in clear:
        if len(path) == len(sentence.phrases) == 1 and sentence.phrases[0].role == OWNING:
            seen.setdefault(sentence.texts[sentence.phrases[0].head], set()).add(path[0])
    return {noun: min(seen[noun]) for noun in agents if len(seen.get(noun, ())) == 1}


def _crossed(
    sentence: Sentence, path: Hops, first_hops: dict[str, str]
) -> Iterator[tuple[list[str], Hops]]:
    """From "sung by the singer of X", "sung by the composer of X", which does not go back."""
    others = [noun for noun, hop in first_hops.items() if relation_of(hop) != relation_of(path[0])]
    for noun in sorted(others, key=lambda noun: shuffled(f"{noun} {sentence.texts}"))[:1]:
        texts = sentence.texts.copy()
        texts[sentence.phrases[0].head] = noun
        yield " ".join(texts).split(), (first_hops[noun], *path[1:])


def _with_class(word: str, learned: LearnedWording) -> str:
    cue = learned.cues.get(word)
    if cue is not None and cue.kind != "bound":
        return f"V/{word}" if is_past(word) else f"N/{word}"
    return f"B/{word}" if word in learned.bridges else word


def _rewritten(text: str) -> list[str]:
    return [new for rule, to in _RULES if (new := rule.sub(to, text, count=1)) != text]


def _with_agent(text: str, agents: list[str], learned: LearnedWording) -> list[str]:
    """With a noun for a verb: "songs of the singer X", "which singer sang", "by which singer"."""
    found = []
    for noun in agents:
        for verb in re.findall(r"V/(\S+)", text):
            if learned.cues[verb].relations == learned.cues[noun].relations:
                said = re.escape(f"V/{verb}")
                by_name = rf"( B/\S+) {said} by \{{\}}(?! N/| 's)"
                for link in ("of the", "by"):
                    found.append(re.sub(by_name, rf"\1 {link} N/{noun} {NAME}", text))
                found.append(re.sub(rf"^ who ({said}) ", rf" which N/{noun} \1 ", text))
                found.append(re.sub(rf" ({said}(?: by)?) who $", rf" \1 which N/{noun} ", text))
    return found


def _alike(learned: LearnedWording) -> list[tuple[str, ...]]:
    """Groups of words that can take each other's place: grammar, and one relation's verbs."""
    verbs: dict[tuple[str, ...], list[str]] = {}
    for term, cue in learned.cues.items():
        if term in BASE_OF_PAST:
            verbs.setdefault((BASE_OF_PAST[term], *cue.relations), []).append(term)
    return [*_ALIKE, *map(tuple, verbs.values())]


def _loosened(text: str, groups: list[tuple[str, ...]]) -> list[str]:
    """Some articles dropped, and some words swapped for one of their group."""
    words = []
    for at, word in enumerate(text.split()):
        draw = shuffled(f"{at} {text}")
        alike = next((group for group in groups if word in group), (word,))
        if word not in ("a", "the") or draw[0] % 4:
            words.append(word if draw[1] % 2 else alike[draw[2] % len(alike)])
    return words
