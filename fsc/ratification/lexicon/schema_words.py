"""The words of a schema: the nouns of its kinds and columns, and the verbs of its relations."""

from collections import Counter
from typing import Final

from ...facts.fact_set import Facts
from ...facts.relations import Relation, name_words
from ..english import Phrase, is_named_by_verb, owned_nouns
from ..general.nouns import (
    ABBREVIATIONS,
    EDGE_NOUNS,
    ENDS,
    GENERIC,
    IDENTIFIERS,
    NUMBERINGS,
    PEOPLE,
    ROW_NOUNS,
    SALES,
    STARTS,
    TAKINGS,
)
from ..general.verbs import DEPENDENCIES, EDGE_REWORDINGS, PEER_VERBS, REWORDINGS
from ..inflection import PREPOSITIONS, ends_in_s, with_s
from ..relation_wording import phrases_of
from .edges import Edge, Graph, is_had, stems_of
from .forms import singular, stem, verb_of_agent, words_in
from .nouns import Nouns
from .senses import FAR, LOOSE, SLIGHT, STEP, Sense, marked
from .verbs import Verbs

_WITHOUT_FACTS: Final = 4 * STEP  # what a relation with no facts gives up to any other
MAX_KIND_FACTS: Final = 20_000
_REWORDED: Final = STEP + SLIGHT
_DEPTHS: Final = {"+": "deep", "=": "direct"}
_NO_NAME: Final = frozenset({"list", "data", "table", "record", "row", "sheet"})
_ENDINGS: Final = ("id", "name", "no", "num", "code", "date", "type")
_LABEL_NOUNS: Final = (["name"], ["full", "name"], ["title"])


class SchemaWords:
    def __init__(self, facts: Facts, relations: list[Relation], graph: Graph) -> None:
        self._facts = facts
        self._graph = graph
        self.nouns = Nouns()
        self.kinds: list[Sense] = []
        self.roles: dict[Edge, Sense] = {}
        self._known_prefixes: dict[str, list[str]] = {}
        self._columns = {name for info in facts.kind_info.values() for name in info.columns}
        self._sort_words = {word for sort in graph.sorts for word in graph.sort_words[sort]}
        for kind in _askable_kinds(facts):
            self._add_kind(kind)
        typed = [edge for edge in graph.edges.values() if not edge.is_open]
        for edge in typed:
            edge.words = self._spelled_out(edge)
            edge.stems = stems_of(edge.words)
            info = facts.kind_info.get(edge.source)
            is_key = info is not None and info.key == [edge.relation] and len(graph.sorts) > 1
            edge.is_label = info is not None and info.label == [edge.relation]
            is_serial = self._is_serial(edge)
            edge.is_identifier = is_key or is_serial or not IDENTIFIERS.isdisjoint(edge.words[-1:])
        self.verbs = Verbs(self._sort_words.union(*[edge.words for edge in typed]))
        for relation in relations:
            self._add_relation(relation)
        for sort in graph.sorts:
            self._add_identity(sort)
        for sense in self.kinds:
            self._add_implied_nouns(sense)

    def _is_serial(self, edge: Edge) -> bool:
        """`card_number` and `prof_num` number things, where `number_of_cards` counts them."""
        lead = edge.words[-2] if len(edge.words) > 1 else "\0"
        names_kind = len(lead) > 2 and any(word.startswith(lead) for word in self._sort_words)
        return not NUMBERINGS.isdisjoint(edge.words[-1:]) and (edge.is_unique or names_kind)

    def _add_kind(self, kind: str) -> None:
        graph, info = self._graph, self._facts.kind_info.get(kind)
        for sort in graph.schema.sorts_of(kind):
            hops = [edge.relation for edge in graph.leaving[sort]] if sort == kind else []
            marks = marked("every", kind) | marked("hop", kind, *hops)
            words = words_in(kind)
            sense = _kind(kind, sort, 0, marks)
            self.kinds.append(sense)
            if sort not in graph.declared:
                sense.cost = STEP + LOOSE  # it is a name too, and in the singular that comes first
                self.nouns.add(words, sense)
                continue
            others = {each[0] for name, each in graph.sort_words.items() if len(each) == 1}
            self.nouns.add_loosely(words, sense, (others - set(words[-1:] * (len(words) == 1))))
            for noun in [] if info is None else info.words:
                self.nouns.add_loosely(words_in(noun), _kind(kind, sort, 1, marks), set())
            for noun in self._row_nouns(sort) if sort == kind else []:
                row = _kind(kind, sort, STEP, marks)
                row.is_row = True
                self.nouns.add_loosely([noun], row, set())

    def _add_implied_nouns(self, kind: Sense) -> None:
        """A table with the key `branch_id` holds branches, and one labelled by `player` players."""
        info, graph = self._facts.kind_info.get(kind.text), self._graph
        if info is None or not info.columns:
            return
        for columns, cost in ((info.key, SLIGHT), (info.label, STEP + LOOSE)):
            edge = graph.edges.get((kind.sort, columns[0], False)) if len(columns) == 1 else None
            if edge is None or not edge.is_value or len(edge.words) < 1 + edge.is_identifier:
                continue
            is_tagged = edge.words[-1] in IDENTIFIERS | NUMBERINGS | {"name"}
            words = edge.words[:-1] if is_tagged else edge.words
            if len(graph.sorts) == 1 and not is_tagged:
                continue  # the column itself will do
            is_taken = cost == SLIGHT and words in graph.sort_words.values()
            if words and words[-1] not in GENERIC - {"type"} and not is_taken:
                self.nouns.add(words, _kind(kind.text, kind.sort, cost, kind.marks))

    def _row_nouns(self, sort: str) -> list[str]:
        """What the columns say that a row is."""
        edges = [edge for edge in self._graph.leaving[sort] if not edge.backward]
        ends = {word for edge in edges if not edge.is_value for word in edge.words}
        nouns = EDGE_NOUNS if ends & STARTS and ends & ENDS else []
        words = {word for edge in edges for word in edge.words}
        typical = [noun for noun, signs in ROW_NOUNS.items() if len(words.intersection(signs)) > 1]
        if len(self._graph.sorts) == 1:
            return [*nouns, *typical, "row", "record", "entry", "time"]
        own = self._graph.sort_words[sort][-1:]
        typical = typical if not _NO_NAME.isdisjoint(own) else []
        typical += ["person"] if {"first", "last"} <= words or PEOPLE.intersection(own) else []
        return nouns + [noun for noun in typical if noun not in self._sort_words]

    def _spelled_out(self, edge: Edge) -> list[str]:
        """`stuid` and `cName` as "student id" and "college name", in the tables of those."""
        own, words = self._graph.sort_words[edge.source], []
        for word in edge.words:
            ending = next((e for e in _ENDINGS if word.endswith(e) and word != e), "")
            lead = word.removesuffix(ending)
            full = [each for each in own if each.startswith(lead) or lead == _initials(own)]
            short = [each for each, shorts in ABBREVIATIONS.items() if lead in shorts]
            if ending and (full or short or lead in self._sort_words):
                words += [(full or short or [lead])[0], ending]
            elif not ending and full and word not in GENERIC and len(edge.words) > 1:
                words.append(full[0] if word == edge.words[0] and len(word) < 5 else word)
            else:
                words.append(word)
        return words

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
        for text in texts:
            phrase = Phrase(text.lstrip("^+="), text.startswith("^"))
            self._add_phrase(
                name, phrase, base + _REWORDED, False, _DEPTHS.get(text.lstrip("^")[0], "")
            )
        if key in DEPENDENCIES:
            self.verbs.impacts.append(Sense("impact", name, STEP, marked("hop", name)))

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
            is_key or all(set(words) <= set(own[sort]) for sort in edge.targets)
        )

    def _add_agent(self, words: list[str], relation: str, backward: bool, cost: int) -> None:
        """A manager manages."""
        if len(words) == 1 and verb_of_agent(words[0]):
            self.verbs.add_stem(verb_of_agent(words[0]), relation, not backward, cost + FAR + LOOSE)

    def _add_column(self, edge: Edge) -> None:
        understood = {*self._graph.sort_words[edge.source], *self._prefixes(edge.source)}
        words = edge.words
        if not edge.is_value:
            words = [word for word in words if word not in ("id", "code", "no", "key", "has")]
            if self._is_named_for_its_kind(words, edge):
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
        if words == ["title"] and not PEOPLE.isdisjoint(understood):
            self.nouns.add(["job", "title"], _role(edge, SLIGHT))
        if edge.is_flag:
            flag = Sense("flag", edge.relation, 0, marked("hop", edge.relation))
            flag.edge = edge
            self.nouns.add_loosely(words, flag, understood)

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


def _askable_kinds(facts: Facts) -> list[str]:
    """The classes of a large taxonomy are asked for by name: "What is a kind of leaf?"."""
    kinds = facts.kinds
    is_taxonomy = sum([facts.column(name).count for name in kinds.kind_of]) > MAX_KIND_FACTS
    return sorted({*kinds.declared, *facts.schema.sorts[1:]}) if is_taxonomy else kinds.names


def _initials(words: list[str]) -> str:
    return "".join([word[0] for word in words])


def _kind(kind: str, sort: str, cost: int, marks: frozenset[str]) -> Sense:
    sense = Sense("kind", kind, cost, marks)
    sense.sort = sort
    return sense


def _role(edge: Edge, cost: int) -> Sense:
    marks = marked("hop", edge.relation) if edge.relation else frozenset()
    sense = Sense("role", edge.relation, cost, marks)
    sense.edge = edge
    return sense
