"""Read a whole question or command into queries."""

from ...query.tree import Both, Fold, Name, Query, Table
from ..general.nouns import PEOPLE, PLACES
from ..lexicon.edges import Edge
from ..lexicon.senses import LOOSE, SLIGHT, STEP
from .chart import Parse, best
from .comparisons import holds_time
from .links import is_finite, merged
from .meaning import (
    Clause,
    Link,
    Things,
    all_of,
    is_identity,
    is_measured,
    is_quantity,
    is_value,
    role_of,
)
from .nouns import Phrases
from .phrases import Grammar
from .queries import followed, hop_along, path_text, role_hops
from .ways import WHERE

Readings = list[Parse[Query]]


class Questions:
    def __init__(self, grammar: Grammar) -> None:
        self._grammar = grammar
        self._chart = grammar.chart
        self._graph = grammar.lexicon.graph
        self._attachment = grammar.attachment
        self._queries = grammar.attachment.queries

    def readings(self) -> Readings:
        chart, found = self._chart, []
        openings = [Parse(0, None)]
        for _ in range(2):
            openings += [each for one in openings for each in chart.after(one, "politeness")]
        for opening in openings:
            whole = (
                self._yes_or_no(opening.end) + self._why(opening.end) + self._for_each(opening.end)
            )
            for asked in self._fronted(opening.end):
                whole += self._finished(asked)
            found += [opening.then(each, each.value) for each in whole]
        return found

    def _fronted(self, start: int) -> Phrases:
        """A question, perhaps after conditions of its own: "In 2011, who won?"."""
        grammar = self._grammar
        found = self._asked(start)
        for clause in grammar.clauses(start):
            link = clause.value.link
            if (
                (link.preposition or link.relative == "whose")
                and not link.is_gap
                and not link.auxiliary
            ):
                for head in self._fronted(clause.end) if self._opens_question(clause.end) else []:
                    found += grammar.nouns.attached(
                        head, clause.meaning(clause.value, SLIGHT), True
                    )
        return best(found)

    def _opens_question(self, at: int) -> bool:
        wanted = ("what", "who", "how_many", "command", "where", "when", "preposition", "clause")
        return any(self._chart.at(at, category) for category in wanted)

    def _asked(self, start: int) -> Phrases:
        chart, grammar = self._chart, self._grammar
        here = Parse(start, None)
        commands = [each for one in chart.after(here, "command") for each in chart.maybe(one, "me")]
        found = [
            opening.then(each, each.value)
            for opening in [here, *commands]
            for each in self._by_question_word(opening.end)
        ]
        found += self._in_place(start)
        leads = [here.meaning(None, STEP), *commands]
        leads += [each for one in commands for each in chart.after(one, "a_list")]
        for word in chart.after(here, "what", "who"):
            leads += chart.after(word, "be") + chart.after(word, "possessive")
        for lead in leads:
            heads = [
                each for each in grammar.phrase(lead.end) if each.value.form in ("noun", "pronoun")
            ]
            found += [lead.then(each, each.value) for each in heads]
        return best(found)

    def _in_place(self, start: int) -> Phrases:
        """ "Peru is in which region?"."""
        grammar, found = self._grammar, []
        for subject in grammar.phrase(start):
            for link in grammar.links.at(subject.end):
                for word in self._chart.after(link, "what", "who") if is_finite(link.value) else []:
                    clause = Clause(link.value._replace(is_gap=True), subject.value)
                    said = subject.then(word, clause)
                    for head in [Parse(word.end, Things()), *grammar.nouns.core(word.end)]:
                        found += grammar.nouns.attached(head, said, True)
        return found

    def _by_question_word(self, start: int) -> Phrases:
        chart, here = self._chart, Parse(start, "")
        found = self._how(start) + self._where_and_when(start)
        fronted = [word.meaning(word.value.sense.text) for word in chart.at(start, "preposition")]
        for opening in [here, *fronted]:
            heads = []
            for word in chart.after(opening, "what", "who"):
                heads.append(word.meaning(Things()))
                heads += [word.then(each, each.value) for each in self._subjects(word.end)]
            for word in chart.after(opening, "who"):
                people = [
                    s for s in self._graph.sorts if PEOPLE.intersection(self._graph.sort_words[s])
                ]
                heads += [word.meaning(all_of(sort), STEP + LOOSE) for sort in people]
            for word in chart.after(opening, "how_many", "how_much"):
                for each in self._subjects(word.end):
                    if not is_measured(each.value) or each.value.fold in ("count", "sum"):
                        heads.append(word.then(each, each.value._replace(fold="count")))
            for word in chart.after(opening, "whose"):
                for each in self._grammar.phrase(word.end):
                    clause = each.meaning(Clause(Link(relative="whose"), each.value))
                    found += self._grammar.nouns.attached(word.meaning(Things()), clause)
            found += self._predicated(heads, opening.value)
        return found

    def _subjects(self, start: int) -> Phrases:
        """What follows "which" or "how many": "ones", "of those" or a noun."""
        chart, grammar, here = self._chart, self._grammar, Parse(start, None)
        found = [
            each
            for each in grammar.phrase(start)
            if each.value.form == "noun" and not chart.at(start, "article")
        ]
        for word in chart.at(start, "preposition"):
            if word.value.sense.text in ("of", "among"):
                found += [word.then(each, each.value) for each in grammar.phrase(word.end)]
        found += chart.after(here.meaning(grammar.earlier or Things(), STEP), "ones")
        if grammar.earlier is not None:
            found.append(here.meaning(grammar.earlier, 4 * STEP))
        return found

    def _predicated(self, heads: Phrases, preposition: str) -> Phrases:
        """A fronted preposition belongs to the first clause: "On what does X depend?"."""
        grammar = self._grammar
        if preposition:
            heads = [
                each
                for head in heads
                for clause in self._inverted(head.end, preposition)
                for each in grammar.nouns.attached(head, clause)
            ]
        found = grammar.modified(best(heads), True)
        found += [each for one in found for each in self._chart.after(one, "be")]  # "are there"
        return [each for each in found if each.value.form != "value"]

    def _inverted(self, start: int, preposition: str) -> list[Parse[Clause]]:
        return [
            clause
            for link in self._grammar.links.at(start)
            if link.value.auxiliary and not (link.value.verb or link.value.preposition)
            for clause in self._grammar.with_subject(
                link.meaning(link.value._replace(preposition=preposition))
            )
        ]

    def _where_and_when(self, start: int) -> Phrases:
        chart, found, edges = self._chart, [], self._grammar.lexicon.value_edges
        for word in chart.at(start, "where"):
            found += (
                self._predicated([word.meaning(Things())], WHERE) if self._graph.has_triples else []
            )
            for verb in self._grammar.lexicon.schema_words.verbs.unsaid.get("place", []):
                for clause in self._inverted(word.end, verb.particle):
                    link = clause.value.link._replace(verb=clause.value.link.verb or verb)
                    located = clause.meaning(clause.value._replace(link=link))
                    found += self._grammar.nouns.attached(word.meaning(Things()), located)
            places = [role_of(edge) for edge in edges if PLACES.intersection(edge.words[-1:])]
            places += [
                all_of(s)
                for s in self._graph.sorts
                if PLACES.intersection(self._graph.sort_words[s])
            ]
            found += self._predicated([word.meaning(each, LOOSE) for each in places], "in")
        for word in chart.at(start, "when"):
            times = [word.meaning(role_of(edge)) for edge in edges if holds_time(edge)]
            found += self._predicated(times, "in")
        return found

    def _how(self, start: int) -> Phrases:
        """ "How old is X?", "How is X licensed?" and "How much has X spent?"."""
        chart, found = self._chart, []
        for how in chart.at(start, "how"):
            for word in chart.at(how.end, "adjective"):
                heads = [
                    how.then(word, role_of(edge), cost)
                    for edge, is_turned, cost in word.value.sense.measures
                    if not is_turned
                ]
                found += self._predicated(heads, "of")
        for word in chart.at(start, "how") + chart.at(start, "how_much"):
            is_sum = word.value.sense.category == "how_much"
            for clause in self._inverted(word.end, "of"):
                verb = clause.value.link.verb
                for edge in (
                    self._grammar.lexicon.value_edges if verb and verb.category == "hint" else []
                ):
                    assert verb is not None
                    is_typical = is_sum and not verb.nouns.isdisjoint(edge.words[-1:])
                    if (verb.text in edge.stems or is_typical) and is_sum == (
                        edge.type == "number"
                    ):
                        head = word.meaning(role_of(edge)._replace(fold="sum" if is_sum else ""))
                        found += self._grammar.nouns.attached(head, clause)
        return self._grammar.modified(found, True)

    def _finished(self, asked: Parse[Things]) -> Readings:
        """A question's last words: "in total", a second sentence, a grouping or an order."""
        chart = self._chart
        phrases = [asked]
        for word in chart.after(asked, "in_total"):
            things = asked.value
            if is_quantity(things) and not is_measured(things):
                things = things._replace(fold="sum")
            phrases.append(word.meaning(things))
        phrases += [each for one in phrases for each in self._units(one)]
        phrases += [each for one in phrases for each in self._second_sentence(one)]
        found = [each for one in phrases for each in self._answers(one) + self._per(one)]
        return found + [each for one in found for each in chart.after(one, "ordering")]

    def _units(self, asked: Parse[Things]) -> Phrases:
        """ "In milliseconds" says nothing new if that is the column."""
        edge = asked.value.edge
        return [
            word.then(unit, asked.value)
            for word in self._chart.after(asked, "preposition")
            for unit in self._chart.at(word.end, "role")
            if edge is not None and unit.value.sense.edge is edge and edge.type == "number"
        ]

    def _second_sentence(self, asked: Parse[Things]) -> Phrases:
        """ "Which rooms are free? Give me their names."."""
        chart, found = self._chart, []
        if is_measured(asked.value) or not chart.ends_sentence(asked.end):
            return []
        leads = [each for one in chart.after(asked, "command") for each in chart.maybe(one, "me")]
        leads += [each for one in chart.after(asked, "what") for each in chart.after(one, "be")]
        for lead in [each for one in leads for each in chart.maybe(one, "article", "earlier_own")]:
            clause = lead.meaning(Clause(Link(preposition="of"), asked.value))
            for noun in self._grammar.nouns.core(lead.end):
                if noun.value.edge is not None and noun.value.edge is asked.value.edge:
                    found.append(lead.then(noun, asked.value))
                elif is_value(noun.value.options[0] if noun.value.options else noun.value):
                    found += self._grammar.nouns.attached(noun, clause, True)
        for named in [each for one in found for each in chart.after(one, "preposition")]:
            for opening in chart.maybe(named, "article", "those"):  # "of those rooms"
                kinds = [
                    k
                    for k in chart.at(opening.end, "kind")
                    if k.value.sense.sort in asked.value.sorts
                ]
                found += [opening.then(kind, opening.value) for kind in kinds]
        return found

    def _answers(self, asked: Parse[Things]) -> Readings:
        things = asked.value
        if things.form in ("name", "value") or (
            things.form == "pronoun" and not (things.filters or things.fold or things.rank)
        ):
            return []
        if things.options and is_value(things.options[0]):
            table = self._columns(things)
            if table is not None or len({each.edge for each in things.options}) > 1:
                return [] if table is None else [asked.meaning(table)]
        if any(is_measured(option) for option in things.options):
            return []
        weight = self._weight(things)
        query = self._queries.answer(things)
        if weight is not None and isinstance(query, Fold):
            return [asked.meaning(Fold(query.source, "sum", path_text((hop_along(weight),))))]
        is_nameless = not things.fold and not things.sorts.isdisjoint(self._graph.nameless)
        return [] if query is None else [asked.meaning(query, STEP * is_nameless)]

    def _weight(self, things: Things) -> Edge | None:
        """Rows that are tallies, with a column `count`, count for as many as that says."""
        if (
            things.fold != "count"
            or things.edge is not None
            or things.determiner in ("distinct", "rows")
        ):
            return None
        edges = [edge for sort in things.sorts for edge in self._graph.leaving.get(sort, [])]
        return next((e for e in edges if e.words == ["count"] and e.type == "number"), None)

    def _columns(self, things: Things) -> Query | None:
        """ "The name and age of each singer"."""
        options = things.options
        owners = {None if each.owner is None else self._queries.of(each.owner) for each in options}
        owner = owners.pop()
        is_plain = not any(each.filters or each.rank or is_measured(each) for each in options)
        if owners or owner is None or not is_plain or things.joiner != "and" or things.fold:
            return None
        return Table(owner, tuple([path_text(role_hops(each)) for each in options]))

    def _per(self, asked: Parse[Things]) -> Readings:
        things = asked.value
        found: Readings = []
        if things.options or things.bound or not things.fold:
            return []
        for word in self._chart.at(asked.end, "each"):
            for group in self._grammar.phrase(word.end):
                groups = self._queries.of(group.value)
                if groups is None or group.value.form != "noun" or is_measured(group.value):
                    continue
                is_mean = things.fold == "mean count"
                counted = things._replace(fold="count") if is_mean else things
                for measure, cost in self._attachment.quantities.measures(
                    group.value, Link(preposition="with"), counted
                ):
                    query = Fold(groups, "mean", measure) if is_mean else Table(groups, (measure,))
                    found.append(asked.then(word, None).then(group, query, cost))
        return found

    def _for_each(self, start: int) -> Readings:
        """ "How many services does each team own?"."""
        found: Readings = []
        for word in self._chart.at(start, "how_many"):
            for head in self._subjects(word.end):
                for clause in self._grammar.clauses(head.end):
                    link, group = clause.value.link, clause.value.other
                    if group is None or group.determiner != "each" or link.negated:
                        continue
                    groups, counted = self._queries.of(group), head.value._replace(fold="count")
                    turned = link._replace(is_gap=not link.is_gap)
                    for measure, cost in self._attachment.quantities.measures(
                        group, turned, counted
                    ):
                        whole = word.then(head, None).then(clause, None)
                        found += [whole.meaning(Table(groups, (measure,)), cost)] if groups else []
        return found

    def _yes_or_no(self, start: int) -> Readings:
        """Yes is the second thing named, or else the subject."""
        grammar, found = self._grammar, []
        for opening in grammar.links.at(start):
            before = opening.value
            if not before.auxiliary or before != Link(
                auxiliary=before.auxiliary, tense=before.tense
            ):
                continue
            for subject in grammar.phrase(opening.end):
                things = subject.value
                if (
                    not (things.form in ("name", "pronoun") or things.is_closed)
                    or things.options
                    or is_measured(things)
                ):
                    continue
                for clause in grammar.clauses(subject.end) + self._complements(subject.end):
                    link = merged(before, clause.value.link)
                    if (
                        link is not None
                        and not link.negated
                        and not clause.value.link.is_gap
                        and not clause.value.link.relative
                    ):
                        whole = opening.then(subject, None).then(clause, None)
                        said = clause.value._replace(link=link._replace(is_gap=False))
                        found += [
                            whole.meaning(query, cost)
                            for query, cost in self._verified(things, said)
                        ]
        return found

    def _complements(self, start: int) -> list[Parse[Clause]]:
        found = [each.meaning(Clause(Link(), each.value)) for each in self._grammar.phrase(start)]
        for word in self._chart.at(start, "article"):  # "Is a cat an animal?"
            for verb in self._grammar.lexicon.schema_words.verbs.unsaid.get("kind", []):
                for name in (
                    self._grammar.nouns.atoms(word.end) if word.value.sense.text != "the" else []
                ):
                    found.append(
                        word.then(name, Clause(Link(verb=verb, preposition="of"), name.value))
                    )
        return found

    def _verified(self, subject: Things, clause: Clause) -> list[tuple[Query, int]]:
        link, other, attach = clause.link, clause.other, self._attachment.attach
        source = self._queries.of(subject)
        if source is None or clause.rank is not None:
            return []
        if other is not None and is_identity(link) and not other.options:
            owner = other.owner
            if isinstance(other.base, Name) and subject.is_closed and not other.filters:
                return [(Both(source, other.base), 0)]
            if (
                owner is not None
                and isinstance(owner.base, Name)
                and not (other.filters or owner.filters or is_measured(other))
            ):
                back = tuple([hop._replace(backward=not hop.backward) for hop in role_hops(other)])
                return [(Both(followed(source, back), owner.base), 0)]
        elif other is not None and isinstance(other.base, Name) and other.form == "name":
            head = (
                Things()
                if link.verb and link.verb.category == "verb"
                else other._replace(base=None, form="noun")
            )
            reached = attach(head, Clause(link._replace(is_gap=True), subject))
            queries = [(self._queries.of(things), cost) for things, cost in reached]
            return [(Both(query, other.base), cost) for query, cost in queries if query is not None]
        if other is not None and other.extreme is not None:
            return []
        head = (
            subject
            if subject.edge is not None and is_value(subject)
            else Things(subject.sorts, source)
        )
        queries = [(self._queries.of(things), cost) for things, cost in attach(head, clause)]
        return [
            (query, cost + SLIGHT)
            for query, cost in queries
            if query is not None and query != source
        ]

    def _why(self, start: int) -> Readings:
        """The chain is the reason. "Why is X installed?" asks what depends on X."""
        chart, found = self._chart, []
        for why in chart.at(start, "why"):
            verified = [each for each in self._yes_or_no(why.end) if isinstance(each.value, Both)]
            found += [why.then(each, each.value) for each in verified]
            for be in chart.after(why, "be"):
                for subject in self._grammar.phrase(be.end):
                    for whole in chart.maybe(be.then(subject, subject.value), "installed"):
                        for verb in self._grammar.lexicon.schema_words.verbs.impacts:
                            if subject.value.form == "name" and whole.end > subject.end:
                                clause = Clause(Link(verb=verb), subject.value)
                                for things, _ in self._attachment.attach(Things(), clause):
                                    query = self._queries.of(things)
                                    found += [] if query is None else [whole.meaning(query)]
        return found
