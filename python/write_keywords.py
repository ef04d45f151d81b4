"""Write sylver/_keywords.py, which gives mypy and `help` the keywords of each function.

The build runs this with the path to write. The compiled module has the table of options.
"""

import sys
from pathlib import Path

import _core

#: Each class has the keywords of a command, without those that its function has no use for.
CLASSES = {
    "Solve": ("solve", "file"),
    "Table": ("table", ""),
    "Sweep": ("sweep", ""),
    "Known": ("known", "all limit out threads"),
    "Todo": ("known", ""),
    "Statistics": ("statistics", ""),
    "Moves": ("moves", ""),
    "Tree": ("tree", "output"),
    "Prove": ("prove", "title latex_caption label"),
    "Pairing": ("prove", "nim all output explain"),
    "Verify": ("verify", ""),
    "Book": ("book", "book output"),
    "Tablebase": ("tablebase", ""),
    "Filter": ("listing", "by"),
}

lines = [
    '"""The build writes this file from the table of options."""',
    "from typing import TypedDict",
    "from ._arguments import Integer, Numbers, Path, Range, Size, Texts, Time",
    "from ._progress import Watcher",
]
for name, (command, left_out) in CLASSES.items():
    keywords = {"progress": ("Watcher", "a function that takes a Progress, or a bar of tqdm")}
    keywords |= _core.Call(command).keywords()
    for keyword in left_out.split():
        del keywords[keyword]
    helps = "".join(f"\n    {keyword}: {help}" for keyword, (_, help) in keywords.items())
    lines += [f"class {name}Keywords(TypedDict, total=False):", f"    {'Keywords:' + helps!r}"]
    lines += [f"    {keyword}: {kind} | None" for keyword, (kind, _) in keywords.items()]
Path(sys.argv[1]).unlink(missing_ok=True)
Path(sys.argv[1]).write_text("\n".join(lines) + "\n", encoding="utf-8")
