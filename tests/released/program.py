"""A program written against 0.1.0, with every name that its manual gives. It must never be edited.

program.jsonl is what it printed then.
"""

import json
import warnings
from pathlib import Path
from tempfile import TemporaryDirectory

from fsc import (
    AdmissibilityRegion,
    AdmissibilityTraceStep,
    AdmissibilityVerdict,
    ChatResponse,
    ChatRuntime,
    CognitiveTurnPipeline,
    CognitiveTurnResult,
    Facts,
    FscError,
    GenerationResult,
    InputError,
    InputWarning,
    LimitError,
    Ranker,
    RatificationOutcome,
    compute_trace_hash,
    generate,
    hash_admissibility_trace,
    intersect,
    load_facts,
    load_pack,
    propose,
    ratify_intent,
    region_for_intent,
)
from fsc.learn import Example, LearnReport, learn_pack

HERE = Path(__file__).parent
FACTS, PACK = HERE / "shop/facts.csv", HERE / "shop/pack.toml"
KEYS = """prompt answers endpoints support ratification_outcome admissibility_trace
    admissibility_trace_hash region_was_unconstrained trace_hash""".split()


class Alphabetical(Ranker):
    def order(self, viewpoint, names):
        return list(range(len(names)))


def seen(turn):
    whole = turn.to_json()
    assert all(hasattr(turn, key) for key in KEYS) and turn.surface == whole["surface"]
    assert turn.refusal is None or turn.refusal.message == whole["refusal"]["message"]
    reason = turn.refusal and turn.refusal.reason
    return {key: whole[key] for key in KEYS} | {"tokens": turn.tokens, "reason": reason}


def turns():
    facts, pack = load_facts(FACTS), load_pack(PACK)
    runtime = ChatRuntime(facts, pack)
    run = CognitiveTurnPipeline(runtime.fork()).run
    for prompt in (
        "What does checkout rely on?",
        "Does disk full cause retry storm?",
        "What shares an owner with search?",
        "What depends on checkout?",
        "What does disk full not cause?",
        "Who owns db03?",
        "Actually db01 depends on rack 9.",
        "What does payments depend on?",
        "Actually payments does not depend on db01.",
        "What depends on rack 9?",
    ):
        turn = run(prompt)
        assert isinstance(turn, CognitiveTurnResult)
        yield prompt, seen(turn)
    yield "never", seen(run("db02", path="^depends_on+/owned_by?", never=["search"]))
    yield "only", seen(run("checkout", path="depends_on+", only=["inventory", "db02"]))
    for name, other in {
        "no gate": CognitiveTurnPipeline(runtime, ratifier=None),
        "own gate": CognitiveTurnPipeline(runtime, ratifier=ratify_intent),
        "persona": CognitiveTurnPipeline(ChatRuntime(facts, pack, persona="wary")),
        "ranker": CognitiveTurnPipeline(ChatRuntime(facts, pack, ranker=Alphabetical())),
    }.items():
        yield name, seen(other.run("What depends on db02?"))
    baseline = runtime.chat("What does disk full cause?")
    assert isinstance(baseline, ChatResponse)
    yield "chat", seen(baseline)
    own = Facts(iter([("a", "feeds", "b"), ("b", "feeds", "c")]), transitive=["feeds"])
    yield "own facts", seen(CognitiveTurnPipeline(ChatRuntime(own)).run("What does a feed?"))


def stages():
    runtime, prompt = ChatRuntime(load_facts(FACTS)), "What does disk full cause?"
    intent, field = runtime.read(prompt), runtime.field(prompt)
    outcome = ratify_intent(intent, field)
    region = region_for_intent(intent, runtime)
    walk = generate(runtime, field, region=region)
    step = propose(runtime, field, region=region)
    assert isinstance(outcome, RatificationOutcome) and isinstance(walk, GenerationResult)
    assert isinstance(step, AdmissibilityTraceStep)
    assert isinstance(step.verdict, AdmissibilityVerdict)
    trace_hash = compute_trace_hash(
        prompt,
        walk.tokens,
        walk.answers,
        walk.support,
        admissibility_trace_hash=hash_admissibility_trace(walk.admissibility_trace),
        ratification_outcome=outcome,
        region_was_unconstrained=False,
    )
    yield "stages", [outcome.value, trace_hash, step.source, step.destination, step.verdict.value]
    yield "max_moves", generate(runtime, field, region=region, max_moves=2).tokens
    reviewed = AdmissibilityRegion("reviewed", tokens={"write failure", "checkout outage"})
    internal = AdmissibilityRegion("internal", excluded={"checkout outage"})
    limited = region_for_intent(intent, runtime, limit=intersect(reviewed, internal))
    yield "limit", generate(runtime, field, region=limited).answers


def files(folder):
    (folder / "odd.txt").write_text("A title\nTo~How~From\nb~causes~a\n")
    options = {"delimiter": "~", "columns": ["From", "How", "To"], "skip": 1, "sheet": None}
    pipeline = CognitiveTurnPipeline(ChatRuntime(load_facts(folder / "odd.txt", **options)))
    yield "options", seen(pipeline.run("What does a cause?"))
    (folder / "slip.csv").write_text("a,Causes,b\n")
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        load_facts(FACTS, folder / "slip.csv")
    yield "warning", any(issubclass(warning.category, InputWarning) for warning in caught)
    for name, fault in {
        "missing": lambda: load_facts(folder / "missing.csv"),
        "too long": lambda: pipeline.run("x" * 10_001),
    }.items():
        try:
            fault()
        except FscError as error:
            yield name, [isinstance(error, InputError), isinstance(error, LimitError)]


def learning(folder):
    facts = load_facts(FACTS)
    run = CognitiveTurnPipeline(ChatRuntime(facts, load_pack(HERE / "learned.toml"))).run
    for prompt in (
        "which crew runs db01",
        "where does the boss of the shop team sit",
        "where does the boss of the crew that runs db02 sit",
    ):
        yield prompt, seen(run(prompt))
    yield "unknown word", run("which crew hates db01").answers
    offices = {"Ada": "Lyon", "Bo": "Oslo", "Zoë": "Köln"}
    examples = [Example(who, f"where does {who} sit", [city]) for who, city in offices.items()]
    stages = []
    report = learn_pack(
        examples, facts, base=load_pack(PACK), margin=0, progress=lambda *at: stages.append(at)
    )
    assert isinstance(report, LearnReport) and stages
    (folder / "new.toml").write_text(report.text, encoding="utf-8")
    run = CognitiveTurnPipeline(ChatRuntime(facts, load_pack(folder / "new.toml"))).run
    yield "learned now", [run(p).answers for p in ("where does Bo sit", "What relies on db01?")]


def results():
    with TemporaryDirectory() as folder:
        return [*turns(), *stages(), *files(Path(folder)), *learning(Path(folder))]


if __name__ == "__main__":
    for result in results():
        print(json.dumps(result, ensure_ascii=False))
