"""Checks what can be seen of the files in dist/ without running them. It needs LLVM's tools."""

import hashlib
import re
import shutil
import struct
import subprocess
import tempfile
import tomllib
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
DIST = ROOT / "dist"
VERSION = tomllib.loads((ROOT / "Cargo.toml").read_text())["workspace"]["package"]["version"]
EXPORTS = (ROOT / "tests/exports.txt").read_text().split()

# The tag of each target's wheel, its shared library, and what `llvm-objdump` calls its format.
TARGETS = {
    "x86_64-unknown-linux-gnu": ("manylinux_2_17_x86_64", "libdungeon.so", "elf64-x86-64"),
    "aarch64-unknown-linux-gnu": ("manylinux_2_17_aarch64", "libdungeon.so", "elf64-littleaarch64"),
    "aarch64-apple-darwin": ("macosx_11_0_arm64", "libdungeon.dylib", "mach-o arm64"),
    "x86_64-apple-darwin": ("macosx_11_0_x86_64", "libdungeon.dylib", "mach-o 64-bit x86-64"),
    "x86_64-pc-windows-gnu": ("win_amd64", "dungeon.dll", "coff-x86-64"),
}
IN_EVERY_ARCHIVE = [
    "LICENSE",
    "NOTICES.txt",
    "include/dungeon.h",
    "include/dungeon.hpp",
    "lib/cmake/dungeon/dungeonConfig.cmake",
    "lib/cmake/dungeon/dungeonConfigVersion.cmake",
    "lib/libdungeon.a",
    "lib/pkgconfig/dungeon.pc",
]
LINUX_LIBRARIES = r"lib(c|m|dl|pthread)\.so\.\d|ld-linux.*"
WINDOWS_LIBRARIES = (
    r"(?i)(api-ms-win-.*|kernel32|msvcrt|ntdll|oleaut32|bcryptprimitives|userenv|ws2_32)\.dll"
)


def expect(found: object, wanted: object, what: object) -> None:
    if found != wanted:
        raise SystemExit(f"{what}: found {found}, and wanted {wanted}")


def output(*command: str | Path) -> str:
    return subprocess.check_output(command, encoding="utf-8")


def others_than(allowed: str, names: list[str]) -> list[str]:
    return [name for name in names if not re.fullmatch(allowed, name)]


def check_linux(file: Path, headers: str) -> list[str]:
    """Each of these three returns the names that the file exports."""
    newest = max((int(a), int(b)) for a, b in re.findall(r"GLIBC_(\d+)\.(\d+)", headers))
    expect(max(newest, (2, 17)), (2, 17), f"the glibc that {file} needs")
    expect(others_than(LINUX_LIBRARIES, re.findall(r"NEEDED +(\S+)", headers)), [], file)
    expect(re.findall(r"SONAME +(\S+)", headers), [file.name] if file.suffix else [], file)
    return output("llvm-nm", "--dynamic", "--defined-only", "--just-symbol-name", file).split()


def check_mac(file: Path, headers: str) -> list[str]:
    expect(re.findall(r"minos (\S+)", headers), ["11.0"], f"the oldest macOS for {file}")
    names = dict(re.findall(r"cmd (LC_ID_DYLIB)\s+cmdsize \d+\s+name (\S+)", headers))
    expect(names.get("LC_ID_DYLIB"), f"@rpath/{file.name}" if file.suffix else None, file)
    loaded = re.findall(r"cmd LC_LOAD_DYLIB\s+cmdsize \d+\s+name (\S+)", headers)
    expect(others_than(r"/usr/lib/.*", loaded), [], file)
    # Apple's own processors run only signed code.
    if signature := re.search(r"LC_CODE_SIGNATURE\s+cmdsize \d+\s+dataoff (\d+)", headers):
        check_signature(file, int(signature[1]))
    else:
        expect("arm64" in headers.splitlines()[1], False, f"whether {file} needs a signature")
    symbols = output("llvm-nm", "--extern-only", "--defined-only", "--just-symbol-name", file)
    return [name.removeprefix("_") for name in symbols.split()]


def check_signature(file: Path, offset: int) -> None:
    """A signature's first part has a hash of each page before it, which any later edit breaks."""
    data = file.read_bytes()
    directory = offset + struct.unpack_from(">I", data, offset + 16)[0]
    magic, first, end, page_bits = struct.unpack_from(">I12xI12xI3xB", data, directory)
    expect((magic, end), (0xFADE0C02, offset), f"the signature of {file}")
    pages = (data[at : min(at + 2**page_bits, end)] for at in range(0, end, 2**page_bits))
    hashes = b"".join(hashlib.sha256(page).digest() for page in pages)
    expect(data.startswith(hashes, directory + first), True, f"whether {file}'s signature holds")


def check_windows(file: Path, headers: str) -> list[str]:
    expect(others_than(WINDOWS_LIBRARIES, re.findall(r"DLL Name: (\S+)", headers)), [], file)
    return re.findall(r"Name: (\S+)", output("llvm-readobj", "--coff-exports", file))


def check_target(target: str, scratch: Path) -> list[Path]:
    """Returns its archive and its wheel."""
    tag, library_name, file_format = TARGETS[target]
    is_windows, name = "windows" in target, f"libdungeon-{VERSION}-{target}"
    archive = DIST / f"{name}.{'zip' if is_windows else 'tar.gz'}"
    shutil.unpack_archive(archive, scratch)
    top = scratch / name
    library, program = top / "lib" / library_name, top / f"bin/dungeon{'.exe' * is_windows}"
    import_libraries = ["lib/dungeon.dll.lib", "lib/libdungeon.dll.a"] * is_windows
    wanted = {library, program, *(top / file for file in IN_EVERY_ARCHIVE + import_libraries)}
    expect({file for file in scratch.rglob("*") if file.is_file()} ^ wanted, set(), archive)
    expect("clap " in (top / "NOTICES.txt").read_text(), True, f"whether {archive} credits clap")

    check = check_windows if is_windows else check_mac if "apple" in target else check_linux
    for file in library, program:
        headers = output("llvm-objdump", "--private-headers", file)
        expect(re.findall(r"file format (.*)", headers), [file_format], file)
        exports = check(file, headers)
        if file == library:
            expect(sorted({*exports} ^ {*EXPORTS})[:5], [], f"exports of {file} that differ")

    # So what holds for the archive's files holds for the wheel's.
    wheel = DIST / f"libdungeon-{VERSION}-py3-none-{tag}.whl"
    with zipfile.ZipFile(wheel) as contents:
        script = f"libdungeon-{VERSION}.data/scripts/{program.name}"
        members = {f"dungeon/{library_name}": library, "dungeon/NOTICES.txt": top / "NOTICES.txt"}
        for member, file in {**members, script: program}.items():
            expect(contents.read(member) == file.read_bytes(), True, f"whether {member} is {file}")
        expect(contents.getinfo(script).external_attr >> 16 & 0o111, 0o111, f"the mode of {script}")
    return [archive, wheel]


def main() -> None:
    files = [DIST / "playground.html", DIST / f"libdungeon-{VERSION}.tgz"]
    for target in TARGETS:
        with tempfile.TemporaryDirectory() as scratch:
            files += check_target(target, Path(scratch))
    expect(set(DIST.iterdir()) - set(files), {DIST / "SHA256SUMS"}, "the other files in dist/")
    sums = {f"{hashlib.sha256(file.read_bytes()).hexdigest()}  {file.name}" for file in files}
    expect(set((DIST / "SHA256SUMS").read_text().splitlines()), sums, "SHA256SUMS")
    print(f"The {len(files)} files of version {VERSION} are as they should be")


if __name__ == "__main__":
    main()
