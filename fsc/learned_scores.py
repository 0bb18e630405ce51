"""Score the paths that a question may ask for.

A weight belongs to a context, something that the question shows, and a claim, something that a
path does. Claims about a slot alone ("2/3": the second of three hops) hold for every relation, so
word order that was learned on some relations carries over to the rest.
"""

from typing import Final

from .learned_cues import MAX_HOPS, Hops, Phrase, Sentence, relation_of, reverse
from .learned_terms import NAME

Weights = dict[str, dict[str, int]]
Feature = tuple[str, str]

_BEAM: Final = 12
_UNNAMED: Final = ["unnamed"]
_LENGTHS: Final = ["length 1", "length 2", "length 3"]
_TURNS: Final = "turns"
_SLOTS: Final = [["1/1"], ["1/2", "2/2"], ["1/3", "2/3", "3/3"]]
ALL_SLOTS: Final = _SLOTS[0] + _SLOTS[1] + _SLOTS[2]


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
        hops = list(choices.namers)
        ends = [claim for hop in hops for claim in _sentence_claims(hop, 0, 1)]
        self._whole = _tally(choices.whole, [*_LENGTHS, _TURNS, *ends], weights)
        claims = [*ALL_SLOTS, "forward", "backward", *[f"is {hop}" for hop in hops]]
        self._parts = [_tally(contexts, claims, weights) for contexts in choices.parts]

    def ranked(self) -> list[tuple[int, Hops]]:
        """The likeliest paths with their scores, best first."""
        found: list[tuple[int, Hops]] = []
        for length in range(1, MAX_HOPS + 1):
            beam: list[tuple[int, Hops]] = [(-self._whole[_LENGTHS[length - 1]], ())]
            for slot in range(length):
                gains = [(hop, self._gain(hop, slot, length)) for hop in self._choices.namers]
                longer = []
                for cost, path in beam:
                    for hop, gain in gains:
                        longer.append((cost - gain - self._link(path, hop), (*path, hop)))
                beam = sorted(longer)[:_BEAM]
            found.extend(beam)
        return [(-cost, path) for cost, path in sorted(found)]

    def score(self, path: Hops) -> int:
        total = self._whole[_LENGTHS[len(path) - 1]]
        for slot, hop in enumerate(path):
            total += self._gain(hop, slot, len(path)) + self._link(path[:slot], hop)
        return total

    def features(self, path: Hops) -> list[Feature]:
        """Those whose weights add up to the score of `path`."""
        choices, length = self._choices, len(path)
        found = [(context, _LENGTHS[length - 1]) for context in choices.whole]
        for slot, hop in enumerate(path):
            for claim in _sentence_claims(hop, slot, length):
                found.extend([(context, claim) for context in choices.whole])
            contexts = choices.parts[self._best_namer(hop, slot, length)[1]]
            for claim in _phrase_claims(hop, slot, length):
                found.extend([(context, claim) for context in contexts])
            if slot:
                found.append((f"after {path[slot - 1]}", hop))
                if hop == reverse(path[slot - 1]):
                    found.extend([(context, _TURNS) for context in choices.whole])
        return found

    def _link(self, before: Hops, hop: str) -> int:
        """The score for taking `hop` after the hops `before`."""
        if not before:
            return 0
        row = self._weights.get(f"after {before[-1]}")
        turn = self._whole[_TURNS] if hop == reverse(before[-1]) else 0
        return turn if row is None else turn + row.get(hop, 0)

    def _gain(self, hop: str, slot: int, length: int) -> int:
        gain = self._best_namer(hop, slot, length)[0]
        for claim in _sentence_claims(hop, slot, length):
            gain += self._whole[claim]
        return gain

    def _best_namer(self, hop: str, slot: int, length: int) -> tuple[int, int]:
        """The score and index of the phrase that best names `hop` in this slot."""
        claims = _phrase_claims(hop, slot, length)
        best, best_at = 0, -1
        for at in self._choices.namers[hop]:
            tally, score = self._parts[at], 0
            for claim in claims:
                score += tally[claim]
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
    return [f"path {'/'.join(path)}", _LENGTHS[len(path) - 1], *[f"term {t}" for t in texts]]


def _tally(contexts: list[str], claims: list[str], weights: Weights) -> dict[str, int]:
    tally = dict.fromkeys(claims, 0)
    for context in contexts:
        row = weights.get(context)
        if row is not None:
            for claim in claims:
                tally[claim] += row.get(claim, 0)
    return tally


def _sentence_claims(hop: str, slot: int, length: int) -> list[str]:
    claims = [f"first {hop}"] if slot == 0 else []
    return [*claims, f"last {hop}"] if slot == length - 1 else claims


def _phrase_claims(hop: str, slot: int, length: int) -> list[str]:
    return [_SLOTS[length - 1][slot], "backward" if hop[0] == "^" else "forward", f"is {hop}"]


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
