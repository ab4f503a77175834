"""Long runs under rule tables, as whole processes, against bgolly's RuleLoader."""

from pathlib import Path
from tempfile import TemporaryDirectory

from hashlife import against_bgolly, beside_bgollys_memory, drawn
from timing import TESELA, best_times, main, peak_megabytes, process, report

GOLLY = Path("/usr/share/golly")
RULE_LOADER = "-a", "RuleLoader", "-s", f"{GOLLY}/Rules/"
RUNS = [  # the file, and the power of two that its generation is drawn near
    ("WireWorld/primes.mc", 22),
    ("Self-Rep/Devore/Devore-rep.rle", 25),
    ("Loops/Evoloop.rle", 14),
]


def speed():
    against_bgolly("tables", GOLLY / "Patterns", drawn(RUNS), RULE_LOADER)


def memory():
    beside_bgollys_memory("tables", GOLLY / "Patterns", drawn(RUNS), RULE_LOADER)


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
    report("the slowest refusal of a table, and the largest", measured)


if __name__ == "__main__":
    main(speed, memory, refusals)
