"""Find things and cells in a prompt: by name, label, key, alias or value."""

from typing import Final

from ...facts.kinds import KIND, LABEL
from ...facts.knowledge import Knowledge
from ...facts.schema import PLAIN
from ..general.adjectives import DEMONYMS, STATE_CODES
from ..inflection import ends_in_s, without_s
from ..words import Mention, Words
from .edges import ANY, Edge, Graph
from .forms import are_twin_columns
from .named_spans import NamedSpans
from .ourselves import is_the_country, to_us
from .senses import FAR, LOOSE, SLIGHT, STEP, TIE, Claim, Sense, marked

_EACH: Final = TIE + 1  # so that one long name beats two short ones
_MOST_NAMESAKES: Final = 20
_FEW_THINGS: Final = 50  # as genres are: their labels are common nouns, and go without capitals
_MOST_REMEMBERED: Final = 50_000
_CLOSES_A_DEMONYM: Final = frozenset([text.split()[-1] for text in DEMONYMS])
_OURSELVES: Final = frozenset({"we", "app", "project", "product"})


class Mentions:
    def __init__(self, knowledge: Knowledge, graph: Graph) -> None:
        self._facts = knowledge.facts
        self._graph = graph
        self._links = knowledge.links
        self._sorts = set(graph.sorts) - graph.declared
        self._value_edges = {
            relation: [edge for edge in edges if edge.is_value]
            for (relation, backward), edges in graph.by_relation.items()
            if not backward and any(edge.is_value for edge in edges)
        }
        self._senses: dict[str, list[Sense]] = {}
        self._link_kinds = {
            link for info in self._facts.kind_info.values() for link in info.links.items()
        }
        self._has_states = any("state" in edge.words for edge in graph.edges.values())
        self._root_sense: Sense | None = None
        self._spans = NamedSpans(knowledge.facts, bool(graph.declared))

    def claims(self, words: Words, knowledge: Knowledge, is_common: list[bool]) -> list[Claim]:
        """`is_common` marks the words that also mean something else, such as "in" or "price"."""
        mentions = self._spans.find(words, knowledge.vocabulary)
        whole = {(each.start, each.end) for each in mentions if each.exact}
        claims = []
        for mention in mentions:
            start, end = mention.start, mention.end
            if (start - 1, end) in whole and words.words[start - 1] in ("the", "a", "an"):
                continue
            typed = words.typed(start, end)
            if words.words[start:end] == ["us"] and not is_the_country(words, start):
                continue
            is_word = end == start + 1 and not words.is_pinned(start, end)
            is_doubtful = is_word and is_common[start] and (typed.islower() or start == 0)
            is_lowered = is_word and typed.islower() and words.text[1:] != words.text[1:].lower()
            for sense in self.senses(mention.names):
                cost = _EACH + (0 if mention.exact else 1)
                if is_doubtful and sense.sort in self._graph.declared:
                    sense, cost = _needing_noun(sense), cost + STEP
                elif is_lowered and not mention.exact and self._is_proper(sense):
                    sense = _needing_noun(sense)
                if sense.category == "name" and sense.text in self._sorts:
                    cost += self._as_a_class(sense.text, words, mention)
                claims.append(Claim(start, end, sense, cost))
        if self._graph.declared:
            claims += to_us(words)
            claims += self._reworded(words, knowledge, is_common) + self._of_root(words.words)
            claims += self._states(words.words, knowledge) if self._has_states else []
        return claims

    def _states(self, words: list[str], knowledge: Knowledge) -> list[Claim]:
        """ "Texas" for TX."""
        return [
            Claim(start, end, sense, _EACH + SLIGHT)
            for start in range(len(words))
            for end in range(start + 1, min(start + 2, len(words)) + 1)
            if (code := STATE_CODES.get(" ".join(words[start:end]))) is not None
            for sense in self.senses(knowledge.vocabulary.find_exact(code))
            if sense.edge is not None and "state" in sense.edge.words
        ]

    def _of_root(self, words: list[str]) -> list[Claim]:
        """In an SBOM, "we" and "the app" are the product that it describes."""
        said = [at for at, word in enumerate(words) if word in _OURSELVES]
        root = self._graph.root if said else None
        if root is None:
            return []
        sense = self._root_sense = self._root_sense or self._thing(root.name, STEP + LOOSE)
        return [Claim(at, at + 1, sense) for at in said]

    def _as_a_class(self, name: str, words: Words, mention: Mention) -> int:
        """What it costs to take "a host" for the word host, and not for any of the hosts."""
        facts, forms = self._facts, ["", *words.words, ""]
        is_type = any(facts.is_linked(name, each, True) for each in facts.kinds.instance_of)
        others = [each for each in facts.forward if each not in facts.kinds.kind_of]
        if any(facts.is_linked(name, each) for each in others):
            return 0
        is_narrowed = forms[mention.end + 1] in ("with", "that", "which", "whose", "in")
        return FAR if is_type or is_narrowed or forms[mention.start] == "no" else 0

    def _reworded(self, words: Words, knowledge: Knowledge, is_common: list[bool]) -> list[Claim]:
        """ "Views" for the value view, and "French" or "South American" for the place."""
        claims = []
        for end in range(1, len(words.words) + 1):
            last = words.words[end - 1]
            plurals = without_s(last) if ends_in_s(last) else []
            places = [last[:-1]] if last.endswith("an") and len(last) > 4 else []
            is_reworded = bool(plurals or places) or last in _CLOSES_A_DEMONYM
            for start in range(max(0, end - 3), end if is_reworded else 0):
                lead = words.words[start : end - 1]
                named = DEMONYMS.get(" ".join([*lead, last]), [])
                if last == "us" and not is_the_country(words, end - 1):
                    continue
                if lead:
                    named = named + [" ".join([*lead, each]) for each in DEMONYMS.get(last, [])]
                for text in [*named, *[" ".join([*lead, each]) for each in plurals + places]]:
                    for sense in self.senses(knowledge.vocabulary.find_folded(text)):
                        if self._may_be_reworded(sense, text, text in named or not plurals):
                            claim = Claim(
                                start, end, sense, _EACH + LOOSE + STEP * is_common[end - 1]
                            )
                            claim.form = "s" if plurals else ""
                            claim.cost += STEP * (bool(plurals) and sense.category == "name")
                            claims.append(claim)
        return claims

    def _may_be_reworded(self, sense: Sense, text: str, is_place: bool) -> bool:
        if sense.edge is not None and sense.edge.words == ["description"]:
            return False
        if text in ("m", "f"):
            return sense.edge is not None and not {"sex", "gender"}.isdisjoint(sense.edge.words)
        return not self._is_proper(sense) or (is_place and "country" in self._words_of(sense))

    def _words_of(self, sense: Sense) -> list[str]:
        return self._graph.sort_words.get(sense.sort, [])

    def _is_proper(self, sense: Sense) -> bool:
        """Whether this is the name of one thing among many."""
        is_own = sense.category == "name" or (sense.edge is not None and sense.edge.is_unique)
        is_declared = sense.sort in self._graph.declared
        return is_own and is_declared and self._size(sense.sort) > _FEW_THINGS

    def _size(self, kind: str) -> int:
        number = self._facts.store.names.number(kind)
        start, end = self._facts.column(KIND).seen_from(True).span(number)
        return end - start

    def senses(self, names: list[str]) -> list[Sense]:
        """Cells of one column that differ only as a typist would are one value."""
        senses = [sense for name in names for sense in self._senses_of(name)]
        if len(names) == 1:
            return senses
        merged: dict[object, Sense] = {}
        for sense in senses:
            first = merged.setdefault(sense.edge or sense.text, sense)
            if first is not sense and sense.edge is not None:
                spellings = first.spellings + sense.spellings
                merged[sense.edge] = _value(sense.edge, spellings, first.cost, first.needs_noun)
        return list(merged.values())

    def _senses_of(self, name: str) -> list[Sense]:
        senses = self._senses.get(name)
        if senses is None:
            if len(self._senses) == _MOST_REMEMBERED:
                self._senses.clear()
            senses = self._senses[name] = self._looked_up(name)
        return senses

    def _looked_up(self, name: str) -> list[Sense]:
        facts, graph = self._facts, self._graph
        if facts.aliases and facts.aliases.under(name) and self._is_only_a_label(name):
            return [self._thing(each) for each in facts.aliases.under(name)]
        if not graph.declared or graph.schema.sort_of(name) != PLAIN:
            return [self._thing(name), *self._as_a_cell(name)]
        is_number = name.replace(".", "").lstrip("-").isdigit()
        labelled = facts.linked(name, LABEL, True)
        things = {id: self._thing(id) for id in labelled if len(labelled) <= _MOST_NAMESAKES}
        values = []
        for edge in self._columns_holding(name):
            info = facts.kind_info.get(edge.source)
            if info is not None and info.key == [edge.relation]:
                for id in facts.linked(name, edge.relation, True)[:_MOST_NAMESAKES]:
                    if graph.schema.sort_of(id) == edge.source:
                        things.setdefault(id, self._thing(id))
            elif info is not None and info.label == [edge.relation] and not edge.is_unique:
                things = {id: each for id, each in things.items() if each.sort != edge.source}
            values.append(edge)
        senses = [_needing_noun(each) if is_number else each for each in things.values()]
        named = {sense.sort for sense in senses}
        for edge in values:
            needs_noun = (is_number and edge.type == "number") or edge.source in named
            cost = STEP + LOOSE if named and not is_number else SLIGHT
            is_variant = any(  # as `declared_license` is of `license`
                other.source == edge.source and set(other.words) < set(edge.words)
                for other in values
            )
            needs_noun = needs_noun or any(  # which of a pair's two ends is meant must be said
                other.source == edge.source and are_twin_columns(other.relation, edge.relation)
                for other in values
            )
            senses.append(_value(edge, [name], cost + LOOSE * is_variant, needs_noun))
        for id in facts.aliases.under(name) if facts.aliases and not things else []:
            senses.append(self._thing(id, STEP))
        if graph.has_triples:
            return [*senses, self._thing(name)]
        return senses if things or is_number else senses + self._dangling(name)

    def _dangling(self, name: str) -> list[Sense]:
        """A link's cell that names no row is taken for a thing of the kind that it refers to."""
        facts, found = self._facts, []
        for sort in sorted(
            {kind for link, kind in self._link_kinds if facts.is_linked(name, link, True)}
        ):
            found.append(self._thing(name, STEP))
            found[-1].sort = sort
        return found

    def _as_a_cell(self, name: str) -> list[Sense]:
        """In triples with kinds, "hosts in east" are those whose region is east."""
        facts, graph = self._facts, self._graph
        if not self._sorts or name in self._sorts or graph.schema.sort_of(name) != PLAIN:
            return []
        holders = [each for each in facts.forward if facts.is_linked(name, each, True)]
        edges = [graph.edges.get((ANY, each, False)) for each in holders]
        nouns = [edge for edge in edges if edge and not edge.is_verb and not edge.is_transitive]
        return [_value(edge, [name], FAR + STEP, edge.type != "text") for edge in nouns]

    def _is_only_a_label(self, name: str) -> bool:
        """As a SKOS alternative label is: the tail of a fact, but meant as a way to ask."""
        facts = self._facts
        holders = [each for each in facts.forward if facts.is_linked(name, each, True)]
        is_head = any(facts.is_linked(name, each) for each in facts.forward)
        return bool(holders) and not is_head and all("label" in each.lower() for each in holders)

    def _thing(self, name: str, cost: int = 0) -> Sense:
        sense = Sense("name", name, cost, marked("name", name))
        sense.sort = self._graph.schema.sort_of(name)
        return sense

    def _columns_holding(self, name: str) -> list[Edge]:
        number, found = self._facts.store.names.number(name), []
        for relation, edges in self._value_edges.items():
            for links in self._links[relation]:
                start, end = links.edges().span(number) if links.backward else (0, 0)
                if end > start and len(edges) == 1:
                    found.append(edges[0])
                elif end > start:
                    sorts = self._graph.schema.sorts_among(
                        links.edges().target_array.part(start, end)
                    )
                    found += [edge for edge in edges if edge.source in sorts]
        return found


def _value(edge: Edge, spellings: list[str], cost: int, needs_noun: bool) -> Sense:
    sense = Sense("value", spellings[0], cost, marked("value", *spellings))
    sense.edge, sense.sort = edge, edge.source
    sense.spellings, sense.needs_noun = spellings, needs_noun
    return sense


def _needing_noun(sense: Sense) -> Sense:
    other = Sense(sense.category, sense.text, sense.cost, sense.marks)
    other.edge, other.sort, other.spellings = sense.edge, sense.sort, sense.spellings
    other.needs_noun = True
    return other
