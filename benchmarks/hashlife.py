"""Seven long runs from Golly's collection, against bgolly and lifelib, on one thread each."""

import random
from pathlib import Path
from statistics import geometric_mean
from tempfile import TemporaryDirectory

from timing import SEED, TESELA, best_times, main, peak_megabytes, process, report

from tesela import life

PATTERNS = Path("/usr/share/golly/Patterns/HashLife")
MEGABYTES = 4000  # for every program: enough that none collects garbage
RUNS = [  # the file, and the power of two that its generation is drawn near
    ("metapixel-galaxy.mc.gz", 20),
    ("hexadecimal.mc.gz", 15),
    ("metacatacryst.mc", 28),
    ("demonoid-c512-hashlife-friendly.mc.gz", 17),
    ("gotts-dots.mc", 33),
    ("metapixel-p216-gun.mc.gz", 20),
    ("unlimited-novelty.mc", 17),
]


def drawn(runs):
    """Each file with a generation between half its power of two and twice that power."""
    rng = random.Random(SEED)
    return [(name, round(2 ** (power + rng.uniform(-1, 1)))) for name, power in runs]


def commands(path, steps, folder, algorithm=("-a", "HashLife")):
    """Tesela's and bgolly's. Each reads the file, and writes the result in the folder."""
    ours = TESELA, "life", "run", path, "--steps", steps, "--memory", MEGABYTES, "--jobs", 1
    theirs = "bgolly", *algorithm, "-q", "-q", "-M", MEGABYTES, "-m", steps
    return (
        (*ours, "--out", Path(folder, "tesela.mc")),
        (*theirs, "-o", Path(folder, "bgolly.mc"), path),
    )


def against_bgolly(title, patterns, runs, algorithm=("-a", "HashLife")):
    ratios = []
    with TemporaryDirectory() as folder:
        for name, steps in runs:
            jobs = [process(*each) for each in commands(patterns / name, steps, folder, algorithm)]
            if not ratios:
                jobs[0]()  # compiles
            ours, theirs = best_times(*jobs, repeats=2)
            our_cells, their_cells = (life.load(path) for path in Path(folder).iterdir())
            assert our_cells == their_cells
            ratios.append(theirs / ours)
            measured = f"{ratios[-1]:.1f}x bgolly ({ours:.2f} s against {theirs:.2f} s)"
            report(f"{title}, whole process: {Path(name).name} to {steps:,}", measured)
    report(f"{title}, whole process: geometric mean", f"{geometric_mean(ratios):.2f}x bgolly")


def beside_bgollys_memory(title, patterns, runs, algorithm=("-a", "HashLife")):
    with TemporaryDirectory() as folder:
        for name, steps in runs:
            both = commands(patterns / name, steps, folder, algorithm)
            process(*both[0])()  # the compiler's memory is no part of a later run's
            ours, theirs = (peak_megabytes(*command) for command in both)
            measured = f"{ours:.0f} MB, bgolly's {ours - theirs:+.0f}"
            report(f"{title}, peak memory: {Path(name).name} to {steps:,}", measured)


def whole_process():
    against_bgolly("HashLife", PATTERNS, drawn(RUNS))


def powers_of_two():
    """These suit bgolly best, since it forgets some futures whenever its step changes."""
    against_bgolly("HashLife, one leap", PATTERNS, [(name, 2**power) for name, power in RUNS])


def short_run():
    """Starting Python takes longer than all of bgolly's work."""
    against_bgolly("a short run", PATTERNS, drawn([("unlimited-novelty.mc", 10)]))


def warm_ratio(session, path, steps):
    """Against lifelib, in one process. Each reads the file, and starts with no memos."""
    populations = set()

    def ours():
        populations.add(life.run(life.load(path), steps, memory=MEGABYTES).population)

    def theirs():
        # lifelib is several times faster for a multiple of 8, so the rest is run first.
        pattern = session.lifetree(memory=MEGABYTES, n_layers=1).load(str(path))
        populations.add(pattern[steps % 8][steps - steps % 8].population)

    our_seconds, their_seconds = best_times(ours, theirs, repeats=3)
    assert len(populations) == 1
    return their_seconds / our_seconds, our_seconds


def warm():
    import lifelib

    session = lifelib.load_rules("b3s23")
    ratios = []
    for name, steps in drawn(RUNS):
        ratio, seconds = warm_ratio(session, PATTERNS / name, steps)
        ratios.append(ratio)
        report(f"HashLife, warm: {name} to {steps:,}", f"{ratio:.1f}x lifelib ({seconds:.2f} s)")
    report("HashLife, warm: geometric mean", f"{geometric_mean(ratios):.2f}x lifelib")


def memory():
    beside_bgollys_memory("HashLife", PATTERNS, drawn(RUNS))


if __name__ == "__main__":
    main(whole_process, powers_of_two, short_run, warm, memory)
