"""Builds the shared library with cargo, and puts it in the wheel."""

import json
import os
import platform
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
            "--no-default-features",
            "--message-format=json-render-diagnostics",
        ]
        messages = map(json.loads, subprocess.check_output(command, cwd=self.root).splitlines())
        files = [message for message in messages if "filenames" in message][-1]["filenames"]
        libraries = [name for name in files if name.endswith((".so", ".dylib", ".dll"))]
        if not libraries:
            raise RuntimeError(
                "cargo built no shared library: on musl, RUSTFLAGS must be unset or include "
                "-Ctarget-feature=-crt-static"
            )
        build_data["force_include"][libraries[0]] = f"dungeon/{Path(libraries[0]).name}"
        # ctypes ties the wheel to a platform, but to no version of Python.
        build_data.update(tag=f"py3-none-{platform_tag()}", pure_python=False)


def platform_tag() -> str:
    name = sysconfig.get_platform()
    if not name.startswith("macosx-"):
        return name.replace("-", "_").replace(".", "_")
    # That name describes Python, which may be universal2. The library has one architecture.
    _, version, processor = name.split("-")
    if processor not in ("arm64", "x86_64"):
        processor = platform.machine()
    version = os.environ.get("MACOSX_DEPLOYMENT_TARGET") or version
    oldest_for_rust = (11, 0) if processor == "arm64" else (10, 12)
    major, minor, *_ = max(tuple(map(int, f"{version}.0".split("."))), oldest_for_rust)
    # From macOS 11 on, installers accept only a minor version of 0.
    return f"macosx_{major}_{minor if major < 11 else 0}_{processor}"
