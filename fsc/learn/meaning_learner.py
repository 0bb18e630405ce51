"""Learn `[[meanings]]` and `[preferences]` for the parser."""

from collections.abc import Sequence
from functools import partial
from typing import Final

from ..errors import InputError
from ..facts.cells import as_number
from ..facts.fact_set import Facts
from ..facts.vocabulary import Vocabulary, quoted
from ..query.intent import Refusal
from ..ratification.gate import Proposal
from ..ratification.pack import Pack, Question
from ..ratification.parser.chart import MAX_WORDS
from ..ratification.teaching import is_teaching
from ..ratification.words import Words
from ..runtime import ChatRuntime
from .induction import Induction, Progress, preference_in_words
from .lessons import Learned, nothing_to_learn
from .listing.lister import Lister, Listing
from .proposals import Proposer
from .trials import Trials
from .whole_questions import whole_questions
from .wordings import Example, shuffled
from .writer import PackWriter

MAX_EXAMPLES: Final = 3_000
_FOLDS: Final = 5
_ENOUGH_TO_SET_ASIDE: Final = 20


def learn_meanings(
    examples: Sequence[Example], facts: Facts, base: Pack, progress: Progress
) -> Learned:
    runtime = ChatRuntime(facts, base)
    progress("reading examples", 0, len(examples))
    ordered = sorted(examples, key=lambda each: (shuffled(each.prompt), sorted(each.answers)))
    faults = [(each, _fault(each, runtime.knowledge.vocabulary)) for each in ordered]
    usable = [example for example, fault in faults if not fault]
    unexplained = [(example.id, fault) for example, fault in faults if fault]
    if not usable:
        raise nothing_to_learn(unexplained)
    skipped = f"only {MAX_EXAMPLES:,} examples are learned from"
    unexplained += [(example.id, skipped) for example in usable[MAX_EXAMPLES:]]
    learner = _MeaningLearner(usable[:MAX_EXAMPLES], runtime, base, progress)
    # A prompt that is given twice is set aside twice or not at all.
    prompts = list(dict.fromkeys([example.prompt for example in usable[:MAX_EXAMPLES]]))
    aside = set(prompts[::_FOLDS] if len(prompts) >= _ENOUGH_TO_SET_ASIDE else [])
    trial_text = learner.learn(aside, "learning from most").text if aside else ""
    whole = learner.learn(set(), "learning from all")
    return whole._replace(
        trial_text=trial_text,
        held_out=[example for example in usable if example.prompt in aside],
        unexplained=unexplained + whole.unexplained,
    )


def _fault(example: Example, vocabulary: Vocabulary) -> str:
    try:
        words = Words(example.prompt)
    except InputError as error:
        return str(error)
    if not example.answers:
        return "it has no answers"
    if is_teaching(words):
        return "it teaches a fact"
    if not 0 < len(words.words) <= MAX_WORDS:
        return f"it has no words, or more than {MAX_WORDS}"
    # Namesakes are shown as "label (id)".
    names = [answer.rpartition(" (")[0] or answer for answer in example.answers]
    if not any(vocabulary.has(a) or as_number(a) is not None for a in [*example.answers, *names]):
        return f"no fact names its answer {quoted(min(example.answers))}"
    return ""


class _MeaningLearner:
    def __init__(
        self, examples: list[Example], runtime: ChatRuntime, base: Pack, progress: Progress
    ) -> None:
        self._trials = Trials(examples, runtime)
        self._proposer = Proposer(self._trials)
        self._lister = Lister(self._trials)
        self._runtime = runtime
        self._base = base
        self._progress = progress

    def learn(self, aside: set[str], stage: str) -> Learned:
        examples = self._trials.examples
        indices = [at for at, example in enumerate(examples) if example.prompt not in aside]
        indices = [at for at in indices if not self._is_listed(at)]
        induction = Induction(self._trials, self._proposer, indices)
        induction.run(stage, self._progress)
        listings = self._listings(induction, f"{stage}, whole questions")
        induction.finish([at for each in listings for at in each.examples])
        failing = [at for at in indices if induction.outcomes[at] != "right"]
        refused = [at for at in failing if induction.outcomes[at] == "refused"]
        questions, listed = whole_questions([examples[at] for at in refused], self._runtime)
        unexplained = [
            (examples[at].id, self._why_not(at, induction))
            for at in failing
            if examples[at].id not in listed
        ]
        sentences = [f"{meaning}." for meaning in induction.meanings]
        sentences += [f"A{preference_in_words(trait)[1:]}." for trait in induction.preferences]
        sentences += [f'"{q.text}" asks for {q.path}, in just these words.' for q in questions]
        sentences += [f"{each.listed}." for each in listings]
        return Learned(self._text(induction, questions, listings), "", [], unexplained, sentences)

    def _listings(self, induction: Induction, stage: str) -> list[Listing]:
        trials = self._trials
        if not (trials.knowledge.facts.kind_info and trials.may_search_facts()):
            return []
        outcomes = induction.outcomes
        lattices = {
            at: trials.lattice(at, trials.within(at, induction.meanings)) for at in outcomes
        }
        failing = {at for at, outcome in outcomes.items() if outcome != "right"}
        return self._lister.listings(lattices, failing, partial(self._progress, stage))

    def _is_listed(self, index: int) -> bool:
        """Whether one of the pack's whole questions gives its answers."""
        if not self._base.questions:
            return False
        read = self._runtime.proposal(self._trials.words[index])
        if isinstance(read, Refusal | Proposal):
            return False
        return self._trials.answers(read.query) == self._trials.gold[index]

    def _text(
        self, induction: Induction, questions: list[Question], listings: list[Listing]
    ) -> str:
        writer = PackWriter(self._base.text)
        for meaning in induction.meanings:
            prompts = [self._trials.examples[at].prompt for at in induction.support[meaning]]
            writer.add_meaning(meaning, f"Learned from {len(prompts)}, such as: {prompts[0]}")
        for question in questions:
            writer.add_question(question)
        for listed, indices in listings:
            prompt = self._trials.examples[indices[0]].prompt
            writer.add_query(listed, f"Learned from {len(indices)}, such as: {prompt}")
        own = self._base.preferences
        writer.set_preferences({k: own.get(k, 0) + n for k, n in induction.preferences.items()})
        return writer.text()

    def _why_not(self, index: int, induction: Induction) -> str:
        trials, meanings = self._trials, induction.meanings
        if index in induction.doubts:
            return induction.doubts[index]
        query = trials.query(index, meanings, induction.preferences)
        if query is not None:
            return f"its wording asks for {query}, which gives other answers"
        unknown = trials.lattice(index, trials.within(index, meanings)).unknown()
        if unknown:
            return f"no meaning of {trials.words[index].quote(unknown)} gives its answers"
        return "no reading of its words gives its answers"
