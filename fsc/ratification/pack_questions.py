"""A pack's whole questions, which are matched word for word."""

from ..errors import InputError
from ..facts.relations import Relations
from ..facts.vocabulary import Vocabulary, either
from ..query.intent import Intent, Refusal, path_query
from ..query.paths import compile_path
from .near_miss import ambiguous_name, unknown_name
from .pack import Pack
from .templates import Template, Templates, parts_of
from .words import Mention, Words


class PackQuestions:
    def __init__(self, pack: Pack, relations: Relations) -> None:
        self._templates = Templates()
        for index, question in enumerate(pack.questions):
            try:
                compile_path(question.path, relations.resolve)
            except InputError as error:
                raise pack.error(f"questions.{index}.path", str(error)) from error
            parts = parts_of(question.text, False)
            if len(parts) != 2:
                cause = "it must hold one {}, where the name goes"
                raise pack.error(f"questions.{index}.text", cause)
            self._templates.add(Template(parts, question.path, "ask", 0, question.exclude_subject))

    def propose(self, words: Words, vocabulary: Vocabulary) -> Intent | Refusal | None:
        """Of several that fit, the one with the longest name wins, and then an exact name."""
        fits: list[tuple[tuple[int, bool], Template, Mention]] = []
        for template in self._templates.fitting(words.words, 0):
            end = len(words.words) - len(template.after)
            subject = words.name_in(len(template.before), end, vocabulary)
            if subject is not None:
                fits.append(((subject.start - subject.end, not subject.exact), template, subject))
        if not fits:
            return None
        precedence, template, subject = min(fits, key=lambda fit: fit[0])
        tied = sorted({f"{t.path} from {either(m.names)}" for p, t, m in fits if p == precedence})
        if len(tied) > 1:
            listed = "; ".join(tied[:5])
            advice = "Put the name in [brackets], or ask with a path."
            return Refusal(
                "no_intent", f"This can be read in more than one way: {listed}. {advice}"
            )
        things = [thing for name in subject.names for thing in vocabulary.find(name)]
        if len(things) > 1:
            return ambiguous_name(words.typed(subject.start, subject.end), things)
        query = path_query(things[0], template.path, None, template.excludes_subject)
        return Intent(query, words.words)

    def missing_name(self, words: Words, vocabulary: Vocabulary) -> Refusal | None:
        """For a prompt that would be one of these questions if its name were known."""
        for template in self._templates.fitting(words.words, 0):
            end = len(words.words) - len(template.after)
            start = words.after_article(len(template.before), end)
            return unknown_name(words.typed(start, end), vocabulary)
        return None
