"""One connected graph of any size, in which a few nodes have most of the links."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, Final

import numpy as np
import pyarrow
import pyarrow.compute as compute
import pyarrow.parquet
from numpy.typing import NDArray

TREE: Final = "depends_on"  # leads from each node to an earlier one, and so connects them all
_OTHERS: Final = pyarrow.array([TREE, "calls", "reads", "writes", "owns", "watches"])
_SHARES: Final = [0, 0.35, 0.25, 0.2, 0.12, 0.08]
_FACTS_A_NODE: Final = 10
_BATCH: Final = 1 << 20


def node_count(facts: int) -> int:
    return max(4, facts // _FACTS_A_NODE)


def node_name(node: int) -> str:
    return f"node {node}"


def write_graph(file: Path, facts: int) -> Path:
    """As Parquet. A few of the facts are drawn twice."""
    schema = pyarrow.schema(dict.fromkeys(["head", "relation", "tail"], pyarrow.string()))
    with pyarrow.parquet.ParquetWriter(file, schema) as writer:
        for columns in _batches(facts):
            writer.write_table(pyarrow.table(columns, schema=schema))
    return file


def _batches(facts: int) -> Iterator[list[Any]]:
    draws, nodes = np.random.default_rng(0), node_count(facts)
    for start in range(1, facts + 1, _BATCH):
        rows = np.arange(start, min(start + _BATCH, facts + 1))
        is_tree = rows < nodes
        heads = np.where(is_tree, rows, nodes * draws.random(len(rows)) ** 1.5)
        # The cube sends a tenth of the links to the first thousandth of the nodes.
        tails = np.where(is_tree, rows, nodes) * draws.random(len(rows)) ** 3
        relations = np.where(is_tree, 0, draws.choice(len(_SHARES), len(rows), p=_SHARES))
        yield [_names(heads), _OTHERS.take(relations), _names(tails)]


def _names(nodes: NDArray[Any]) -> Any:
    digits = pyarrow.array(nodes.astype(np.int64)).cast(pyarrow.string())
    return compute.binary_join_element_wise("node", digits, " ")
