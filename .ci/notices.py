"""Writes the licences of the crates in the command: `notices.py TARGET FILE`."""

import json
import subprocess
import sys
from pathlib import Path


def cargo(*arguments: str) -> str:
    return subprocess.check_output(["cargo", *arguments, "--locked"], encoding="utf-8")


target, output = sys.argv[1:]
tree = cargo("tree", "-p", "onag-cli", "-e", "normal", "--prefix", "none", "--target", target)
linked = {" ".join(line.split()[:2]) for line in tree.splitlines()}
metadata = json.loads(cargo("metadata", "--format-version", "1", "--filter-platform", target))
with open(output, "w", encoding="utf-8") as notices:
    for crate in metadata["packages"]:
        title = f"{crate['name']} v{crate['version']}"
        if title in linked and crate["source"]:
            print(f"==== {title}: {crate['license']}\n", file=notices)
            for file in sorted(Path(crate["manifest_path"]).parent.iterdir()):
                if file.is_file() and file.name.lower().startswith(("licen", "copying", "notice")):
                    print(file.read_text(encoding="utf-8"), file=notices)
