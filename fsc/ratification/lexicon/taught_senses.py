"""Turn one of a pack's meanings into the senses that the grammar reads."""

from decimal import Decimal
from typing import Final

from ...errors import InputError
from ...facts.knowledge import Knowledge
from ...facts.vocabulary import closest, did_you_mean, quoted
from ...query.paths import compile_path, hop_text, is_name, tokens_of, unquoted
from ..general.nouns import MUTUAL
from ..meanings import Comparison, Meaning
from ..words import Words
from .edges import Edge
from .forms import stem
from .grammar import COMPARED
from .lattice import Lexicon
from .senses import NO_MARKS, SLIGHT, TIE, Sense, marked

Form = tuple[list[str], Sense]
Hops = list[tuple[str, bool]]
WEAK_PREPOSITIONS: Final = ("of", "in", "for", "at", "on")
WEAK_ARTICLES: Final = ("", "the", "a", "all", "all the")


class TaughtSenses:
    def __init__(self, lexicon: Lexicon, knowledge: Knowledge) -> None:
        self._lexicon = lexicon
        self._graph = lexicon.graph
        self._knowledge = knowledge
        self._known: dict[str, list[Sense]] = {}

    def forms(self, meaning: Meaning, words: list[str], particle: str) -> list[Form]:
        """Each run of words that the meaning gives a sense. InputError if the facts lack it."""
        if meaning.highest or meaning.lowest:
            return self._degrees(meaning, words)
        if meaning.goes_with:
            return self._companions(meaning.goes_with, words)
        return [(words, sense) for sense in self._senses(meaning, particle)]

    def _senses(self, meaning: Meaning, particle: str) -> list[Sense]:
        path = meaning.verb or meaning.noun
        if path:
            edges = self._edges(path, meaning.of) if meaning.noun else self._ends(path)
            is_both = not particle and all(map(_is_mutual, edges))  # to border, and a border
            verbs = self._verbs(path, particle) if meaning.verb or is_both else []
            return verbs + [_role(edge, path) for edge in edges if meaning.noun or is_both]
        if meaning.kind:
            return self._kinds(meaning.kind)
        if meaning.name:
            return self._names(meaning.name)
        if meaning.where is not None:
            return self._conditions(meaning.where, meaning.of)
        if meaning.same_as:
            return self._same_as(meaning.same_as)
        if meaning.unclear:
            return [Sense("unclear")]
        if meaning.joins:
            return [Sense("light", "linking", SLIGHT + 1)]
        return [Sense("idle", cost=TIE + 1)]

    def _companions(self, name: str, words: list[str]) -> list[Form]:
        """ "Hours of training", "training hours" and "trained for 9 hours" all say just "hours"."""
        is_kind = any(sense.text == name for sense in self._lexicon.schema_words.kinds)
        marks = self._kinds(name)[0].marks if is_kind else _marks(self._edges(name, "")[0])
        idle, light = Sense("idle", "", TIE + 1, marks), Sense("light", "linking", TIE, marks)
        leads = [
            [each, *article.split()] for each in WEAK_PREPOSITIONS for article in WEAK_ARTICLES
        ]
        phrases = [words, [*words, "of"], *[lead + words for lead in leads]]
        return [(words, light), *[(phrase, idle) for phrase in phrases]]

    def _verbs(self, path: str, particle: str) -> list[Sense]:
        """A verb for a column also picks it out, as "hired" does in "hired after 2003"."""
        first = self._ends(path)[0]
        sense = Sense("verb", first.relation, 0, _marks(first))
        sense.backward = first.backward or (path.startswith("^") and not first.chain)
        sense.particle, sense.depth = particle, _depth(path)
        if not first.is_value or sense.backward or first.chain or not first.words:
            return [sense]
        return [sense, Sense("hint", stem(first.words[0]), SLIGHT, _marks(first))]

    def _ends(self, path: str) -> list[Edge]:
        """A verb may lead from a cell to its row, as "composed" does, though no edge goes so."""
        (relation, backward), *others = self._hops(path)
        is_from_a_cell = backward and not (others or self._graph.by_relation.get((relation, True)))
        return self._edges(hop_text(relation) if is_from_a_cell else path, "")

    def _edges(self, path: str, kind: str) -> list[Edge]:
        """One for each sort that the path can start from."""
        hops = self._hops(path)
        key = hops[0] if len(hops) == 1 else self._joined(hops, path)
        edges = self._graph.by_relation.get(key, [])
        sorts = self._graph.schema.sorts_of(kind) if kind else []
        edges = [edge for edge in edges if not kind or edge.is_open or edge.source in sorts]
        if not edges:
            raise InputError(f"no {kind or 'thing'} in the facts has {path}")
        return edges

    def _hops(self, path: str) -> Hops:
        compile_path(path, self._graph.resolve)
        tokens = tokens_of(path)
        names = [at for at, token in enumerate(tokens) if is_name(token)]
        plain = tokens[:-1] if len(names) == 1 and tokens[-1] == "+" else tokens
        if any(not is_name(token) and token not in ("^", "/") for token in plain):
            raise InputError(f"{path} is neither one relation nor a chain such as a/^b")
        return [
            (self._graph.resolve(unquoted(tokens[at])), at > 0 and tokens[at - 1] == "^")
            for at in names
        ]

    def _joined(self, hops: Hops, path: str) -> tuple[str, bool]:
        """A chain becomes one more relation of the graph, which only its own senses name."""
        name, known = f"\0{path}", self._graph.by_relation
        if (name, False) not in known:
            back = [(relation, not backward) for relation, backward in reversed(hops)]
            known[name, True] = self._chains(name, True, back)
            known[name, False] = self._chains(name, False, hops)
        return name, False

    def _chains(self, name: str, backward: bool, hops: Hops) -> list[Edge]:
        known = self._graph.by_relation
        chains = [[edge] for edge in known.get(hops[0], [])]
        for hop in hops[1:]:
            chains = [
                [*chain, edge]
                for chain in chains
                for edge in known.get(hop, [])
                if edge.is_open or edge.source in chain[-1].targets
            ]
        return [_as_one(name, backward, chain) for chain in chains]

    def _kinds(self, kind: str) -> list[Sense]:
        kinds = self._lexicon.schema_words.kinds
        found = [sense for sense in kinds if sense.text == kind]
        if not found:
            hint = did_you_mean(closest(kind, sorted({sense.text for sense in kinds}))[:1])
            raise InputError(f"the facts have no kind {quoted(kind)}.{hint}")
        return found

    def _names(self, name: str) -> list[Sense]:
        if not self._knowledge.vocabulary.find_exact(name):
            hint = did_you_mean(self._knowledge.vocabulary.suggest(name)[:1])
            raise InputError(f"no fact names {quoted(name)}.{hint}")
        return self._lexicon.mentions.senses([name])

    def _conditions(self, comparison: Comparison, kind: str) -> list[Sense]:
        path, op, value = comparison
        senses = []
        for edge in self._edges(path, kind):
            sense = Sense("flag", edge.relation, 0, _marks(edge))
            sense.edge, sense.is_own = edge, bool(kind) and op != "="
            sense.test = (op, Decimal(str(value)) if isinstance(value, float) else value)
            senses.append(sense)
        return senses

    def _same_as(self, text: str) -> list[Sense]:
        if text not in self._known:
            words = Words(text)
            claims = self._lexicon.lattice(words, self._knowledge).starting[0].values()
            whole = [claim for each in claims for claim in each if claim.end == len(words.words)]
            least = min([claim.cost for claim in whole], default=0)
            self._known[text] = [claim.sense for claim in whole if claim.cost <= least + TIE]
        if not self._known[text]:
            raise InputError(f"{quoted(text)} is no phrase that is known without the pack")
        return self._known[text]

    def _degrees(self, meaning: Meaning, words: list[str]) -> list[Form]:
        """The superlative, and the "big" and "bigger" that go with a "biggest"."""
        edges = self._edges(meaning.highest or meaning.lowest, meaning.of)
        forms = [(words, "superlative")]
        if len(words) == 1 and words[0].endswith("est") and len(words[0]) > 5:
            root = words[0][:-3]
            plain = {root, root + "e", root[:-1] + "y" if root[-1] == "i" else root}
            plain.add(root[:-1] if root[-1] == root[-2] else root)
            forms += [([root + "er"], "comparative"), *[([p], "adjective") for p in sorted(plain)]]
        elif words == ["best"]:
            forms.append((["better"], "comparative"))
        elif len(words) == 2 and words[0] == "most":
            forms += [(["more", words[1]], "comparative"), (words[1:], "adjective")]
            forms += [(["least", words[1]], "superlative"), (["less", words[1]], "comparative")]
        found = []
        for own, category in forms:
            marks = COMPARED if category == "comparative" else _marks(edges[0])
            is_turned = own is not words and own[0] in ("least", "less")
            is_highest = bool(meaning.highest) != is_turned
            sense = Sense(category, "highest" if is_highest else "lowest", 0, marks)
            sense.measures = [(edge, False, 0) for edge in edges]
            found.append((own, sense))
        return found


def _as_one(name: str, backward: bool, chain: list[Edge]) -> Edge:
    edge, last = Edge(chain[0].source, name, backward), chain[-1]
    edge.chain = tuple(chain)
    edge.targets, edge.type, edge.is_value = last.targets, last.type, last.is_value
    edge.words, edge.stems = last.words, last.stems
    edge.is_single = all(each.is_single for each in chain)
    return edge


def _is_mutual(edge: Edge) -> bool:
    return edge.source in edge.targets and not (edge.chain or MUTUAL.isdisjoint(edge.words))


def _marks(edge: Edge) -> frozenset[str]:
    relation = edge.chain[0].relation if edge.chain else edge.relation
    return marked("hop", relation) if relation else NO_MARKS


def _role(edge: Edge, path: str) -> Sense:
    sense = Sense("role", edge.relation, 0, _marks(edge))
    sense.edge, sense.depth = edge, _depth(path)
    return sense


def _depth(path: str) -> str:
    return "deep" if path.endswith("+") else ""
