#!/usr/bin/env python3
"""Compiles every kind of TeX that onag writes, and fails on an error or an overfull box.

Usage: .ci/tex.py ONAG [FOLDER]

ONAG is the binary. With a FOLDER, the documents are kept there to be looked at.
It needs pdflatex, from Debian's texlive-latex-base and texlive-pictures.
"""

import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
HOSTILE = r"\\end{x} $5% & #_^~ <|> -- é"

FIGURES = [
    """draw 'domineering("..#..|.....|#...#")'""",
    """draw '[clobber("LRL|RLR"), amazons("L..#|...R"), toads_and_frogs("TT.FF")]'""",
    """draw '[hackenbush("BRGB"), toppling_dominoes("LRGL"), nim([3,5,30])]'""",
    """draw 'hackenbush(cycle_graph(5), 0, "BRGRB")'""",
    """draw '[snort(cycle_graph(5), [0], [2]), dots_and_boxes(2,2)]'""",
    "draw 'domineering(1,40) - domineering(2,2)'",
    f"""draw 'domineering(2,2)' --label '{HOSTILE}'""",
    "draw '{0|-5/2||-11/4|-5|||-21/4}'",
    "draw '{2 ^ 100|-1/2 ^ 100}'",
    "draw '[{2|-1}, {3||1|0}, {1/2|-3/2}]'",
    "draw '[+-1, ^, 1/2, {4|3||0|-2}, {0|-3}, {2|2||-1}]' --label G --label 'a small game'",
    "draw 'number_tree(4)'",
    "draw 'number_tree(omega)'",
    "draw 'graph(nim([1,2]))'",
    f"""draw 'graph([["{HOSTILE}", "v1"], ["v1", "end"]])'""",
    "show 'domineering(3,4)'",
    "show 'hackenbush(\"GB\") + ^^' --tree 1",
    "show 'over & under'",
    """show 'misere_value(heap(octal("0.77"), 5))' --tree 2""",
    "show 'nim([1,2])' --misere --tree 1",
    "tree '{^^*|Miny(2),{1/2|-3/4}}' 3",
    "tree 'form({1 + -1, *|1})'",
    "tree 'domineering(2,3)'",
    "tree 'domineering(3,3)'",
    "hasse 'born_by(2)'",
    "hasse '[L, N, P, R]'",
    "hasse '[omega, omega + *, 1/omega, {omega|0}, 0]'",
    "plot 0.07 200",
    "heap grundy --to 300",
]

TABLES = [
    "'domineering(2,n)' --for n=1..14 -c value -c temperature -c left_stop -c outcome -c is_number",
    "'domineering(m,n)' --for m=1..4 --for n=1..5 --grid -c value -c temperature",
    "'m/2^n' --for m=1..3 --for n=1..24 --grid --heading 'm=numerator'",
    "'domineering(3,3)' --fillings -c value -c 'len(moves(p, L))'",
    "'domineering(3,4)' --fillings --tally",
    "'[2 ^ 600, *40 + {1|0}, {1|0}:{5|3||1|0}]' -c 'p + p'",
    f"""'["{HOSTILE}", "{"long" * 60}"]' -c len --heading 'len={HOSTILE}'""",
]

TEXTS = [
    "explain --tex 'domineering(3,3)'",
    "explain --tex 'nim([1,2]) + hackenbush(\"GB\") > ^' --steps 4",
    "explain --tex '{-1, ^, {*|*}, 1/2|^}'",
    "explain --tex 'form(domineering(2,4)) <| vv*' --steps 6",
    """explain --tex 'compare({0,*|*}, 0, "dicot")'""",
    """explain --tex 'scoring("<!1|2>") >= scoring("<1|3>")'""",
    """eval 'for g in [domineering(4,4), {4^^*|2||Tiny(2)|||-1/2}, v<2>, ^[3], over & under, \
        omega^2/2 + *, sqrt(2), *omega, misere_value(nim([2,2])), scoring("<!1|2>"), [L, N], \
        NHat, "50%"] do print("$" + latex(g) + "$\\\\par") end'""",
]


def output(onag: Path, arguments: list[str]) -> str:
    done = subprocess.run([onag, *arguments], cwd=ROOT, capture_output=True, encoding="utf-8")
    if done.returncode != 0:
        sys.exit(f"onag {shlex.join(arguments)}\n{done.stderr}")
    return done.stdout


def figure(onag: Path, command: str, file: Path) -> str:
    output(onag, [*shlex.split(command), "--tikz", str(file)])
    return file.read_text(encoding="utf-8")


def faults(folder: Path, name: str, packages: list[str], parts: dict[str, str]) -> list[str]:
    """Compiles one document, and returns what went wrong, each after the command that led to it."""
    lines = [r"\documentclass{article}", *(rf"\usepackage{{{each}}}" for each in packages)]
    lines += [r"\tracinglostchars=2", r"\begin{document}"]
    for index, tex in enumerate(parts.values()):
        lines += [rf"\typeout{{part {index}}}", tex, r"\par\bigskip"]
    (folder / f"{name}.tex").write_text("\n".join([*lines, r"\end{document}"]), encoding="utf-8")
    options = ["-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape"]
    # A longtable lines up its columns on the second run.
    for _ in range(2 if "longtable" in packages else 1):
        done = subprocess.run(["pdflatex", *options, name], cwd=folder, capture_output=True)
    found, command = [], name
    for line in done.stdout.decode(errors="replace").splitlines():
        if part := re.fullmatch(r"part (\d+)", line):
            command = list(parts)[int(part[1])]
        elif re.search(r"^!|Overfull \\[hv]box|Missing character", line):
            found.append(f"{command}\n    {line}")
    return found or ([f"pdflatex failed on {name}.tex"] if done.returncode != 0 else [])


def stale_examples(onag: Path) -> list[str]:
    """Runs the guide's examples with backslashes in them, which trycmd would turn into slashes."""
    guide = (ROOT / "docs/print.md").read_text(encoding="utf-8")
    blocks = re.findall(r"^```shell-session\n(.*?)^```", guide, flags=re.M | re.S)
    examples = [each.split("\n", 1) for block in blocks for each in block.split("$ onag ")[1:]]
    return [
        f"{command}\n    does not print what docs/print.md says"
        for command, shown in examples
        if output(onag, shlex.split(command)).rstrip() != shown.rstrip()
    ]


def check(onag: Path, folder: Path) -> list[str]:
    figures = {each: figure(onag, each, folder / "figure.tex") for each in FIGURES}
    tables = {
        each: output(onag, ["sweep", *shlex.split(each), "--format", "latex"]) for each in TABLES
    }
    texts = {each: output(onag, shlex.split(each)) for each in TEXTS}
    # Each part gets only the package that the manual says it needs.
    documents: dict[str, dict[str, str]] = {"tikz": {}, "longtable": {}, "plain": {}}
    for command, tex in (figures | tables | texts).items():
        name = next((each for each in ["tikz", "longtable"] if rf"\begin{{{each}" in tex), "plain")
        documents[name][command] = tex
    return stale_examples(onag) + [
        fault
        for name, parts in documents.items()
        for fault in faults(folder, name, [] if name == "plain" else [name], parts)
    ]


def main() -> None:
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(sys.argv[2] if len(sys.argv) == 3 else scratch).resolve()
        folder.mkdir(parents=True, exist_ok=True)
        found = check(Path(sys.argv[1]).resolve(), folder)
    if found:
        sys.exit("\n".join(found))


if __name__ == "__main__":
    main()
