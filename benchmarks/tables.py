"""Long runs under rule tables, as whole processes, against bgolly's RuleLoader."""

import json
from pathlib import Path
from statistics import geometric_mean
from tempfile import TemporaryDirectory

from timing import TESELA, best_times, main, peak_megabytes, process, report

GOLLY = Path("/usr/share/golly")
RUNS = [  # the file, the generations, and the population that both programs reach
    ("WireWorld/primes.mc", 2**22, 62_037),
    ("Self-Rep/Devore/Devore-rep.rle", 2**25, 132_483),
    ("Loops/Evoloop.rle", 2**14, 285_820),
]


def ours(name, steps):
    return TESELA, "life", "run", GOLLY / "Patterns" / name, "--steps", steps, "--json"


def theirs(name, steps):
    engine = "-a", "RuleLoader", "-s", f"{GOLLY}/Rules/"
    return "bgolly", *engine, "-q", "-q", "-m", steps, GOLLY / "Patterns" / name


def speed():
    ratios = []
    for name, steps, population in RUNS:
        assert json.loads(process(*ours(name, steps))().stdout)["population"] == population
        jobs = process(*ours(name, steps)), process(*theirs(name, steps))
        seconds, rival = best_times(*jobs, repeats=3)
        ratios.append(rival / seconds)
        report(f"tables, {Path(name).name}", f"{ratios[-1]:.1f}x bgolly ({seconds:.2f} s)", "")
    report("tables, geometric mean", f"{geometric_mean(ratios):.2f}x bgolly", "1.5x")


def memory():
    process(*ours(RUNS[0][0], 2**12))()  # compiles
    for name, steps, _population in RUNS:
        mine, its = (peak_megabytes(*command(name, steps)) for command in (ours, theirs))
        measured = f"{mine:.0f} MB, bgolly's {mine - its:+.0f}"
        report(f"tables, peak memory, {Path(name).name}", measured, "at most bgolly's +200")


def refusals():
    """Tables that expand too far: by bound variables, by overlapping lines, and by their length."""
    head = "@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:{}\n"
    head += "".join(f"var {name}={{{{{','.join(map(str, range(256)))}}}}}\n" for name in "abcdefgh")
    pairs = [f"1,{state},{state + 1},c,d,e,f,g,h,{state}" for state in range(1, 255)]
    many = [f"{n % 251},{n % 241},a,{n % 239},b,{n % 233},c,d,e,{n % 256}" for n in range(65_000)]
    tables = [
        head.format("none") + "1,a,a,b,b,c,c,d,d,2",
        head.format("permute") + "\n".join(pairs),
        head.format("rotate8") + "\n".join(many),
        head.format("rotate8") + "1,a,a,b,b,c,d,e,f,a",
    ]
    seconds, megabytes = [], []
    with TemporaryDirectory() as folder:
        path = Path(folder, "Large.rule")
        for table in tables:
            path.write_text(table)
            command = (
                "sh",
                "-c",
                'LANGUAGE=en "$0" life run cell --rule "$1" 2>&1 | grep "too many"',
                TESELA,
                path,
            )
            seconds += best_times(process(*command), repeats=2)
            megabytes.append(peak_megabytes(*command))
    measured = f"{max(seconds):.2f} s; {max(megabytes):.0f} MB"
    report("the slowest refusal of a table, and the largest", measured, "2 s; 1 GB")


if __name__ == "__main__":
    main(speed, memory, refusals)
