"""Puts the shared library in the wheel.

It is built with cargo, unless `packaging/release.sh` names the folder of one of its archives. The
wheel then gets the library and the command from there.
"""

import json
import os
import platform
import shutil
import subprocess
import sysconfig
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# By Rust's name for the processor, where Python's differs.
LINUX_PROCESSORS = {
    "arm": "armv6l",
    "armv7": "armv7l",
    "powerpc": "ppc",
    "powerpc64": "ppc64",
    "powerpc64le": "ppc64le",
    "riscv64gc": "riscv64",
}
WINDOWS_PLATFORMS = {"x86_64": "win-amd64", "i686": "win32", "aarch64": "win-arm64"}


class CargoHook(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if unpacked := os.environ.get("DUNGEON_UNPACKED"):
            (library,) = shared_libraries(Path(unpacked, "lib").iterdir())
            (program,) = Path(unpacked, "bin").iterdir()
            build_data["shared_scripts"][str(program)] = program.name
            build_data["force_include"][f"{unpacked}/NOTICES.txt"] = "dungeon/NOTICES.txt"
            tag = os.environ["DUNGEON_WHEEL_PLATFORM"]
        else:
            library = self.build_library()
            tag = platform_tag(self.rust_target(library))
        build_data["force_include"][str(library)] = f"dungeon/{library.name}"
        # ctypes ties the wheel to a platform, but to no version of Python.
        build_data.update(tag=f"py3-none-{tag}", pure_python=False)

    def build_library(self) -> Path:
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
        libraries = shared_libraries(map(Path, files))
        if not libraries:
            raise RuntimeError(
                "cargo built no shared library: on musl, RUSTFLAGS must be unset or include "
                "-Ctarget-feature=-crt-static"
            )
        return libraries[0]

    def rust_target(self, library: Path) -> str | None:
        """Cargo builds in a folder named for the target, however that target was asked for."""
        command = ["cargo", "metadata", "--no-deps", "--format-version=1"]
        metadata = json.loads(subprocess.check_output(command, cwd=self.root))
        folders = library.relative_to(metadata["target_directory"]).parts[:-2]
        return folders[0] if folders else None


def shared_libraries(files: Iterable[Path]) -> list[Path]:
    return [file for file in files if file.suffix in (".so", ".dylib", ".dll")]


def platform_tag(rust_target: str | None = None) -> str:
    name = sysconfig.get_platform() if rust_target is None else python_platform(rust_target)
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


def python_platform(rust_target: str) -> str:
    """What `sysconfig.get_platform` gives on the machines that `rust_target` is for."""
    processor, _, system = rust_target.partition("-")
    if system.startswith("unknown-linux-"):
        return f"linux-{LINUX_PROCESSORS.get(processor, processor)}"
    if system == "apple-darwin" and processor in ("aarch64", "x86_64"):
        return f"macosx-10.12-{processor.replace('aarch64', 'arm64')}"
    if system.startswith("pc-windows-") and processor in WINDOWS_PLATFORMS:
        return WINDOWS_PLATFORMS[processor]
    raise RuntimeError(f"no wheel tag is known for the Rust target {rust_target}")
