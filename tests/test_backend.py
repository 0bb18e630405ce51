import shutil
from pathlib import Path

import pytest
from support import command

import fsc


@pytest.mark.parametrize("module", ["geometry.algebra", "readers.rows.table"])
def test_an_edit_to_a_compiled_module_runs_and_its_stale_binary_does_not(module, tmp_path):
    package = shutil.copytree(Path(fsc.__file__).parent, tmp_path / "fsc")
    script = f"import fsc.{module} as m, fsc; print(fsc.backend.name(), hasattr(m, 'EDITED'))"
    assert command("python", "-c", script, cwd=tmp_path).stdout == "compiled False\n"
    with (package / f"{module.replace('.', '/')}.py").open("a") as source:
        source.write("EDITED = True\n")
    done = command("python", "-c", script, cwd=tmp_path)
    assert done.stdout == "interpreted True\n"
    assert "has changed since it was compiled" in done.stderr


def test_version_names_the_backend():
    shown = command("fsc", "--version", env={"FSC_BACKEND": "interpreted"}).stdout
    assert "(interpreted: FSC_BACKEND asks for it)" in shown
