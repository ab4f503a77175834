"""Marking a class of 40 from Moodle's zip, as a whole process."""

import subprocess
import tempfile
import zipfile
from itertools import cycle, groupby, islice
from pathlib import Path

from timing import TESELA, best_times, main, report

CLASSES = Path(__file__).parents[1] / "tests" / "lab" / "classes"
STUDENTS = 40


def class_of_forty(exercise, path):
    """The tests' submissions, right and wrong, handed in again until there are enough."""
    source = zipfile.ZipFile(CLASSES / f"{exercise}.zip")
    groups = groupby(source.namelist(), lambda name: name.partition("/")[0])
    submissions = [list(names) for _top, names in groups]
    with zipfile.ZipFile(path, "w") as archive:
        for student, names in enumerate(islice(cycle(submissions), STUDENTS)):
            for name in names:
                archive.writestr(f"{student} {name}", source.read(name))


def classes():
    for exercise in ("tree", "life", "insert-figure", "slide", "moves"):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "class.zip")
            class_of_forty(exercise, path)
            options = ["--surface", "torus"] if exercise == "life" else []
            command = [TESELA, "check", exercise, *options, "--sandbox", "--each", path]

            def mark(command=command):
                rows = subprocess.run(command, capture_output=True).stdout.splitlines()
                assert len(rows) == 1 + STUDENTS

            (seconds,) = best_times(mark, repeats=1)
        report(f"whole process: marking 40 submissions of `{exercise}`", f"{seconds:.0f} s")


if __name__ == "__main__":
    main(classes)
