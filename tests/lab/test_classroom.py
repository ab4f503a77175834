"""Classes as Moodle and Gradescope give them, and the results that go back."""

import csv
import io
import json
import sys
import unicodedata
import zipfile
from pathlib import Path

import openpyxl
import pytest

from tesela import TeselaError, lab
from tesela.lab import starters
from tesela.lab.classroom.roster import alone, roster
from tesela.lab.classroom.unpacking import Unpacker

RIGHT = starters.text("starters/solutions/slide.py", "en")
TWICE = RIGHT.replace("if tiles and", "while tiles and")  # of four cases, only the second shows it
CLASS = {
    "María Núñez_11_assignsubmission_file_/juego.py": RIGHT,
    "=Luis <i>_12_assignsubmission_file_/juego.py": TWICE,
    "Eva_13_assignsubmission_file_/juego.py": "def f(a, b, c): pass",
}
WORKSHEET = """Identifier,Full name,Grade,Maximum Grade,Last modified (grade),Feedback comments
Participant 11,María Núñez,,20.00,-,Muy bien
Participant 12,Luis,,20.00,-,
Participant 13,Eva,7.00,20.00,-,
Participant 14,"Gil, who handed in nothing",,20.00,-,
"""


def zipped(contents, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        for name, data in contents.items():
            archive.writestr(name, data)
    return file.getvalue()


def unpacked(submission):
    folder = Path("out", submission.name)
    unpacker = Unpacker()
    unpacker.copy(submission.members(), folder)
    for error in unpacker.damage:
        raise error
    return sorted(path.name for path in folder.rglob("*") if path.is_file())


def listed(contents, as_folder):
    Path("class.zip").write_bytes(zipped(contents))
    if as_folder:
        zipfile.ZipFile("class.zip").extractall("class")
    with roster(Path("class" if as_folder else "class.zip")) as submissions:
        return [(one.name, one.student, one.participant, unpacked(one)) for one in submissions]


@pytest.mark.parametrize("as_folder", [False, True])
@pytest.mark.parametrize("wrapper", ["", "Tarea 14/"])
def test_moodles_layouts_give_one_submission_for_each_student(as_folder, wrapper):
    apart = unicodedata.normalize("NFD", "José_2_assignsubmission_file")
    contents = {
        "Ana Paz_1_assignsubmission_file_paso.m": "",
        "Ana Paz_1_assignsubmission_file_toro.m": "",
        "Ana Paz_1_assignsubmission_onlinetext_onlinetext.html": "",
        f"{apart}/Entrega.ZIP": zipped({"a/b.zip": zipped({"P.PAS": "", "__MACOSX/._P.PAS": ""})}),
        f"{apart}/.ipynb_checkpoints/old.ipynb": "",
        "__MACOSX/._Ana": "",
    }
    assert listed({wrapper + name: data for name, data in contents.items()}, as_folder) == [
        ("Ana Paz_1_assignsubmission_file", "Ana Paz", "1", ["paso.m", "toro.m"]),
        ("José_2_assignsubmission_file", "José", "2", ["P.PAS"]),
    ]


@pytest.mark.parametrize("as_folder", [False, True])
def test_gradescopes_export_names_its_students(as_folder):
    metadata = (
        "---\nsubmission_7:\n  :submitters:\n  - :name: Ana Paz\n    :sid: '1'\n  :score: 0\n"
    )
    contents = {"submission_7/a.py": "", "submission_metadata.yml": metadata}
    export = {f"assignment_3_export/{name}": data for name, data in contents.items()}
    assert listed(export, as_folder) == [("submission_7", "Ana Paz", None, ["a.py"])]


@pytest.mark.parametrize("encoding", ["utf-8", "cp850"])
def test_accents_survive_a_zip_that_does_not_mark_its_encoding(encoding):
    name = "María.py".encode(encoding)
    Path("class.zip").write_bytes(zipped({"x" * len(name): ""}).replace(b"x" * len(name), name))
    with roster(Path("class.zip")) as submissions:
        assert [one.name for one in submissions] == ["María.py"]


def nested(depth):
    return zipped({"a.zip": nested(depth - 1)} if depth else {"a.py": ""})


@pytest.mark.parametrize(
    ("make", "said"),
    [
        (lambda: zipped({"../../escaped.py": ""}), "leads out of its folder"),
        (lambda: zipped({"a\\..\\..\\escaped.py": ""}), "leads out of its folder"),
        (lambda: zipped({"big.txt": bytes(2**26 + 1)}), "too many bytes in a submission"),
        (lambda: zipped({f"{n}.txt": "" for n in range(2001)}), "too many files"),
        (lambda: zipped({"a/" * 22 + "a.py": ""}), "too many folders"),
        (lambda: nested(4), "too many zips"),
        (lambda: zipped({"a.py": "1" * 99}, zipfile.ZIP_BZIP2), "rare compression"),
        (lambda: zipped({"a.py": RIGHT})[:-30], "damaged"),
    ],
)
def test_unpacking_has_limits_and_stays_in_its_folder(make, said):
    Path("handed.zip").write_bytes(make())
    with pytest.raises(TeselaError, match=said):
        unpacked(alone(Path("handed.zip")))
    assert not list(Path().rglob("escaped.py"))
    assert sum(path.stat().st_size for path in Path("out").rglob("*")) < 2**22


def test_a_link_is_not_followed():
    Path("ana").mkdir()
    Path("solution.py").write_text(RIGHT)
    Path("ana/mine.py").symlink_to("../solution.py")
    assert unpacked(alone(Path("ana"))) == []


@pytest.fixture
def check(tesela):
    Path("class.zip").write_bytes(zipped(CLASS))
    command = "check", "slide", "--each", "class.zip", "--cases", 4, "--seed", 1, "--no-sandbox"
    return lambda *more: tesela(*command, *more)


def test_every_kind_of_result_tells_the_same_story(check):
    names = "marks.csv", "marks.xlsx", "class.html", "results.json"
    check("--points", 8, *(word for name in names for word in ("--out", name)))
    rows = list(csv.DictReader(Path("marks.csv").read_text("utf-8").splitlines()))
    assert [(row["status"], row["correct"], row["grade"]) for row in rows] == [
        ("wrong", "3", "6.0"),
        ("needs-a-look", "0", ""),
        ("passed", "4", "8.0"),
    ]
    _heading, *cells = openpyxl.load_workbook("marks.xlsx").active.rows
    assert [[cell.value for cell in row[:4]] for row in cells] == [
        ["=Luis <i>", 6, "wrong answer", "merging twice"],
        ["Eva", None, "needs a look", None],
        ["María Núñez", 8, "passed", None],
    ]
    assert cells[0][0].data_type == "s"
    page = Path("class.html").read_text("utf-8")
    assert page.index("Eva") < page.index("merging twice (1)") < page.index("=Luis &lt;i&gt;")
    results = json.loads(Path("results.json").read_text())
    assert [one.get("score") for one in results.values()] == [6, None, 8]


def test_a_gradescope_autograder_gets_one_submissions_results(tesela):
    Path("submission").mkdir()
    Path("submission/a.py").write_text(RIGHT)
    tesela("check", "slide", "--points", 5, "--out", "results.json", "--", "submission")
    results = json.loads(Path("results.json").read_text())
    (test,) = results["tests"]
    assert (results["score"], test["score"], test["max_score"], test["status"]) == (
        5,
        5,
        5,
        "passed",
    )


SPANISH = "Identificador,Nombre completo,Calificación,Calificación máxima,Última,Comentarios de retroalimentación"  # noqa: E501


@pytest.mark.parametrize(
    "worksheet",
    [
        "\ufeff" + WORKSHEET,
        "Grades\r\n\r\n"
        + WORKSHEET.replace(",", ";").replace("Gil;", "Gil,").replace("\n", "\r\n"),
        SPANISH + "\n" + WORKSHEET.partition("\n")[2].replace("Participant ", "Participante"),
    ],
)
def test_moodles_worksheet_is_filled_in_beside_a_zip_of_feedback(check, worksheet):
    Path("grades.csv").write_bytes(worksheet.encode())
    check("--moodle", "grades.csv")
    _heading, *rows = csv.reader(Path("grades-marked.csv").read_text("utf-8-sig").splitlines())
    assert [row[2] for row in rows] == ["20.00", "15.00", "7.00", ""]
    assert rows[0][5] == "Muy bien" and "merging twice" in rows[1][5] and not rows[2][5]
    assert rows[3][1] == "Gil, who handed in nothing"
    archive = zipfile.ZipFile("grades-feedback.zip")
    # Moodle splits a name at its underscores, and reads the second, third and fourth parts.
    parts = {name.split("_", 4)[1]: name for name in archive.namelist()}
    assert all(name.split("_", 4)[2:4] == ["assignsubmission", "file"] for name in parts.values())
    assert b"merging twice" in archive.read(parts["12"]) and sorted(parts) == ["11", "12", "13"]


@pytest.mark.parametrize(
    ("worksheet", "said"),
    [
        (b"name,mark\nAna,3\n", "no columns Identifier and Grade"),
        (WORKSHEET.encode("cp1252"), "not CSV in UTF-8"),
        (WORKSHEET.replace("Maximum Grade", "Scale").encode(), "not by a scale"),
        (WORKSHEET.replace("20.00", "twenty").encode(), "should be a number"),
    ],
)
def test_another_file_is_refused_as_a_worksheet(check, worksheet, said):
    Path("grades.csv").write_bytes(worksheet)
    outcome = check("--moodle", "grades.csv")
    assert outcome.status == 2 and said in outcome.err


def test_the_class_is_not_overwritten_by_its_feedback(check):
    before = Path("class.zip").read_bytes()
    assert check("--out", "class.zip").status == 2
    assert Path("class.zip").read_bytes() == before


def test_the_table_of_marks_is_in_spanish(check):
    table = check("--out", "marks.csv", "--lang", "es").out
    assert "fusionar dos veces" in table and "hay que revisarla" in table and "correcta" in table


def test_a_class_is_not_marked_as_one_student(tesela):
    Path("class.zip").write_bytes(zipped(CLASS))
    refused = tesela("check", "slide", "class.zip")
    assert (refused.status, refused.out) == (2, "")
    assert "several students; give it with --each" in refused.err


def test_the_library_takes_an_exercise_by_its_name():
    Path("class").mkdir()
    Path("class/twice.py").write_text(TWICE)
    (marked,) = lab.check_each("slide", "class", cases=4, seed=1, sandbox=False)
    result = lab.check("slide", lab.Program([sys.executable, "-c", "print(2)"]), cases=1)
    assert marked.facts["cases"] == 4
    assert lab.feedback("slide", result).startswith("0 of 1")
    with pytest.raises(TeselaError, match="give one such as Program"):
        lab.check("slide", "class/twice.py")
