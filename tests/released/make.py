"""Make warehouse.tar.xz and learned.toml. Only the Python of an installed 0.1.0 may run this."""

import json
import shutil
import tarfile
from contextlib import chdir, suppress
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory

import duckdb

from fsc_evals.lanes import BUNDLED
from fsc_flows import running
from fsc_flows.cli import main
from fsc_flows.jobs import Source, new_jobs
from fsc_flows.running import Observer, play_inline, run_jobs

HERE = Path(__file__).resolve().parent
WORDINGS = {
    ("owned_by",): ["who looks over {}", "which crew runs {}", "who runs {}"],
    ("owned_by", "manager"): ["who is the boss of the crew that runs {}", "which boss runs {}"],
    ("manager",): ["who is the boss of {}", "name the boss of {}"],
    ("manager", "office"): ["where does the boss of {} sit", "in which city is the boss of {}"],
    ("office",): ["where does {} sit", "in which city is {}"],
}


def fsc(line):
    assert main(line.split()) in (0, 1)


def learn():
    rows = [line.split(",") for line in Path("shop/facts.csv").read_text().splitlines()[1:]]
    with Path("examples.jsonl").open("w") as file:
        for path, wordings in WORDINGS.items():
            ends = {head: head for head, _, _ in rows}
            for relation in path:
                tails = {head: tail for head, name, tail in rows if name == relation}
                ends = {start: tails[end] for start, end in ends.items() if end in tails}
            for wording in wordings:
                for start, end in ends.items():
                    case = {"prompt": wording.format(start), "expected_answers": [end]}
                    print(json.dumps(case), file=file)
    fsc("learn examples.jsonl --facts shop/facts.csv --out learned.toml")
    shutil.copy("learned.toml", HERE)


def nights():
    fsc("run incidents --inline")
    fsc("sweep shop --inline")
    fsc("run shop --inline")
    fsc("check")
    facts = Path("shop/facts.csv").read_text()
    Path("fewer.csv").write_text(facts.replace("search,depends_on,db02\n", ""))
    fsc("run shop --facts fewer.csv --inline")
    fsc("check")
    fsc("check --accept")
    fsc("run learned --facts shop/facts.csv --pack learned.toml --legs constrained --inline")


def interrupted(job, groups):
    yield from play_inline(job, islice(groups, 5))
    raise KeyboardInterrupt


def leave_waiting():
    """One complete run and one that was interrupted, both shut out of the warehouse."""
    path = Path("fsc.duckdb").resolve()
    running._FLUSH_SECONDS = 0
    with duckdb.connect(path):
        fsc("run dev --inline")
        jobs = new_jobs([Source("shop")], path, ["constrained"], 1)
        with suppress(KeyboardInterrupt):
            run_jobs(jobs, path, interrupted, Observer())
    for file in Path().glob("fsc.duckdb.pending/*/source.json"):
        source = json.loads(file.read_text())
        file.write_text(json.dumps(source | {"path": Path(source["path"]).name}))


def anonymous(member):
    member.uname = member.gname = ""
    return member


if __name__ == "__main__":
    with TemporaryDirectory() as folder, chdir(folder):
        shutil.copytree(HERE / "shop", "shop")
        # A bundled lane goes by its name, and any other by its absolute path.
        BUNDLED.update(shop=Path("shop").resolve(), learned=Path("examples.jsonl").resolve())
        learn()
        nights()
        leave_waiting()
        with tarfile.open(HERE / "warehouse.tar.xz", "w:xz") as archive:
            for name in ("fsc.duckdb", "fsc.duckdb.pending"):
                archive.add(name, filter=anonymous)
