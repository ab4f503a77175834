"""Seven long runs from Golly's collection, against bgolly and lifelib, file reading included."""

from pathlib import Path
from statistics import geometric_mean

import lifelib
from timing import TESELA, best_times, main, peak_megabytes, process, report

from tesela import life

PATTERNS = Path("/usr/share/golly/Patterns/HashLife")
RUNS = [  # the file, the generations, and the population that all three programs reach
    ("metapixel-galaxy.mc.gz", 2**20, 6_835_194),
    ("hexadecimal.mc.gz", 2**15, 3_064_430),
    ("metacatacryst.mc", 2**28, 533_640_664),
    ("demonoid-c512-hashlife-friendly.mc.gz", 2**17, 106_560),
    ("gotts-dots.mc", 2**33, 13_490_337_568),
    ("metapixel-p216-gun.mc.gz", 2**20, 122_028_190),
    ("unlimited-novelty.mc", 2**17, 533_272),
]


def bgolly(name, steps):
    return "bgolly", "-a", "HashLife", "-q", "-q", "-m", str(steps), str(PATTERNS / name)


def seconds(session, name, steps, population):
    """For Tesela, lifelib and bgolly. Each starts with an empty memo."""

    def ours():
        assert life.run(life.load(PATTERNS / name), steps).population == population

    def theirs():
        tree = session.lifetree(memory=4000, n_layers=1)
        assert tree.load(str(PATTERNS / name))[steps].population == population

    return best_times(ours, theirs, process(*bgolly(name, steps)), repeats=3)


def speed():
    session = lifelib.load_rules("b3s23")
    life.run(life.load("acorn"), 1000, engine="hashlife")  # start-up aside
    ratios = []
    for run in RUNS:
        ours, *rivals = seconds(session, *run)
        ratios.append([rival / ours for rival in rivals])
        measured = "{:.1f}x lifelib, {:.1f}x bgolly ({:.2f} s)".format(*ratios[-1], ours)
        report(f"HashLife, {run[0]}", measured, "no slower than bgolly")
    means = map(geometric_mean, zip(*ratios, strict=True))
    measured = "{:.2f}x lifelib, {:.2f}x bgolly".format(*means)
    report("HashLife, geometric mean", measured, "1x lifelib (then 1.5x), 1.7x bgolly")


def memory():
    process(TESELA, "life", "run", "acorn", "--steps", 1000, "--engine", "hashlife")()  # compiles
    for name, steps, _population in RUNS:
        ours = peak_megabytes(TESELA, "life", "run", PATTERNS / name, "--steps", steps, "--json")
        theirs = peak_megabytes(*bgolly(name, steps))
        measured = f"{ours:.0f} MB, bgolly's {ours - theirs:+.0f}"
        report(f"HashLife's peak memory, {name}", measured, "at most bgolly's +200")


if __name__ == "__main__":
    main(speed, memory)
