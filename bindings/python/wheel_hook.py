"""Builds the shared library with cargo, and puts it in the wheel."""

import json
import shutil
import subprocess
import sysconfig
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class CargoHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if shutil.which("cargo") is None:
            raise RuntimeError("building libdungeon needs Rust 1.94 or later: cargo is not on PATH")
        command = [
            "cargo",
            "build",
            "--release",
            "--locked",
            "--message-format=json-render-diagnostics",
        ]
        messages = map(json.loads, subprocess.check_output(command, cwd=self.root).splitlines())
        files = [message for message in messages if "filenames" in message][-1]["filenames"]
        library = next(name for name in files if name.endswith((".so", ".dylib", ".dll")))
        build_data["force_include"][library] = f"dungeon/{Path(library).name}"
        # ctypes ties the wheel to a platform, but to no version of Python.
        platform = sysconfig.get_platform().replace("-", "_").replace(".", "_")
        build_data.update(tag=f"py3-none-{platform}", pure_python=False)
