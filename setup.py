"""Compile the modules that a turn runs through. Without a C compiler, install them as source."""

import hashlib
import json
import os
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from mypyc.build import mypycify
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import CCompilerError, ExecError, PlatformError

# Three folders install under prefixed names, so that they neither shadow nor yield to a user's own.
FOLDERS = {"fsc": "fsc", "fsc_evals": "evals", "fsc_flows": "flows", "fsc_warehouse": "warehouse"}
PACKAGES = [
    ".".join([name, *init.parent.parts[1:]])
    for name, folder in FOLDERS.items()
    for init in sorted(Path(folder).rglob("__init__.py"))
]

SOURCES = [Path("fsc", name) for name in Path("fsc/compiled.txt").read_text().split()]
# Taken before compiling: fsc.backend trusts a binary only while its source matches.
DIGESTS = {
    source.relative_to("fsc").as_posix(): hashlib.sha256(source.read_bytes()).hexdigest()
    for source in SOURCES
}


class CompileIfPossible(build_ext):
    def build_extensions(self) -> None:
        """The engine is one extension of many C files, which setuptools would compile in turn."""
        in_turn = self.compiler.compile

        def at_once(sources: list[str], **options: Any) -> list[str]:
            with ThreadPoolExecutor(os.cpu_count()) as pool:
                built = pool.map(lambda source: in_turn([source], **options), sources)
                return [each for objects in built for each in objects]

        self.compiler.compile = at_once
        super().build_extensions()

    def run(self) -> None:
        try:
            super().run()
        except (CCompilerError, ExecError, PlatformError) as error:
            print(f"fsc: not compiled, so it will run interpreted: {error}", file=sys.stderr)
            self.extensions = []
            return
        package = Path(self.get_ext_fullpath("fsc.pipeline")).parent
        # The binary of a module that has left the list would shadow its source.
        built = {Path(self.get_ext_fullpath(each.name)).resolve() for each in self.extensions}
        for binary in package.rglob("*" + sysconfig.get_config_var("EXT_SUFFIX")):
            if binary.resolve() not in built:
                binary.unlink()
        (package / "compiled_from.json").write_text(json.dumps(DIGESTS))


def engine() -> list[Extension]:
    options = ["--config-file=", "--follow-imports=silent", "--ignore-missing-imports"]
    extensions = mypycify(
        [*options, *map(str, SOURCES)],
        opt_level=os.environ.get("MYPYC_OPT_LEVEL", "2"),
        debug_level="0",
        group_name="fsc.engine",
        multi_file=True,
    )
    for extension in extensions:
        # mypyc puts a dotted group's header in a folder that its own C files do not look in.
        extension.include_dirs = [*extension.include_dirs, "build/fsc"]
        if sys.platform != "win32":
            # A fused multiply-add rounds differently from the interpreter.
            extension.extra_compile_args = [*extension.extra_compile_args, "-ffp-contract=off"]
    return extensions


# An installer runs this file several times, and writing the C is slow, so only a build does it.
COMMANDS = set(sys.argv[1:])
BUILDS = "bdist_wheel" in COMMANDS or COMMANDS.isdisjoint({"egg_info", "dist_info", "sdist"})

setup(
    packages=PACKAGES,
    package_dir=FOLDERS,
    ext_modules=engine() if BUILDS else [],
    cmdclass={"build_ext": CompileIfPossible},
)
