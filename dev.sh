#!/bin/sh
# Set up .venv if need be, then do one job: lanes, test, lint or installs.
set -eu
cd "$(dirname "$0")"

[ -x .venv/bin/python ] || "${PYTHON:-python3}" -m venv .venv
[ -x .venv/bin/uv ] || .venv/bin/python -m pip install --quiet uv
PATH="$PWD/.venv/bin:$PATH"

# Given as a requirement, the engine is compiled again only when one of its sources has changed.
# Bytecode is compiled now since, where Python may not write it, Prefect takes twice as long to start.
install() {
    project="$1"
    shift
    echo "--editable $project" | uv pip install --quiet --python .venv --compile-bytecode -r - "$@"
}

job="${1:-}"
[ $# -eq 0 ] || shift
case "$job" in
lanes)
    install '.[xlsx]'
    exec fsc run "$@"
    ;;
test)
    install '.[xlsx,rdf,obo,postgres,mcp,dask,bench]' --group dev
    exec pytest --numprocesses 2 --dist loadfile "$@"
    ;;
lint)
    install '.[xlsx,rdf,obo,postgres,mcp,dask,bench]' --group dev
    ruff check .
    ruff format --check .
    mypy -p fsc -p fsc_evals -p fsc_warehouse -p fsc_flows
    lint-imports --no-logo
    ;;
installs)
    exec tests/installs.sh
    ;;
*)
    echo "usage: ./dev.sh lanes | test | lint | installs" >&2
    exit 2
    ;;
esac
