"""`fsc learn`"""

from pathlib import Path
from typing import Any, Final

import click

from fsc import InputError, load_facts, load_pack

from ..files import refuse_to_overwrite, replacing
from . import options
from .output import print_json, progress_bar, say

_SHOWN: Final = 20


@click.command(cls=options.WithSources)
@click.argument("examples", type=options.FILE)
@options.facts_and_pack
@click.option("--out", type=options.FILE, required=True, help="The pack to write.")
@click.option(
    "--margin",
    type=click.IntRange(0),
    metavar="N",
    help="For [learned]: higher refuses more, errs less.  [default: chosen on the examples]",
)
@options.as_json
def learn(
    examples: Path,
    facts: tuple[Path | str, ...],
    pack: Path | None,
    out: Path,
    margin: int | None,
    as_json: bool,
    **read_options: Any,
) -> None:
    """Learn a pack from questions with their expected answers. It keeps what --pack holds.

    \b
    Example:
      fsc learn past-questions.jsonl --facts facts.csv --out learned.toml
    """
    from fsc.learn import Example, learn_pack
    from fsc_evals.cases import load_cases

    if not facts:
        raise click.UsageError("Missing option '--facts'.")
    refuse_to_overwrite(out, [examples, *map(Path, facts)])
    _keep_confirmations(out, pack)
    cases = load_cases(examples)
    # A case with turns before it may not mean the same without them.
    usable = [
        Example(c.id, c.prompt, c.expected_answers)
        for c in cases
        if c.expected_answers and not c.prime
    ]
    if not usable:
        raise InputError.at(
            examples, None, "no case has expected_answers to learn from, and no prime"
        )
    base = None if pack is None else load_pack(pack)
    loaded = load_facts(*facts, tables=None if base is None else base.tables, **read_options)
    with replacing(out) as file, progress_bar() as show:
        report = learn_pack(usable, loaded, base=base, margin=margin, progress=show)
        file.write(report.text)
    counts = ("margin", "held_out", "held_out_answered", "held_out_exact", "held_out_first_hit")
    if as_json:
        unexplained = [{"id": case_id, "reason": reason} for case_id, reason in report.unexplained]
        figures = {name: getattr(report, name) for name in counts}
        print_json(
            {
                "pack": str(out),
                "examples": len(usable),
                **figures,
                "learned": report.learned,
                "unexplained": unexplained,
            }
        )
        return
    with_margin = f", with margin {report.margin}" if report.margin else ""
    say(f"Wrote {out} from {len(usable):,} examples{with_margin}.")
    _list([f"Learned: {sentence}" for sentence in report.learned])
    if len(usable) < len(cases):
        unused = len(cases) - len(usable)
        say(f"{unused:,} cases have no expected answers, or have a prime, and were not used.")
    if report.held_out:
        say(
            f"Accuracy on {report.held_out:,} examples set aside: "
            f"{report.held_out_answered / report.held_out:.1%} answered, "
            f"{report.held_out_exact / report.held_out:.1%} exact sets, "
            f"{report.held_out_first_hit / report.held_out:.1%} first-answer hits."
        )
    else:
        say("There were too few examples to set any aside, so accuracy is not measured.")
    say(f"Examples that the pack does not explain: {len(report.unexplained):,}.")
    _list([f"{case_id}: {reason}" for case_id, reason in report.unexplained])


def _list(lines: list[str]) -> None:
    for line in lines[:_SHOWN]:
        say(f"  {line}")
    if len(lines) > _SHOWN:
        say("  … --json lists them all")


def _keep_confirmations(out: Path, pack: Path | None) -> None:
    """What someone confirmed cannot be learned again from the examples."""
    from fsc.learn.confirming import CONFIRMED

    is_kept = pack is not None and pack.resolve() == out.resolve()
    if not is_kept and out.is_file() and CONFIRMED.encode() in out.read_bytes():
        cause = f"it has confirmed entries. To keep them, add --pack {out}; or delete it first"
        raise InputError.at(out, None, cause)
