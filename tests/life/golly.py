"""bgolly as an oracle, and a plain RLE reader that shares no code with Tesela's."""

import re
import subprocess
from pathlib import Path

import numpy as np

from tests.support import debian

PATTERNS = Path("/usr/share/golly/Patterns")
LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWX"

SYMBOLS = [".", *(prefix + letter for prefix in ["", *"pqrstuvwxy"] for letter in LETTERS)]


def bgolly(source, generation, out, algorithm="HashLife", rules=PATTERNS.parent / "Rules"):
    """Run a file up to a generation and save it; gives the last population."""
    command = [debian("bgolly", "golly"), "-a", algorithm, "-m", str(generation), "-o", out]
    if algorithm == "RuleLoader":
        command += ["-s", f"{rules}/"]
    said = subprocess.run([*command, source], capture_output=True, text=True, check=True).stdout
    return int(re.findall(r"^[\d,]+: ([\d,]+)", said, re.MULTILINE)[-1].replace(",", ""))


def algorithm_for(rule):
    if rule.is_from_table or rule.name == "LifeHistory":
        return "RuleLoader"
    if rule.name.startswith("R"):
        return "Larger than Life"
    return "Generations" if rule.states > 2 else "QuickLife" if 0 in rule.birth else "HashLife"


def read_rle(text):
    """The array of an RLE file, as large as its header says."""
    header, _, body = re.sub(r"(?m)^#.*\n", "", text).partition("\n")
    cols, rows = map(int, re.findall(r"\d+", header)[:2])
    array, row, col = np.zeros((rows, cols), np.uint8), 0, 0
    for digits, prefix, symbol in re.findall(r"(\d*)([p-y]?)([bo.A-X$])", "".join(body.split())):
        count = int(digits or 1)
        if symbol == "$":
            row, col = row + count, 0
            continue
        if symbol not in "b.":
            state = 1 if symbol == "o" else ord(symbol) - 64 + 24 * (ord(prefix or "o") - 111)
            array[row, col : col + count] = state
        col += count
    return array


def write_rle(array, rule, position=None):
    rows = "$\n".join("".join(SYMBOLS[state] for state in row) for row in array)
    head = "#CXRLE Pos={1},{0}\n".format(*position) if position else ""
    return f"{head}x = {array.shape[1]}, y = {len(array)}, rule = {rule}\n{rows}!\n"


def cropped(array):
    rows, cols = np.nonzero(array)
    return (
        array[rows.min() : rows.max() + 1, cols.min() : cols.max() + 1]
        if rows.size
        else array[:0, :0]
    )
