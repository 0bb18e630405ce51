"""Learn a pack from examples, and measure it on some that had no say in anything."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Final

from ..errors import InputError
from ..facts.fact_set import Facts
from ..pipeline import CognitiveTurnPipeline
from ..ratification.pack import Pack, parse_pack
from ..runtime import ChatRuntime
from .induction import Progress
from .lessons import Learned
from .meaning_learner import learn_meanings
from .path_learner import learn_paths
from .trials import by_value
from .wordings import Example
from .writer import PackWriter

_MANY: Final = 30  # examples; with fewer, a model of paths would mostly learn accidents
_MOST_TRIED_BOTH_WAYS: Final = 500


@dataclass(frozen=True)
class LearnReport:
    """The counts are of examples that were set aside, answered by a pack made without them.

    `learned` has a sentence for each meaning and preference that was added.
    """

    text: str
    margin: int
    held_out: int
    held_out_answered: int
    held_out_exact: int
    held_out_first_hit: int
    unexplained: list[tuple[str, str]]
    learned: list[str] = field(default_factory=list)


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
    if not examples:
        raise InputError("nothing can be learned: there are no examples")
    progress = progress or _quiet
    writer = PackWriter((base or Pack()).text)
    writer.drop_learned()
    base = parse_pack(writer.text(), (base or Pack()).file)
    learned = None
    if len(examples) >= _MANY and not facts.kind_info:
        learned = learn_paths(examples, facts, base, margin, progress)
    if learned is None:
        learned = learn_meanings(examples, facts, base, progress)
    elif margin is None and len(examples) <= _MOST_TRIED_BOTH_WAYS:
        for_the_parser = learn_meanings(examples, facts, base, progress)
        learned = for_the_parser if _reads_all(for_the_parser, learned, base) else learned
    counts = _score(learned, facts, progress)
    return LearnReport(
        learned.text,
        margin or learned.margin,
        len(learned.held_out),
        counts["answered"],
        counts["exact"],
        counts["first_hit"],
        sorted(learned.unexplained),
        learned.sentences,
    )


def _reads_all(meanings: Learned, paths: Learned, base: Pack) -> bool:
    """Whether words for the parser explain as much as a model of paths, with no wording listed."""
    is_by_words = parse_pack(meanings.text).questions == base.questions
    return is_by_words and len(meanings.unexplained) <= len(paths.unexplained)


def _quiet(stage: str, done: int, total: int) -> None:
    pass


def _score(learned: Learned, facts: Facts, progress: Progress) -> Counter[str]:
    counts: Counter[str] = Counter()
    if not learned.held_out:
        return counts
    runtime = ChatRuntime(facts, parse_pack(learned.trial_text))
    for done, example in enumerate(learned.held_out, 1):
        answers = CognitiveTurnPipeline(runtime.fork()).run(example.prompt).answers
        if answers:
            counts["answered"] += 1
            counts["exact"] += by_value(answers) == by_value(example.answers)
            counts["first_hit"] += by_value(answers[:1]) <= by_value(example.answers)
        progress("scoring", done, len(learned.held_out))
    return counts
