"""Learn `[learned]`, a model of which path a wording asks for, from many examples on triples."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, islice, zip_longest

from ..facts.fact_set import Facts
from ..ratification.pack import Pack, Question
from ..ratification.templates import parts_of
from ..runtime import ChatRuntime
from .graph import Graph
from .induction import Progress
from .labels import Schema, relation_labels
from .lessons import Learned
from .margin import Trial, choose_margin, trials
from .model import Model, fit_model
from .namesakes import namesakes
from .path_meanings import path_meanings
from .questions import list_questions
from .search import Searched, search
from .wordings import Example, Wording, group_examples
from .writer import PackWriter

_FOLDS = 5  # the first fifth of the wordings is only scored: it chooses nothing
_MOST_UNEXPLAINED = 0.25
_ENOUGH_TRIALS = 250  # wordings set aside; with fewer, another fold is tried
_MAX_HELD_OUT = 2_000  # examples that are played through the pipeline


def learn_paths(
    examples: Sequence[Example], facts: Facts, base: Pack, margin: int | None, progress: Progress
) -> Learned | None:
    """None if too many of the examples ask for more than a path from one name."""
    return _Learner(facts, base, progress).learn(examples, margin)


class _Learner:
    def __init__(self, facts: Facts, base: Pack, progress: Progress) -> None:
        self.facts = facts
        self.base = base
        self.progress = progress
        self.unlearned = ChatRuntime(facts, base)
        self.graph = Graph(self.unlearned.knowledge)

    def learn(self, examples: Sequence[Example], margin: int | None) -> Learned | None:
        self.progress("finding names", 0, len(examples))
        wordings, unexplained = group_examples(examples, self.unlearned.knowledge.vocabulary)
        self.progress("finding names", len(examples), len(examples))
        searched = self._search(wordings)
        unexplained += _without_path(wordings, searched)
        if len(unexplained) > _MOST_UNEXPLAINED * len(examples):
            return None
        is_split = len(searched) >= _FOLDS
        rest = [each for each in searched if each.wording.rank % _FOLDS] if is_split else []
        margin = choose_margin(self._try_folds(rest)) if margin is None else margin
        self.progress("learning from most", 0, 1)
        trial_text = self._text(self._fit(rest), margin, []) if rest else ""
        self.progress("learning from all", 0, 1)
        model = self._fit(searched)
        questions, misses = list_questions(model, self.graph, self.unlearned)
        text = self._text(model, margin, questions)
        self.progress("learning from all", 1, 1)
        held_out = _examples_of(wordings[::_FOLDS]) if rest else []
        return Learned(text, trial_text, held_out, unexplained + misses, [], margin)

    def _search(self, wordings: list[Wording]) -> list[Searched]:
        """The wordings that some path fits. Merging namesakes calls for a second search."""
        searched = self._search_once(wordings, "searching paths")
        rest = [each for each in searched if each.wording.rank % _FOLDS]
        merged = namesakes(relation_labels(self.graph.names), rest)
        if not merged:
            return searched
        self.graph = Graph(self.unlearned.knowledge, merged)
        return self._search_once(wordings, "searching merged paths")

    def _search_once(self, wordings: list[Wording], stage: str) -> list[Searched]:
        searched = []
        for index, wording in enumerate(wordings):
            fits = search(wording, self.graph)
            if fits:
                searched.append(Searched(wording, fits))
            self.progress(stage, index + 1, len(wordings))
        return searched

    def _fit(self, searched: list[Searched]) -> Model:
        labels, vocabulary = relation_labels(self.graph.names), self.unlearned.knowledge.vocabulary
        return fit_model(searched, Schema(labels, self.graph.transitive, vocabulary))

    def _try_folds(self, rest: list[Searched]) -> list[Trial]:
        """How models that each lack one more fifth of the wordings read that fifth."""
        folds = min(_FOLDS - 1, -(-_ENOUGH_TRIALS * (_FOLDS - 1) // len(rest))) if rest else 0
        tried = []
        for fold in range(1, folds + 1):
            self.progress("choosing the margin", fold - 1, folds)
            others = [each for each in rest if each.wording.rank % _FOLDS != fold]
            own = [wording for wording, _ in rest if wording.rank % _FOLDS == fold]
            tried += trials(self._fit(others), own, self.graph) if others else []
        return tried

    def _text(self, model: Model, margin: int, questions: list[Question]) -> str:
        given = [parts_of(question.text, False) for question in self.base.questions]
        writer = PackWriter(self.base.text)
        for question in questions:
            if parts_of(question.text, False) not in given:
                writer.add_question(question)
        for meaning, comment in path_meanings(model, self.graph, self.unlearned):
            writer.add_meaning(meaning, comment)
        writer.set_learned(replace(model.learned, margin=margin))
        return writer.text()


def _without_path(wordings: list[Wording], searched: list[Searched]) -> list[tuple[str, str]]:
    fitted = {wording.rank for wording, _ in searched}
    reason = "no path of up to three hops gives its answers"
    return [(a.example.id, reason) for w in wordings if w.rank not in fitted for a in w.asked]


def _examples_of(wordings: list[Wording]) -> list[Example]:
    """One example of each wording, then a second of each, and so on up to the limit."""
    in_turn = chain.from_iterable(zip_longest(*[wording.asked for wording in wordings]))
    return [asked.example for asked in islice(filter(None, in_turn), _MAX_HELD_OUT)]
