"""The words of a schema: the nouns of its kinds and columns, and the verbs of its relations."""

from collections import Counter
from typing import Final

from ...facts.fact_set import Facts
from ...facts.relations import Relation, name_words
from ..english import Phrase, is_named_by_verb, owned_nouns
from ..general.nouns import (
    ENDS,
    GENERIC,
    PEOPLE,
    SALES,
    STARTS,
    TAKINGS,
)
from ..general.verbs import DEPENDENCIES, EDGE_REWORDINGS, GOING, GOING_BY, PEER_VERBS, REWORDINGS
from ..inflection import PREPOSITIONS, ends_in_s, is_past, with_s
from ..relation_wording import phrases_of
from .column_names import read_column_names
from .edges import Edge, Graph, is_had
from .forms import singular, stem, verb_of_agent, words_in
from .kind_words import KindWords
from .nouns import Nouns
from .senses import FAR, LOOSE, SLIGHT, STEP, Sense, marked
from .verbs import Verbs

_WITHOUT_FACTS: Final = 4 * STEP  # what a relation with no facts gives up to any other
_REWORDED: Final = STEP + SLIGHT
_DEPTHS: Final = {"+": "deep", "=": "direct"}
_LABEL_NOUNS: Final = (["name"], ["full", "name"], ["title"])


class SchemaWords:
    def __init__(self, facts: Facts, relations: list[Relation], graph: Graph) -> None:
        self._facts = facts
        self._graph = graph
        self.nouns = Nouns()
        self.roles: dict[Edge, Sense] = {}
        self._known_prefixes: dict[str, list[str]] = {}
        self._columns = {name for info in facts.kind_info.values() for name in info.columns}
        read_column_names(facts, graph)
        self.kinds = KindWords(facts, graph, self.nouns).senses
        typed = [edge.words for edge in graph.edges.values() if not edge.is_open]
        self.verbs = Verbs(graph.kind_words.union(*typed), graph.events())
        for relation in relations:
            self._add_relation(relation)
        for sort in graph.sorts:
            self._add_identity(sort)

    def _add_relation(self, relation: Relation) -> None:
        name, edges = relation.name, self._graph.by_relation.get((relation.name, False), [])
        base = 0 if relation.spellings else _WITHOUT_FACTS
        is_column = not self._columns.isdisjoint(relation.spellings)
        is_shortcut = name in self._graph.declared and name in self._facts.kind_info
        is_shortcut = is_shortcut and not is_column and bool(self._facts.kind_info[name].columns)
        if not relation.spellings and not self._graph.has_triples and self._graph.declared:
            return
        for edge in edges:
            if (
                not edge.is_open
                and not is_shortcut
                and (is_column or not (edge.is_verb or edge.words[-1:] == ["of"]))
            ):
                self._add_column(edge)
        phrases = phrases_of(relation)
        has_verb = any(
            not p.text.startswith(("is ", "has ")) for p in phrases[len(relation.phrases) :]
        )
        for at, phrase in enumerate(phrases):
            is_own = at >= len(relation.phrases)
            if not (is_own and (is_column or is_shortcut)):
                self._add_phrase(name, phrase, base + STEP * phrase.rank, is_own and has_verb)
            elif self._is_verb(name, edges if is_column else []) and not phrase.text.startswith(
                "has "
            ):
                self.verbs.add(name, phrase, STEP * phrase.rank)
        key = " ".join(name_words(name)).removesuffix(" id")
        texts = EDGE_REWORDINGS if is_shortcut else REWORDINGS.get(key, [])
        if is_shortcut and (peer := self._peer_noun(name)):
            texts = [*texts, *REWORDINGS.get(with_s(peer), [])]
            verbs = [Phrase(with_s(peer))] if peer in PEER_VERBS else []
            for phrase in [*verbs, Phrase(f"has {peer}"), Phrase(f"is {peer} with")]:
                self._add_phrase(name, phrase, -LOOSE, False)
        texts = [*texts, *self._ways_to_go(name, edges)] if is_shortcut else texts
        for text in texts:
            phrase = Phrase(text.lstrip("^+="), text.startswith("^"))
            self._add_phrase(
                name, phrase, base + _REWORDED, False, _DEPTHS.get(text.lstrip("^")[0], "")
            )
        if key in DEPENDENCIES:
            self.verbs.impacts.append(Sense("impact", name, STEP, marked("hop", name)))

    def _ways_to_go(self, table: str, edges: list[Edge]) -> list[str]:
        """ "Where can I fly from X?", in a table of flights from one place to another."""
        ends = {word for link in self._facts.kind_info[table].links for word in words_in(link)}
        if not (edges and edges[0].source in edges[0].targets and ends & STARTS and ends & ENDS):
            return []
        words = [*words_in(table), *self._graph.sort_words[edges[0].source]]
        verbs = [*GOING, *[verb for verb in GOING_BY if self.verbs.is_typical(verb, words)]]
        return [f"^{with_s(verb)} {way}" for verb in verbs for way in ("from", "to from")]

    def _peer_noun(self, table: str) -> str:
        """In a table of `person, friend`, the second column says what its relation is."""
        links = list(self._facts.kind_info[table].links.items())
        if len(links) != 2 or links[0][1] != links[1][1]:
            return ""
        known = {*GENERIC, *STARTS, *ENDS, *self._graph.sort_words.get(links[0][1], [])}
        columns = [name for name in self._facts.kind_info[table].columns if name in dict(links)]
        first, second = [[w for w in words_in(name) if w not in known] for name in columns]
        return second[0] if len(second) == 1 and not first else ""

    def _is_verb(self, column: str, edges: list[Edge]) -> bool:
        return is_named_by_verb(column) or any(not edge.is_value for edge in edges)

    def _add_phrase(
        self, relation: str, phrase: Phrase, cost: int, may_be_verb: bool, depth: str = ""
    ) -> None:
        verb, _, rest = phrase.text.partition(" ")
        is_owned = verb in ("has", "have") and bool(rest) and rest.split()[-1] not in PREPOSITIONS
        nouns = [rest] if is_owned else owned_nouns(phrase.text)[:1]
        backward = phrase.backward == is_owned
        if not is_owned:
            self.verbs.add(relation, phrase, cost, depth)
        for noun in nouns:
            words = [singular(word) for word in noun.split()]
            for edge in self._graph.by_relation.get((relation, backward), []):
                is_verb = may_be_verb and edge.is_verb and not edge.is_open
                if is_verb or self._is_named_for_its_kind(words, edge):
                    continue
                sense = _role(edge, cost + FAR * (is_owned and is_had(edge)))
                sense.depth = depth
                if may_be_verb and ends_in_s(noun) and edge.is_open:
                    sense.note = f'"{relation}" was taken as a plural noun, and not as a verb.'
                self.nouns.add(words, sense)
            if is_owned:
                self.verbs.add(
                    relation,
                    Phrase(f"is {noun} of", not backward),
                    cost + FAR * (cost < FAR),
                    depth,
                )
                self._add_agent(words, relation, backward, cost)

    def _is_named_for_its_kind(self, words: list[str], edge: Edge) -> bool:
        """Then the kind's own noun will do, since the join is found."""
        own = self._graph.sort_words
        keys = [
            self._facts.kind_info[sort].key
            for sort in edge.targets
            if sort in self._facts.kind_info
        ]
        is_key = [edge.relation] in keys and edge.source not in edge.targets and edge.is_identifier
        return not edge.is_open and (
            is_key or all(set(words) <= {"name", *own[sort]} for sort in edge.targets)
        )

    def _add_agent(self, words: list[str], relation: str, backward: bool, cost: int) -> None:
        """A manager manages."""
        if len(words) == 1 and verb_of_agent(words[0]):
            self.verbs.add_stem(verb_of_agent(words[0]), relation, not backward, cost + FAR + LOOSE)

    def _add_column(self, edge: Edge) -> None:
        understood = {*self._graph.sort_words[edge.source], *self._prefixes(edge.source)}
        words = edge.words
        if not edge.is_value:
            self._add_comings_and_goings(edge)
            words = [
                word for word in words if word not in ("id", "code", "no", "key", "has", "name")
            ]
            if self._is_named_for_its_kind(words, edge):
                return
        if edge.is_verb and ends_in_s(name_words(edge.relation)[0]) and words[-1] in PREPOSITIONS:
            self.nouns.add(words, _role(edge, 0))  # her "reports" are not whom she `reports_to`
            return
        self.nouns.add_loosely(words, self.roles.setdefault(edge, _role(edge, 0)), understood)
        for other in (
            edge.relation.split(" / ") if " / " in edge.relation else []
        ):  # "school / club"
            self.nouns.add_loosely(words_in(other), _role(edge, SLIGHT), understood)
        self._add_agent(words, edge.relation, False, -FAR)
        if edge.type == "number" and words[-1:] in (["total"], ["amount"]):
            is_sale = not SALES.isdisjoint(understood) and understood.issuperset(words[:-1])
            for noun in TAKINGS if is_sale else []:
                self.nouns.add([noun], _role(edge, STEP))
        if edge.type == "date" and words and is_past(words[-1]):  # "inspection date"
            dated = [word for word in words if word != "last"] + ["date"]
            self.nouns.add_loosely(dated, _role(edge, LOOSE), understood)
        if words == ["title"] and not PEOPLE.isdisjoint(understood):
            self.nouns.add(["job", "title"], _role(edge, SLIGHT))
        if edge.type == "number" and words[-1:] in (["stock"], ["inventory"]):
            self.nouns.add(["out", "of", "stock"], _condition(edge, "<=", 0))
            self.nouns.add(["in", "stock"], _condition(edge, ">", 0))
            self.nouns.add(["in", "stock"], _role(edge, STEP + LOOSE))  # "under 50 in stock"
            self.nouns.add(["sold", "out"], _condition(edge, "<=", 0))
        if edge.is_flag:
            flag = Sense("flag", edge.relation, 0, marked("hop", edge.relation))
            flag.edge = edge
            self.nouns.add_loosely(words, flag, understood)
            if len(words) == 1 and words[0].endswith("ed"):  # who "survived" is a "survivor"
                for ending in ("er", "or"):
                    self.nouns.add([words[0][:-2] + ending], flag)

    def _add_comings_and_goings(self, edge: Edge) -> None:
        """A station's arrivals are the rows that end there."""
        for noun, words in (("arrival", ENDS), ("departure", STARTS)):
            if not words.isdisjoint(edge.words) and self._graph.has_rival(edge):
                for back in self._graph.by_relation.get((edge.relation, True), []):
                    if back.source in edge.targets and not self._graph.weight_of(back.targets):
                        self.nouns.add([noun], _role(back, STEP))

    def _prefixes(self, sort: str) -> list[str]:
        """A word that opens most of a table's columns, as `emp_` may, goes without saying."""
        if sort not in self._known_prefixes:
            own = [edge.words for edge in self._graph.leaving[sort] if not edge.backward]
            counts = Counter([words[0] for words in own if len(words) > 1])
            is_joined = len(self._graph.sorts) > 1
            self._known_prefixes[sort] = [
                word for word, n in counts.items() if is_joined and n > 1 and 2 * n >= len(own)
            ]
        return self._known_prefixes[sort]

    def _add_identity(self, sort: str) -> None:
        """A thing's "name" is its label and its "id" is its key, whatever their columns."""
        info, edges = self._facts.kind_info.get(sort), self._graph.edges
        label = edges.get((sort, info.label[0], False)) if info and len(info.label) == 1 else None
        has_name = any(edge.words == ["name"] for edge in self._graph.leaving[sort])
        if (info is None or info.label) and not has_name:
            for words in _LABEL_NOUNS:
                own = {"name", "title", "label", *self._graph.sort_words[sort]}
                is_name = (
                    label is None or not own.isdisjoint(label.words) or len(self._graph.sorts) == 1
                )
                cost = LOOSE + STEP * (words == ["title"]) + FAR * (not is_name)
                self.nouns.add(words, _role(label or self._graph.label_edge(sort), cost))
        key = edges.get((sort, info.key[0], False)) if info and len(info.key) == 1 else None
        if key is not None and key is not label and key.is_value:
            self.nouns.add(["id"], _role(key, LOOSE))

    def named_by_participle(self, word: str) -> list[Sense]:
        """What a thing has once it is "tested", "owned" or "shipped": a test, an owner, a date."""
        edges = [
            edge
            for (_, backward), edges in self._graph.by_relation.items()
            for edge in edges
            if not backward and stem(word) in edge.stems and not edge.is_transitive
            if not (edge.is_verb and edge.source in edge.targets)  # what `calls` is not "called"
        ]
        for verb in self.verbs.doing(stem(word)) if not edges else []:  # "used" is what X `uses`
            edges = self._graph.by_relation.get((verb.text, not verb.backward), [])
            if verb.tense and edges and not edges[0].is_open:
                return [
                    self.roles.setdefault(edge, _role(edge, 0))
                    for each in self.verbs.doing(stem(word))
                    for edge in self._graph.by_relation.get((each.text, not each.backward), [])
                ]
        dates = [edge for edge in edges if edge.type == "date" and word in edge.words]
        own = [e for e in edges if len([w for w in e.words if w not in GENERIC]) == 1]
        return [self.roles.setdefault(edge, _role(edge, 0)) for edge in dates or own]

    def agents(self, noun: str) -> list[Sense]:
        """An owner is whoever owns."""
        return [
            _role(edge, verb.cost + FAR + LOOSE)
            for verb in self.verbs.doing(verb_of_agent(noun))
            for edge in self._graph.by_relation.get((verb.text, not verb.backward), [])
            if verb.tense or verb.is_passive
        ]


def _role(edge: Edge, cost: int) -> Sense:
    marks = marked("hop", edge.relation) if edge.relation else frozenset()
    sense = Sense("role", edge.relation, cost, marks)
    sense.edge = edge
    return sense


def _condition(edge: Edge, op: str, number: int) -> Sense:
    sense = Sense("flag", edge.relation, 0, marked("hop", edge.relation))
    sense.edge, sense.test, sense.is_own = edge, (op, number), True
    return sense
