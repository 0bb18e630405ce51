"""Learn a pack: find names, search paths, try a model on wordings set aside, fit it to all."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice, zip_longest

from ..errors import InputError
from ..facts.fact_set import Facts
from ..pipeline import CognitiveTurnPipeline
from ..ratification.pack import Pack, Question, parse_pack
from ..ratification.templates import parts_of
from ..runtime import ChatRuntime
from .graph import Graph
from .labels import Schema, relation_labels
from .margin import Trial, choose_margin, trials
from .model import Model, fit_model
from .namesakes import namesakes
from .questions import list_questions
from .search import Searched, search
from .wordings import Example, Wording, group_examples
from .writer import PackWriter

Progress = Callable[[str, int, int], None]

_FOLDS = 5
_ENOUGH_TRIALS = 250  # wordings set aside; with fewer, another fold is tried
_MAX_HELD_OUT = 2_000  # examples that are played through the pipeline


@dataclass(frozen=True)
class LearnReport:
    """The counts are of examples whose wording was set aside, answered by a pack without it."""

    text: str
    margin: int
    held_out: int
    held_out_answered: int
    held_out_exact: int
    held_out_first_hit: int
    unexplained: list[tuple[str, str]]


def learn_pack(
    examples: Sequence[Example],
    facts: Facts,
    *,
    base: Pack | None = None,
    margin: int | None = None,
    progress: Progress | None = None,
) -> LearnReport:
    """A pack with what `base` has and what `examples` teach. `progress` gets stage, done, total."""
    if margin is not None and margin < 0:
        raise InputError(f"the margin cannot be negative: {margin}")
    learner = _Learner(facts, replace(base or Pack(), learned=None), progress or _quiet)
    return learner.learn(examples, margin)


def _quiet(stage: str, done: int, total: int) -> None:
    pass


class _Learner:
    def __init__(self, facts: Facts, base: Pack, progress: Progress) -> None:
        self.facts = facts
        self.base = base
        self.progress = progress
        self.unlearned = ChatRuntime(facts, base)
        self.graph = Graph(self.unlearned.knowledge)

    def learn(self, examples: Sequence[Example], margin: int | None) -> LearnReport:
        self.progress("finding names", 0, len(examples))
        wordings, unexplained = group_examples(examples, self.unlearned.knowledge.vocabulary)
        self.progress("finding names", len(examples), len(examples))
        searched = self._search(wordings)
        unexplained += _without_path(wordings, searched)
        if not searched:
            raise _nothing_to_learn(unexplained)
        models, tried = self._try_folds(searched, margin is None)
        margin = choose_margin(tried) if margin is None else margin
        held_out = _examples_of(wordings[::_FOLDS]) if models else []
        counts = self._score(self._pack(models[0], margin, []), held_out) if held_out else Counter()
        self.progress("learning from all", 0, 1)
        model = self._fit(searched)
        questions, misses = list_questions(model, self.graph, self.unlearned)
        pack = self._pack(model, margin, questions)
        self.progress("learning from all", 1, 1)
        return LearnReport(
            pack.text,
            margin,
            len(held_out),
            counts["answered"],
            counts["exact"],
            counts["first_hit"],
            sorted(unexplained + misses),
        )

    def _search(self, wordings: list[Wording]) -> list[Searched]:
        """The wordings that some path fits. Merging namesakes calls for a second search."""
        searched = self._search_once(wordings, "searching paths")
        merged = namesakes(relation_labels(self.graph.names), searched)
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

    def _try_folds(self, searched: list[Searched], tune: bool) -> tuple[list[Model], list[Trial]]:
        """Models that each lack a fifth of the wordings, and how they read that fifth."""
        wanted = -(-_ENOUGH_TRIALS * _FOLDS // len(searched)) if tune else 1
        folds = min(_FOLDS, wanted) if len(searched) >= _FOLDS else 0
        models, tried = [], []
        for fold in range(folds):
            self.progress("setting wordings aside", fold, folds)
            models.append(self._fit([s for s in searched if s.wording.rank % _FOLDS != fold]))
            held_out = [wording for wording, _ in searched if wording.rank % _FOLDS == fold]
            tried += trials(models[-1], held_out, self.graph)
            self.progress("setting wordings aside", fold + 1, folds)
        return models, tried

    def _pack(self, model: Model, margin: int, questions: list[Question]) -> Pack:
        """The pack as it would be read from its file."""
        given = [parts_of(question.text, False) for question in self.base.questions]
        new = [question for question in questions if parts_of(question.text, False) not in given]
        writer = PackWriter(self.base.text)
        for question in new:
            writer.add_question(question)
        writer.set_learned(replace(model.learned, margin=margin))
        return parse_pack(writer.text())

    def _score(self, pack: Pack, examples: list[Example]) -> Counter[str]:
        pipeline = CognitiveTurnPipeline(ChatRuntime(self.facts, pack))
        counts: Counter[str] = Counter()
        for index, example in enumerate(examples):
            answers = pipeline.run(example.prompt).answers
            if answers:
                counts["answered"] += 1
                counts["exact"] += set(answers) == set(example.answers)
                counts["first_hit"] += answers[0] in example.answers
            self.progress("scoring", index + 1, len(examples))
        return counts


def _without_path(wordings: list[Wording], searched: list[Searched]) -> list[tuple[str, str]]:
    fitted = {wording.rank for wording, _ in searched}
    reason = "no path of up to three hops gives its answers"
    return [(a.example.id, reason) for w in wordings if w.rank not in fitted for a in w.asked]


def _examples_of(wordings: list[Wording]) -> list[Example]:
    """One example of each wording, then a second of each, and so on up to the limit."""
    in_turn = chain.from_iterable(zip_longest(*[wording.asked for wording in wordings]))
    return [asked.example for asked in islice(filter(None, in_turn), _MAX_HELD_OUT)]


def _nothing_to_learn(unexplained: list[tuple[str, str]]) -> InputError:
    if not unexplained:
        return InputError("nothing can be learned: there are no examples")
    shown = "; ".join(f"{name}: {reason}" for name, reason in sorted(unexplained)[:3])
    more = f"; and {len(unexplained) - 3:,} more" if len(unexplained) > 3 else ""
    return InputError(f"nothing can be learned, as no example is explained ({shown}{more})")
