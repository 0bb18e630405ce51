"""Score the paths that a question may ask for.

A weight belongs to a context, something that the question shows, and a claim, something that a
path does. Claims about a slot alone ("2/3": the second of three hops) hold for every relation, so
word order that was learned on some relations carries over to the rest.
"""

from typing import Final

from .cues import MAX_HOPS, Hops, Phrase, Sentence, relation_of, reverse
from .terms import NAME

Weights = dict[str, dict[str, int]]
Feature = tuple[str, str]

_BEAM: Final = 12
_UNNAMED: Final = ["unnamed"]
_LENGTHS: Final = ["length 1", "length 2", "length 3"]
_TURNS: Final = "turns"
_NO_WEIGHTS: Final[dict[str, int]] = {}
ALL_SLOTS: Final = ["1/1", "1/2", "2/2", "1/3", "2/3", "3/3"]


class Hop:
    """A hop, with the claims and the context that name it."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.reverse = reverse(text)
        self.direction = "backward" if text[0] == "^" else "forward"
        self.named = f"is {text}"
        self.first = f"first {text}"
        self.last = f"last {text}"
        self.after = f"after {text}"


class Choices:
    """The hops that a sentence may ask for, and the contexts that decide between them."""

    def __init__(self, sentence: Sentence, hops: dict[str, list[Hop]], implied: list[str]) -> None:
        phrases = sentence.phrases
        self.whole = _sentence_contexts(sentence)
        # One list for each phrase, and a last for a hop that no phrase names.
        self.parts = [_phrase_contexts(sentence, at) for at in range(len(phrases))] + [_UNNAMED]
        self.namers: dict[str, list[int]] = {}
        by_text: dict[str, Hop] = {}
        for relation in {*implied, *[name for p in phrases for name in p.relations]}:
            namers = [at for at, phrase in enumerate(phrases) if relation in phrase.relations]
            if relation in implied:
                namers.append(len(phrases))
            for hop in hops.get(relation, []):
                self.namers[hop.text] = namers
                by_text[hop.text] = hop
        self.hops = [by_text[text] for text in sorted(by_text)]


class _Tally:
    """The weights of some contexts."""

    def __init__(self, contexts: list[str], weights: Weights) -> None:
        self._rows = [row for context in contexts if (row := weights.get(context)) is not None]

    def of(self, claim: str) -> int:
        total = 0
        for row in self._rows:
            weight = row.get(claim)
            if weight is not None:
                total += weight
        return total


class Scores:
    """Within this class a hop is its index in `choices.hops`."""

    def __init__(self, choices: Choices, weights: Weights) -> None:
        self._choices = choices
        hops, whole = choices.hops, _Tally(choices.whole, weights)
        parts = [_Tally(contexts, weights) for contexts in choices.parts]
        self._lengths = [whole.of(claim) for claim in _LENGTHS]
        self._first = [whole.of(hop.first) for hop in hops]
        self._last = [whole.of(hop.last) for hop in hops]
        self._slots = [[part.of(claim) for claim in ALL_SLOTS] for part in parts]
        self._namers = [choices.namers[hop.text] for hop in hops]
        self._naming = [
            [parts[at].of(hop.direction) + parts[at].of(hop.named) for at in namers]
            for hop, namers in zip(hops, self._namers, strict=True)
        ]
        # The score for each hop as the first, then after each hop.
        self._links = [[0] * len(hops)]
        turn = whole.of(_TURNS)
        for before in hops:
            row = weights.get(before.after, _NO_WEIGHTS)
            self._links.append(
                [row.get(h.text, 0) + (turn if h.text == before.reverse else 0) for h in hops]
            )

    def best_two(self) -> list[tuple[int, Hops]]:
        """The likeliest path and its rival, with their scores, by beam search.

        A path is one number, so that paths sort quickly, by score and then by name:
        -score × base³, plus three digits that are each a hop + 1, or 0 for none.
        """
        count = len(self._choices.hops)
        base = count + 1
        span = base * base * base
        found: list[int] = []
        for length in range(1, MAX_HOPS + 1):
            beam, last_place = [-self._lengths[length - 1] * span], span
            for slot in range(length):
                gains = [self._gain(hop, slot, length) for hop in range(count)]
                place = last_place // base
                longer = []
                for path in beam:
                    links = self._links[path % span // last_place % base]
                    for hop in range(count):
                        longer.append(path - (gains[hop] + links[hop]) * span + (hop + 1) * place)
                longer.sort()
                beam, last_place = longer[:_BEAM], place
            found.extend(beam[:2])
        found.sort()
        return [(-(path // span), self._spelled(path % span, base)) for path in found[:2]]

    def _spelled(self, digits: int, base: int) -> Hops:
        numbers = [digits // base // base, digits // base % base, digits % base]
        return tuple([self._choices.hops[number - 1].text for number in numbers if number])

    def score(self, path: Hops) -> int:
        total, links = self._lengths[len(path) - 1], self._links[0]
        for slot, hop in enumerate(self._numbered(path)):
            total += self._gain(hop, slot, len(path)) + links[hop]
            links = self._links[hop + 1]
        return total

    def features(self, path: Hops) -> list[Feature]:
        """Those whose weights add up to the score of `path`."""
        choices, length, numbers = self._choices, len(path), self._numbered(path)
        hops = [choices.hops[number] for number in numbers]
        claims = [_LENGTHS[length - 1], hops[0].first, hops[-1].last]
        found = []
        for slot, hop in enumerate(hops):
            contexts = choices.parts[self._best_namer(numbers[slot], slot, length)[1]]
            for claim in (ALL_SLOTS[_slot_number(slot, length)], hop.direction, hop.named):
                found.extend([(context, claim) for context in contexts])
            if slot:
                found.append((hops[slot - 1].after, hop.text))
                if hop.text == hops[slot - 1].reverse:
                    claims.append(_TURNS)
        return found + [(context, claim) for claim in claims for context in choices.whole]

    def _numbered(self, path: Hops) -> list[int]:
        texts = [hop.text for hop in self._choices.hops]
        return [texts.index(text) for text in path]

    def _gain(self, hop: int, slot: int, length: int) -> int:
        gain = self._best_namer(hop, slot, length)[0]
        if slot == 0:
            gain += self._first[hop]
        return gain + self._last[hop] if slot == length - 1 else gain

    def _best_namer(self, hop: int, slot: int, length: int) -> tuple[int, int]:
        """The score and index of the phrase that best names `hop` in this slot."""
        best, best_at, naming = 0, -1, self._naming[hop]
        for index, at in enumerate(self._namers[hop]):
            score = self._slots[at][_slot_number(slot, length)] + naming[index]
            if best_at < 0 or score > best or (score == best and at == slot):
                best, best_at = score, at
        return best, best_at


def _slot_number(slot: int, length: int) -> int:
    return length * (length - 1) // 2 + slot


def hops_by_relation(hops: list[str]) -> dict[str, list[Hop]]:
    found: dict[str, list[Hop]] = {}
    for hop in sorted(hops):
        found.setdefault(relation_of(hop), []).append(Hop(hop))
    return found


def leave_out_signs(texts: list[str], path: Hops) -> list[str]:
    """What may show that a question leaves its subject out: its path, or one of its terms."""
    return [f"path {'/'.join(path)}", _LENGTHS[len(path) - 1], *[f"term {t}" for t in texts]]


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
