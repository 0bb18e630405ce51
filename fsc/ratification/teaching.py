"""Read "Actually A causes B." and "Actually A does not cause B."."""

from typing import Final

from ..facts.knowledge import Knowledge
from ..facts.relations import Relation, Relations
from ..facts.vocabulary import Vocabulary, quoted
from ..query.intent import Intent, Refusal, left_over, path_query
from .english import statements, with_other_voice
from .inflection import PREPOSITIONS
from .near_miss import ambiguous_name
from .relation_wording import hop_of, phrases_of
from .templates import Template, Templates, parts_of
from .words import NEGATIONS, Mention, Words, plain_form

# Any words can be a new name, so these are the ones that would change what the statement says.
_HEDGES: Final = NEGATIONS | frozenset(
    """actually again allegedly also always anymore can could directly does ever hardly indirectly
    is just likely may maybe might must now occasionally often once only perhaps possibly probably
    rarely really seldom should sometimes still today tomorrow too usually will would
    yesterday""".split()
)
_CLAUSES: Final = frozenset(
    """although because but cannot except if neither never nor that though unless what when whether
    while 't""".split()
)
_NO_NAMES: Final = NEGATIONS | frozenset(
    "everybody everyone everything it nobody somebody someone something that they this".split()
)
_WITHOUT_FACTS: Final = 8  # the rank that a relation with no facts gives up to any other
_TIMES: Final = frozenset("day night week weekend month year time".split())
_JOINERS: Final = (PREPOSITIONS - {"of"}) | {"and", "or"}


class _Gap:
    """A known name, or the words of a new one."""

    def __init__(self, words: Words, start: int, end: int, vocabulary: Vocabulary) -> None:
        self.known: Mention | None = words.name_in(start, end, vocabulary)
        if words.typed(start, start + 1).islower():
            start = words.after_article(start, end)
        if self.known is not None:  # a label stands for its thing
            things = [thing for name in self.known.names for thing in vocabulary.find(name)]
            self.known = Mention(self.known.start, self.known.end, things, self.known.exact)
        self.start = start
        self.end = end
        self.name = words.typed(start, end) if self.known is None else self.known.names[0]

    def suspect_words(self, words: Words, plain: list[str], vocabulary: Vocabulary) -> list[int]:
        start, end = self.start, self.end
        if self.known is not None or end - start == 1:
            is_acronym = words.typed(start, end).isupper() and not words.text.isupper()  # "IT"
            is_no_name = self.known is None and plain[start] in _NO_NAMES and not is_acronym
            return [start] if is_no_name else []
        if words.has_pin_among(start, end):
            return [at for at in range(start, end) if at not in words.pins[:2]] or [start]
        return [at for at in range(start, end) if self._is_suspect(at, words, plain, vocabulary)]

    def _is_suspect(self, at: int, words: Words, plain: list[str], vocabulary: Vocabulary) -> bool:
        word, is_last = plain[at], at == self.end - 1
        whole = at - 1 if word == "'t" else at
        if words.typed(whole, whole + 1).istitle() and whole > 1:
            return False  # as in "No Doubt" or "Theresa May"
        if word in _CLAUSES:
            return True
        if at == self.start:
            return word in _HEDGES
        if is_last:  # "failed to", "last week"
            is_time = word in _TIMES and plain[at - 1] in ("last", "next", "this", "every", "each")
            return word in _HEDGES or word == "to" or is_time
        follows_name = words.name_in(self.start, at, vocabulary) is not None
        if word in NEGATIONS:  # "does not", "y, not z"; but "file not found" is a name
            follows_comma = words.text[words.ends[at - 1]] == ","
            return follows_name or follows_comma or plain[at - 1] in _HEDGES | _JOINERS
        return word in _JOINERS and follows_name and words.text[words.ends[at]].isspace()


class _Statement:
    def __init__(self, template: Template, first: _Gap, second: _Gap) -> None:
        self.template = template
        self.gaps = [first, second]

    def precedence(self) -> tuple[int, int, int]:
        """The most known names, then the longest wording, then a relation's own."""
        unknown = sum([gap.known is None for gap in self.gaps])
        return (unknown, -self.template.size, self.template.rank)

    def meaning(self) -> str:
        names = [quoted(gap.name) for gap in self.gaps]
        return f"{self.template.action} {names[0]} {self.template.path.rstrip('+')} {names[1]}"


def is_teaching(words: Words) -> bool:
    return bool(words.words) and words.words[0] == "actually"


class Statements:
    """The statements that each relation's phrases allow. A name in one may be any words at all."""

    def __init__(self, relations: Relations) -> None:
        self._templates = Templates()
        for relation in relations.all:
            self._add(relation)

    def _add(self, relation: Relation) -> None:
        ranked: dict[tuple[str, bool], int] = {}
        for own in phrases_of(relation):
            for phrase in with_other_voice(own):
                rank = phrase.rank + (0 if relation.spellings else _WITHOUT_FACTS)
                key = (phrase.text, phrase.backward)
                ranked[key] = min(rank, ranked.get(key, rank))
        for (text, backward), rank in ranked.items():
            for each in statements(text):
                hop, parts = hop_of(relation, backward != each.backward), parts_of(each.text, True)
                self._templates.add(Template(parts, hop, each.action, rank + each.rank, False))

    def read(self, words: Words, knowledge: Knowledge) -> Intent | Refusal:
        return _read(self._templates, words, [plain_form(w) for w in words.words], knowledge)


def _read(
    templates: Templates, words: Words, plain: list[str], knowledge: Knowledge
) -> Intent | Refusal:
    vocabulary = knowledge.vocabulary
    opening = 2 if plain[1:2] in ([":"], [","]) else 1
    fitting = [
        _Statement(template, _Gap(words, a, b, vocabulary), _Gap(words, c, d, vocabulary))
        for template in templates.fitting(plain, opening)
        for a, b, c, d in template.gaps(plain, opening)
    ]
    if not fitting:
        return Refusal(
            "no_intent",
            'This states no known relation. Teach a fact as in "Actually A causes B." '
            + knowledge.relations.listing(),
        )
    best = min(fitting, key=_Statement.precedence)
    tied = sorted({s.meaning() for s in fitting if s.precedence() == best.precedence()})
    if len(tied) > 1:
        return Refusal(
            "no_intent",
            f"This can be read in more than one way: {'; '.join(tied[:5])}. "
            "State one fact, with its names in [brackets].",
        )
    suspects = []
    for gap in best.gaps:
        if gap.known is not None and len(gap.known.names) > 1:
            return ambiguous_name(words.typed(gap.known.start, gap.known.end), gap.known.names)
        if not gap.name:
            return Refusal("unknown_subject", "A name cannot be blank.")
        suspects.extend(gap.suspect_words(words, plain, vocabulary))
    query = path_query(best.gaps[0].name, best.template.path, best.gaps[1].name, False)
    intent = Intent(query, words.without(suspects), action=best.template.action)
    if suspects:
        hint = " If that is part of a name, put the name in [brackets]."
        intent.doubt = left_over(words.quote(suspects), hint)
    return intent
