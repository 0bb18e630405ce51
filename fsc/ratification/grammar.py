"""The templates for a set of relations and a pack."""

from typing import Final

from ..errors import InputError
from ..facts.relations import Relation, Relations
from ..query.paths import compile_path
from .english import owned_nouns, sentences, with_other_voice
from .pack import Pack
from .relation_wording import hop_of, phrase_of, phrases_of
from .templates import Template, Templates, parts_of

_WITHOUT_FACTS: Final = 8  # the rank that a relation with no facts gives up to any other


class Grammar:
    """The wording that follows from the relations' names and phrases. A lower rank wins."""

    def __init__(self, relations: Relations) -> None:
        self.questions = Templates()
        self.statements = Templates()
        # For "X's N": the hops that N may mean, by rank.
        self.nouns: dict[tuple[str, ...], dict[str, int]] = {}
        self.longest_noun = 0
        # The one question that is all gap: "What is Ada's spouse?"
        self.questions.add(Template([["what", "is"], []], "", "ask", 0, False))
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
            for sentence in sentences(text):
                hop = hop_of(relation, backward != sentence.backward)
                parts = parts_of(sentence.text, True)
                template = Template(parts, hop, sentence.action, rank + sentence.rank, False)
                (self.questions if sentence.action == "ask" else self.statements).add(template)
            for noun in owned_nouns(text):
                words = tuple(parts_of(noun, True)[0])
                hops = self.nouns.setdefault(words, {})
                hop = hop_of(relation, not backward)
                hops[hop] = min(rank, hops.get(hop, rank))
                self.longest_noun = max(self.longest_noun, len(words))


def pack_questions(pack: Pack, relations: Relations) -> Templates:
    """The pack's whole questions, which are matched word for word."""
    templates = Templates()
    for index, question in enumerate(pack.questions):
        try:
            compile_path(question.path, relations.resolve)
        except InputError as error:
            raise pack.error(f"questions.{index}.path", str(error)) from error
        parts = parts_of(question.text, False)
        if len(parts) != 2:
            raise pack.error(f"questions.{index}.text", "it must hold one {}, where the name goes")
        templates.add(Template(parts, question.path, "ask", 0, question.exclude_subject))
    return templates


def example_question(relation: Relation, name: str) -> str:
    phrase = phrase_of(relation)
    noun = phrase.removeprefix("has ")
    if noun != phrase:
        return f"What is the {noun} of {name}?"
    return next(sentences(phrase)).text.capitalize().replace("{}", name, 1) + "?"
