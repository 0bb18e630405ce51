"""List a wording word for word, where the parser cannot read it but one path clearly fits it."""

from typing import Final

from ..ratification.learned.terms import NAME
from ..ratification.pack import Question
from ..ratification.templates import parts_of
from ..runtime import ChatRuntime
from .filler import is_telling
from .graph import Graph
from .wordings import Example, Wording, group_examples

_MIN_SUBJECTS: Final = 2


def whole_questions(
    examples: list[Example], runtime: ChatRuntime
) -> tuple[list[Question], set[str]]:
    """The questions, and the ids of the examples that they answer."""
    if runtime.knowledge.facts.kind_info:
        return [], set()  # there answers are labels, and a path leads to ids
    wordings, _ = group_examples(examples, runtime.knowledge.vocabulary)
    wordings = [each for each in wordings if _may_be_listed(each, runtime)]
    questions, listed = [], set()
    graph = Graph(runtime.knowledge) if wordings else None
    for wording in wordings:
        assert graph is not None
        if question := _question(wording, graph):
            questions.append(question)
            listed.update([asked.example.id for asked in wording.asked])
    return sorted(questions, key=lambda question: (question.path, question.text)), listed


def _may_be_listed(wording: Wording, runtime: ChatRuntime) -> bool:
    """A path would drop a second name, a kind or a word that narrows."""
    words, name = wording.words, wording.words.index(NAME)
    kinds = set(runtime.knowledge.facts.kinds.names)
    return (
        len({asked.subject for asked in wording.asked}) >= _MIN_SUBJECTS
        and not any(is_telling(w) or w.isdigit() or {w, w.removesuffix("s")} & kinds for w in words)
        and parts_of(wording.asked[0].text, False) == [words[:name], words[name + 1 :]]
    )


def _question(wording: Wording, graph: Graph) -> Question | None:
    """The shortest path that gives every example's answers exactly, if it has no equal."""
    first = wording.asked[0]
    fitting = [
        (len(path), "+" in "".join(path), leave_out, path)
        for path in graph.paths(first.subject, first.answers)
        for leave_out in (False, True)
        if all(graph.follow(a.subject, path, leave_out)[0] == a.answers for a in wording.asked)
    ]
    fitting.sort()
    if not fitting or (len(fitting) > 1 and fitting[0][:3] == fitting[1][:3]):
        return None
    *_, leave_out, path = fitting[0]
    return Question(min([asked.text for asked in wording.asked]).strip(), "/".join(path), leave_out)
