"""Score the paths that a question may ask for.

A weight belongs to a context, something that the question shows, and a claim, something that a
path does. Claims about a slot alone ("2/3": the second of three hops) hold for every relation, so
word order that was learned on some relations carries over to the rest.
"""

from typing import Final

from .learned_cues import MAX_HOPS, Hops, Phrase, Sentence, relation_of
from .learned_terms import NAME

Weights = dict[str, dict[str, int]]
Feature = tuple[str, str]

_BEAM: Final = 12
_UNNAMED: Final = ["unnamed"]


class Choices:
    """The hops that a sentence may ask for, and the contexts that decide between them."""

    def __init__(self, sentence: Sentence, hops: dict[str, list[str]], implied: list[str]) -> None:
        phrases = sentence.phrases
        self.whole = _sentence_contexts(sentence)
        # One list for each phrase, and a last for a hop that no phrase names.
        self.parts = [_phrase_contexts(sentence, at) for at in range(len(phrases))] + [_UNNAMED]
        self.namers: dict[str, list[int]] = {}
        for relation in sorted({*implied, *[name for p in phrases for name in p.relations]}):
            namers = [at for at, phrase in enumerate(phrases) if relation in phrase.relations]
            if relation in implied:
                namers.append(len(phrases))
            for hop in hops.get(relation, []):
                self.namers[hop] = namers


class Scores:
    def __init__(self, choices: Choices, weights: Weights) -> None:
        self._choices = choices
        self._weights = weights
        self._whole = _tally(choices.whole, weights)
        self._parts = [_tally(contexts, weights) for contexts in choices.parts]

    def ranked(self) -> list[tuple[int, Hops]]:
        """The likeliest paths with their scores, best first."""
        found: list[tuple[int, Hops]] = []
        for length in range(1, MAX_HOPS + 1):
            beam: list[tuple[int, Hops]] = [(-self._whole.get(_length_claim(length), 0), ())]
            for slot in range(length):
                gains = [(hop, self._gain(hop, slot, length)) for hop in self._choices.namers]
                longer = []
                for cost, path in beam:
                    after = self._weights.get(f"after {path[-1]}", {}) if path else {}
                    for hop, gain in gains:
                        longer.append((cost - gain - after.get(hop, 0), (*path, hop)))
                beam = sorted(longer)[:_BEAM]
            found.extend(beam)
        return [(-cost, path) for cost, path in sorted(found)]

    def score(self, path: Hops) -> int:
        total = self._whole.get(_length_claim(len(path)), 0)
        for slot, hop in enumerate(path):
            total += self._gain(hop, slot, len(path))
            if slot:
                total += self._weights.get(f"after {path[slot - 1]}", {}).get(hop, 0)
        return total

    def features(self, path: Hops) -> list[Feature]:
        """Those whose weights add up to the score of `path`."""
        choices, length = self._choices, len(path)
        found = [(context, _length_claim(length)) for context in choices.whole]
        for slot, hop in enumerate(path):
            for claim in _sentence_claims(hop, slot, length):
                found.extend([(context, claim) for context in choices.whole])
            contexts = choices.parts[self._best_namer(hop, slot, length)[1]]
            for claim in _phrase_claims(hop, slot, length):
                found.extend([(context, claim) for context in contexts])
            if slot:
                found.append((f"after {path[slot - 1]}", hop))
        return found

    def _gain(self, hop: str, slot: int, length: int) -> int:
        gain = self._best_namer(hop, slot, length)[0]
        for claim in _sentence_claims(hop, slot, length):
            gain += self._whole.get(claim, 0)
        return gain

    def _best_namer(self, hop: str, slot: int, length: int) -> tuple[int, int]:
        """The score and index of the phrase that best names `hop` in this slot."""
        claims = _phrase_claims(hop, slot, length)
        best, best_at = 0, -1
        for at in self._choices.namers[hop]:
            tally, score = self._parts[at], 0
            for claim in claims:
                score += tally.get(claim, 0)
            if best_at < 0 or score > best or (score == best and at == slot):
                best, best_at = score, at
        return best, best_at


def hops_by_relation(hops: list[str]) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for hop in sorted(hops):
        found.setdefault(relation_of(hop), []).append(hop)
    return found


def leave_out_signs(texts: list[str], path: Hops) -> list[str]:
    """What may show that a question leaves its subject out: its path, or one of its terms."""
    return [f"path {'/'.join(path)}", _length_claim(len(path)), *[f"term {t}" for t in texts]]


def _tally(contexts: list[str], weights: Weights) -> dict[str, int]:
    tally: dict[str, int] = {}
    for context in contexts:
        row = weights.get(context)
        if row is not None:
            for claim, weight in row.items():
                tally[claim] = tally.get(claim, 0) + weight
    return tally


def _length_claim(length: int) -> str:
    return f"length {length}"


def _sentence_claims(hop: str, slot: int, length: int) -> list[str]:
    claims = [f"first {hop}"] if slot == 0 else []
    return [*claims, f"last {hop}"] if slot == length - 1 else claims


def _phrase_claims(hop: str, slot: int, length: int) -> list[str]:
    return [f"{slot + 1}/{length}", "backward" if hop[0] == "^" else "forward", hop]


def _sentence_contexts(sentence: Sentence) -> list[str]:
    named = {at for phrase in sentence.phrases for at in phrase.places}
    masked = [".", *["*" if at in named else t for at, t in enumerate(sentence.texts)], "."]
    contexts = [f"phrases {len(sentence.phrases)}", f"shape {_shape(sentence.phrases)}"]
    contexts += [f"term {text}" for text in sentence.texts if text != NAME]
    contexts += [f"pair {masked[at]} {masked[at + 1]}" for at in range(len(masked) - 1)]
    return list(dict.fromkeys(contexts))


def _phrase_contexts(sentence: Sentence, index: int) -> list[str]:
    phrase, count = sentence.phrases[index], len(sentence.phrases)
    first, last = sentence.span(phrase)
    before, after = sentence.text_at(first - 1), sentence.text_at(last + 1)
    return [
        f"phrase {index + 1}/{count}",
        f"phrase {index + 1} of {_shape(sentence.phrases)}",
        f"role {phrase.role}",
        f"follows {before}",
        f"precedes {after}",
        f"between {before} {after}",
        f"cue {sentence.texts[phrase.head]} as {phrase.role}",
        *[f"cue {sentence.texts[at]}" for at in phrase.places],
    ]


def _shape(phrases: list[Phrase]) -> str:
    return ", ".join([phrase.role for phrase in phrases])
