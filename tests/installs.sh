#!/bin/sh
# Install fsc as users do, in new environments outside the checkout. `./dev.sh installs` runs this.
set -eu
checkout="$PWD"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export MYPYC_OPT_LEVEL=0 # builds in half the time, and must give the same hashes

install() { # environment, Python, what to install
    uv venv --quiet --python "$2" "$1"
    uv pip install --quiet --python "$1" "$3"
}
hashes_hold() { "$1/bin/python" "$checkout/tests/pinned_hashes.py" "$2"; }
readme_example_runs() {
    sbom="$checkout/samples/shop.cdx.json"
    "$1/bin/fsc" ask "Which GPL-3.0-only packages does shop pull in?" --facts "$sbom" | grep ': slipprint'
    "$1/bin/fsc" init "deps-$1" --facts "$sbom" | grep 'fsc serve'
}

echo "== A wheel, built from the sdist, beside a user's own flows/, evals/ and warehouse/"
uv build --quiet --out-dir dist "$checkout"
install wheel "$checkout/.venv/bin/python" dist/*.whl
for folder in flows evals warehouse; do
    mkdir "$folder"
    echo "raise SystemExit('imported the wrong $folder')" >"$folder/__init__.py"
done
hashes_hold wheel compiled
readme_example_runs wheel
wheel/bin/fsc mcp --facts "$sbom" 2>&1 </dev/null | grep 'pip install'
wheel/bin/fsc run --inline --json >lanes.jsonl
wheel/bin/fsc report --out report.html
for package in fsc fsc_evals fsc_flows fsc_warehouse; do
    test -f wheel/lib/*/site-packages/$package/py.typed
done

echo "== The same wheel, with the lowest version of each dependency that it declares"
uv venv --quiet --python "$checkout/.venv/bin/python" lowest
uv pip install --quiet --python lowest --resolution lowest-direct -r "$checkout/pyproject.toml" \
    --extra xlsx --extra rdf --extra obo --extra postgres --extra mcp --extra dask
uv pip freeze --quiet --python lowest >lowest.txt
uv pip install --quiet --python lowest -c lowest.txt dist/*.whl --group "$checkout/pyproject.toml:dev"
hashes_hold lowest compiled
export PREFECT_HOME="$scratch/prefect"
unset PYTHONDONTWRITEBYTECODE PREFECT_API_URL FSC_WAREHOUSE
lowest/bin/fsc run dev --json >lanes.jsonl
lowest/bin/fsc report --out report.html
lowest/bin/pytest --quiet -p no:cacheprovider -m 'not prefect' \
    "$checkout"/tests/test_readers*.py "$checkout"/tests/test_notifications.py

echo "== The sdist, with no C compiler"
CC=no-such-compiler install plain "$checkout/.venv/bin/python" dist/*.tar.gz
plain/bin/fsc --version | grep 'interpreted: it was installed without a C compiler'
hashes_hold plain interpreted

echo "== Each other Python that this machine has: the last commit by git URL on the newest"
own=$(wheel/bin/python -c 'import sys; print("%d.%d" % sys.version_info[:2])')
is_newest=true
for version in 3.13 3.12 3.11; do
    [ "$version" != "$own" ] || continue
    for python in "${PYENV_ROOT:-$HOME/.pyenv}/versions/$version".*/bin/python "python$version" ""; do
        if "$python" -c '' 2>/dev/null; then break; fi
    done
    if [ -z "$python" ]; then
        echo "Python $version is not here"
        continue
    fi
    if "$is_newest"; then
        install "env-$version" "$python" "git+file://$checkout"
        hashes_hold "env-$version" compiled
        readme_example_runs "env-$version"
        is_newest=false
    else # a build takes minutes, so the rest run the source
        install "env-$version" "$python" "--requirements=$checkout/pyproject.toml"
    fi
    (export FSC_BACKEND=interpreted PYTHONPATH="$checkout" && hashes_hold "env-$version" interpreted)
done
