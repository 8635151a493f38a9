"""Usage: notices.py TARGET. Prints the licence notices of the code that is linked into a release."""

import json
import re
import subprocess
import sys
from collections import defaultdict
from pathlib import Path

NOTICE_FILE = re.compile(r"licen[cs]e|copying|copyright|notice", re.IGNORECASE)
MINGW_RUNTIME = Path("/usr/share/doc/mingw-w64-common/copyright")


def output(*command: str) -> str:
    return subprocess.check_output(command, encoding="utf-8")


def notice_files(target: str) -> dict[str, list[Path]]:
    """By the name of the code that they are for."""
    tree = "cargo tree --locked -p dungeon-cli --edges normal,no-proc-macro --prefix none --target"
    linked = {tuple(line.split()[:2]) for line in output(*tree.split(), target).splitlines()}
    describe = "cargo metadata --locked --format-version 1 --filter-platform"
    metadata = output(*describe.split(), target)
    files = {}
    for crate in json.loads(metadata)["packages"]:
        if crate["source"] and (crate["name"], f"v{crate['version']}") in linked:
            folder = Path(crate["manifest_path"]).parent
            found = [path for path in folder.iterdir() if NOTICE_FILE.match(path.name)]
            files[f"{crate['name']} {crate['version']} ({crate['license']})"] = sorted(found)

    licences = Path(output("rustc", "--print", "sysroot").strip(), "share/doc/rust/licenses")
    names = "MIT.txt", "Apache-2.0.txt", "Unicode-3.0.txt"
    files["Rust's standard library, by The Rust Project Developers"] = [licences / n for n in names]
    if "windows" in target:
        files["The MinGW-w64 runtime"] = [MINGW_RUNTIME]
    return files


def main(target: str) -> None:
    # Many crates have the very same text, which is then printed once.
    users = defaultdict(list)
    for name, paths in notice_files(target).items():
        if not paths:
            raise SystemExit(f"{name} has no licence file")
        for path in paths:
            users[path.read_text(encoding="utf-8").strip()].append(name)
    print("libdungeon's own licence is in LICENSE. These notices are for the code that it links.")
    for text, names in users.items():
        print("", "=" * 80, *names, "=" * 80, text, sep="\n")


if __name__ == "__main__":
    main(sys.argv[1])
