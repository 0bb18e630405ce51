"""Build an index: read the sources once, and write what `load_facts` can map from then on."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from .errors import InputError
from .facts.builder import FactsBuilder
from .facts.fact_set import Facts
from .facts.index.disk_pile import DiskPile
from .facts.index.layout import SUFFIX, is_index
from .facts.index.opening import open_index
from .facts.index.writing import write_index
from .readers import FACT_SUFFIXES, read_facts
from .readers.provenance import provenance_of
from .readers.reading import Reading
from .readers.sources import Source, is_url


def build_index(sources: Sequence[Source], out: Path, reading: Reading) -> Facts:
    """`out` is replaced only by a whole index, and those who have the old one open keep it."""
    _check_destination(out, sources)
    out = out.resolve() if out.is_symlink() else out
    provenance = provenance_of(sources, reading, out, FACT_SUFFIXES)
    # Beside the result: /tmp may be memory, and only a move within one file system is atomic.
    with TemporaryDirectory(prefix=f".{out.name}.", dir=out.parent) as folder:
        facts = read_facts(FactsBuilder(DiskPile(Path(folder))), sources, reading, without=out)
        write_index(facts, Path(folder, "index"), provenance)
        del facts  # Windows deletes no file that is still mapped
        Path(folder, "index").replace(out)
    return open_index(out)[0]


def _check_destination(out: Path, sources: Sequence[Source]) -> None:
    if out.is_dir():
        raise InputError.at(out, None, f"this is a folder; name a file, such as facts{SUFFIX}")
    if not out.parent.is_dir():
        raise InputError.at(out.parent, None, "no such folder")
    if any(not is_url(each) and Path(each).resolve() == out.resolve() for each in sources):
        raise InputError.at(out, None, "this is one of the sources; write the index elsewhere")
    is_data = out.suffix.lower() in (*FACT_SUFFIXES, ".toml") or not out.is_file()
    if out.exists() and is_data and not is_index(out):
        raise InputError.at(out, None, "this file is no index, and is not overwritten")
