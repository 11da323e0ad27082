import csv
import io
import json
import random
from fractions import Fraction
from urllib.parse import parse_qsl, urlsplit

import pytest
from bs4 import BeautifulSoup
from openpyxl import Workbook

import perceptron_core as pc
from perceptron_core.course.homework.problems import FOR_A_PENCIL, Request, problems_for
from perceptron_core.course.homework.scoring import score_of
from perceptron_core.course.homework.students import read_answers, read_roster
from perceptron_core.course.lesson import COURSE, lessons_in
from perceptron_core.course.results import results_file
from perceptron_core.course.slips import Cause
from perceptron_core.handouts.homework import gradebook_for, homework_for
from perceptron_core.player import views
from perceptron_core.player.address import opened, parameters_of
from perceptron_core.player.handle import handle
from perceptron_core.player.homework import convention, narrator_of
from perceptron_core.protocol import Check
from perceptron_core.scenes.document import read
from perceptron_core.scenes.saving import from_file

NAMES = [f"Student {n}" for n in range(60)]
AWKWARD = ["=1+2", "<img src=x>", "../up", "a/b", "a\\b", "CON", "Zoë O'Neil", "李 航", "x" * 150]
LI_HANG = read({"example": "li-hang"})
RIGHT = ["3 3 1", "2 2 0", "1 1 -1", "0 0 -2", "3 3 -1", "2 2 -2", "1 1 -3"]


def table(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue().encode()


def workbook(*sheets):
    book, file = Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def made(names, **asked):
    roster = table([["student"], *zip(names)])
    return homework_for(roster, Request(**asked), "https://example.org/lab").files


def key_of(files):
    return list(csv.DictReader(io.StringIO(files["key.csv"].decode())))


def by_hand(points, labels, w, after=-1):
    """A student's lines from some weights on, by the usual convention."""
    lines, row, quiet = [], after, 0
    while quiet < len(points):
        row = (row + 1) % len(points)
        z = [labels[row] * n for n in [*points[row], 1]]
        quiet += 1
        if sum(a * b for a, b in zip(w, z, strict=True)) <= 0:
            w, quiet = [a + b for a, b in zip(w, z, strict=True)], 0
            lines.append((row, w))
    return lines


@pytest.mark.parametrize("preset", FOR_A_PENCIL)
def test_each_problem_suits_a_pencil_and_the_key_earns_full_marks(preset):
    files = made(NAMES[:12], preset=preset, points=5, updates="4-6")
    key = key_of(files)
    for row in key:
        run = from_file(files[row["scene"]]).scene.run()
        assert (run.trace.outcome, run.updates) == ("converged", int(row["updates"]))
        assert 4 <= run.updates <= 6
        assert (len(run.data), run.data.scale) == (5, 1)
        assert abs(run.data.numerators).max() <= 4
        assert run.weights == json.loads(f"[{row['weights'][1:-1]}]")
    assert len({row["trace"] for row in key}) == 12
    book = gradebook_for(files["homework.json"], files["key.csv"])
    assert [row[1:3] for row in book.rows[1:]] == [["1", ""]] * 12


def test_a_problem_depends_on_the_seed_and_the_name_alone():
    first = problems_for(NAMES, Request())
    others = problems_for(["A late joiner", *reversed(NAMES[10:])], Request())
    assert all(others[name] == first[name] for name in NAMES[10:])
    assert problems_for(["STUDENT  7"], Request())["STUDENT  7"].data == first["Student 7"].data
    reseeded = problems_for(NAMES, Request(seed=1))
    assert not any(reseeded[name].data == first[name].data for name in NAMES)


def test_a_clash_is_settled_against_the_late_joiner():
    request = Request(updates="1")

    def trace(scene):
        return scene.run().weights

    alone = {name: trace(problems_for([name], request)[name]) for name in NAMES}
    early, late = next((a, b) for a in NAMES for b in NAMES if a < b and alone[a] == alone[b])
    for both in (
        problems_for([early, late], request),
        problems_for([late, early], request, [early]),
    ):
        assert trace(both[early]) == alone[early] != trace(both[late])


@pytest.mark.parametrize(
    ("asked", "said"),
    [
        ({"updates": "1"}, "Too few problems .* allow more updates"),
        ({"points": 2, "updates": "24"}, "too rare .* fewer updates, or ask for more points"),
        ({"updates": "500-600"}, "from 1 to 24"),
        ({"updates": "7-5"}, "smaller number of updates first"),
        ({"updates": "some"}, "as 6 or as 5-7"),
        ({"points": 1}, "from 2 to 12"),
        ({"preset": "reflection"}, "do not suit a pencil"),
    ],
)
def test_a_request_that_cannot_be_met_says_what_to_loosen(asked, said):
    with pytest.raises(pc.InputError, match=said):
        made([f"s{n}" for n in range(500)], **asked)


def test_names_stay_text_in_the_sheets_the_spreadsheets_and_the_files():
    files = made(AWKWARD)
    for page, tag in (("sheets.html", "h1"), ("key.html", "h2")):
        soup = BeautifulSoup(files[page], "html.parser")
        assert ([each.text for each in soup(tag)], soup("img")) == (AWKWARD, [])
    scenes = [name.removeprefix("scenes/") for name in files if name.startswith("scenes/")]
    assert len(scenes) == len(AWKWARD)
    assert "Zoë O'Neil.json" in scenes
    assert not any(
        set(name) & set("/\\<=") or name == "CON.json" or len(name) > 99 for name in scenes
    )
    book = gradebook_for(files["homework.json"], files["key.csv"])
    assert [row[:2] for row in book.rows[1:]] == [[name, "1"] for name in AWKWARD]
    assert all(b"\n'=1+2," in each for each in (files["key.csv"], book.csv().encode()))


@pytest.mark.parametrize(
    "roster",
    [
        b"Ada Lovelace\nBo, Li\nZo\xc3\xab",
        b"Name\r\nAda Lovelace\r\n\r\nBo, Li\r\nZo\xeb\r\n",
        "Week 3;;\n\nID;STUDENT;Group\n1;Ada  Lovelace;A\n2;Bo, Li;A\n;;\n3;Zoë;B".encode(
            "utf-8-sig"
        ),
        "Full name\tEmail\nAda Lovelace\ta@x\nBo, Li\tb@x\nZoë\tz@x".encode("utf-16"),
        'CS101\nÉlève,Année\nAda Lovelace,1\n"Bo, Li",2\nZoë,1'.encode(),
        workbook(
            [["notes"]],
            [["Roster"], ["n", "Student"], [1, "Ada Lovelace"], [2, "Bo, Li"], [3, "Zoë"]],
        ),
        'Name,Role\nAda Lovelace,Teacher\n"Bo, Li",Student\nZoë,Tutor'.encode(),
        'Ada Lovelace,Student\n"Bo, Li",Student\nZoë,Group'.encode(),
        "Week 3\nNames\nAda Lovelace\nBo, Li\nZoë".encode(),
        "```csv\nstudent\nAda Lovelace\nBo, Li\nZoë\n```".encode(),
    ],
    ids=range(10),
)
def test_a_roster_is_read_as_people_save_it(roster):
    assert read_roster(roster).names == ["Ada Lovelace", "Bo, Li", "Zoë"]


@pytest.mark.parametrize(
    ("roster", "said"),
    [
        (b"student\nAda\nBo\nada", "Rows 2 and 4 .* both have"),
        (b"student,group\nAda,1\n,2", "Row 3 .* no name"),
        (b"student\n", "no names"),
        (b"%PDF-1.4", "a PDF document"),
        (b'student\n"Ada\nBo', "not closed"),
        (table(zip(range(2001))), "at most 2,000 students"),
    ],
    ids=range(6),
)
def test_a_bad_roster_is_refused_by_its_cause(roster, said):
    with pytest.raises(pc.InputError, match=said):
        read_roster(roster)


@pytest.mark.parametrize(
    "saved",
    [
        table,
        lambda rows: table([["Week 3"], [], *rows], delimiter=";"),
        lambda rows: table(rows, delimiter="\t").decode().encode("utf-16"),
        workbook,
    ],
)
@pytest.mark.parametrize(
    "headings", [["Student", "TRACE"], ["Your name", "Your weights, one w a line"]]
)
def test_answers_are_read_as_a_form_or_a_spreadsheet_exports_them(saved, headings):
    rows = [["Ada", "-1, 2, 1\n\n0, 1, 0"], ["Bo; Li", "1;2;3 / 4;5;6"]]
    content = saved([["Timestamp", *headings], *(["1/2/2026 9:00", *row] for row in rows)])
    assert [list(answer[1:]) for answer in read_answers(content)] == rows


def test_answers_whose_columns_are_unclear_are_refused():
    with pytest.raises(pc.InputError, match="first row has “who” and “what”"):
        read_answers(b"who,what\nAda,1")
    with pytest.raises(pc.InputError, match="“First name” and “Last name” are alike"):
        read_answers(b"First name,Last name,trace\nAda,L,1")


def test_one_slip_that_is_carried_on_correctly_costs_that_line_only():
    rng = random.Random(0)
    for scene in problems_for(NAMES, Request()).values():
        points, labels = scene.data.numerators.tolist(), scene.data.labels.tolist()
        right = by_hand(points, labels, [0, 0, 0])
        at = rng.randrange(len(right))
        row, w = right[at][0], list(right[at][1])
        w[rng.randrange(3)] += rng.choice([-3, 3])
        if w in [[0, 0, 0], *(each for _, each in right)]:
            continue  # that is a repeat or a jump, and not a slip
        lines = [each for _, each in [*right[:at], (row, w), *by_hand(points, labels, w, row)]]
        score = score_of(scene, "\n".join(map(str, lines)))
        assert (score.share, score.line) == (1 - Fraction(1, len(right)), at + 1)


@pytest.mark.parametrize(
    ("lines", "sevenths", "line", "cause"),
    [
        (["0 0 0", *RIGHT, RIGHT[-1]], 7, None, None),
        (RIGHT[:3], 3, None, Cause.STOPPED),
        ([*RIGHT[:2], "1 7 -1", *RIGHT[3:]], 6, 3, Cause.ARITHMETIC),
        ([RIGHT[0], "2 2 9", *RIGHT[2:4], "3 3 9", *RIGHT[5:]], 5, 2, Cause.BIAS),
        ([*RIGHT[:2], *RIGHT[3:]], 6, 3, Cause.LEFT_OUT),
        ([*RIGHT, "4 4 -2"], 6, 8, Cause.PAST_THE_END),
        ([RIGHT[0], "4 4 2"], 1, 2, Cause.SIGN),
        ([RIGHT[0], "4 2 0"], 1, 2, Cause.ARITHMETIC),
        (["1 3 3"], 0, 1, Cause.MISCOPIED),
        (["3,3,1 2,2,0 1, 1, -1"], 3, None, Cause.STOPPED),
        (["6 6 2"], 0, 1, Cause.DOUBLED),
        (RIGHT[-1:], 1, 1, Cause.LEFT_OUT),
        (["10 10 -40"], 0, 1, Cause.UNEXPLAINED),
        ([f"{n} {-n * n} 50" for n in range(9, 40)], 0, 1, Cause.UNEXPLAINED),
    ],
)
def test_each_wrong_or_missing_line_costs_its_share(lines, sevenths, line, cause):
    score = score_of(LI_HANG, "\n".join(lines))
    assert (score.share * 7, score.line, score.cause) == (sevenths, line, cause)


def test_a_name_is_found_in_either_order_and_in_whichever_column_has_it():
    files = made(["O'Brien, Seán", "Wei Wang", "Wang Wei"])
    sean, _, wei = (row["trace"] for row in key_of(files))
    rows = [["1", "sean o’brien", sean], ["1", "O'Brien Seán", sean.replace(",", "")]]
    rows += [["2", "Wang Wei", wei], ["3", "Wei, Wang", wei]]
    answers = table([["Student ID", "Your name", "Your weights"], *rows])
    book = gradebook_for(files["homework.json"], answers)
    assert [row[1] for row in book.rows[1:]] == ["1", "", "1", ""]


def test_missing_doubled_unknown_and_unreadable_answers_are_listed_and_not_scored():
    files = made(["Ada", "Bo", "Cy", "Dee", "Edward", "Flo"])
    trace = {row["student"]: row["trace"] for row in key_of(files)}
    answers = [
        ["student", "trace"],
        [" ADA ", trace["Ada"]],
        ["Ada", trace["Ada"]],
        ["Bo", trace["Bo"]],
        ["Bo", trace["Bo"].split(" / ")[0]],
        ["Cy", "I was ill"],
        ["Dee", trace["Dee"].rpartition(" / ")[0]],
        ["Edwrad", trace["Edward"]],
        ["Flo", ""],
    ]
    book = gradebook_for(files["homework.json"], table(answers))
    assert [row[0] for row in book.rows[1:] if row[1]] == ["Ada", "Dee"]
    comments = {row[0]: row[3] for row in book.rows}
    assert "rows 4 and 5. They would score 1 and 0." in comments["Bo"]
    assert "It may be “Edward”" in comments["Edwrad"]
    assert book.summary()[1:] == [
        "The commonest first errors: 1 stopped while a point was still wrong.",
        "No answer: “Edward” and “Flo”.",
        "Several different answers: “Bo”.",
        "Could not be read: “Cy”.",
        "Not on the roster: “Edwrad”.",
    ]
    with pytest.raises(pc.InputError, match=r"not the file homework\.json"):
        gradebook_for(files["key.csv"], table(answers))


@pytest.mark.parametrize(
    ("preset", "stated"),
    [
        ("novikoff", ["x̃ = (x₁, x₂, 1)", "y(w·x̃) ≤ 0", "go on to the next point", "w + y·x̃"]),
        ("iit", ["X = y·(−1, x₁, x₂)", "(θ, w₁, w₂)", "when w·X ≤ 0", "from point 1", "w + X."]),
        ("negnevitsky", ["when y = −1 and its score is exactly 0", "θ = 0.2", "w + 0.1·y·x̃"]),
        ("fausett", ["y(w·x̃) ≤ 0.2"]),
        ("duda-hart", ["(b, w₁, w₂)", "finds all the wrong points"]),
    ],
)
def test_a_sheet_states_its_convention(preset, stated):
    scene = problems_for(["Ada"], Request(preset=preset))["Ada"]
    words = " ".join(convention(narrator_of(scene)))
    assert [each for each in stated if each not in words] == []


@pytest.mark.parametrize("preset", FOR_A_PENCIL)
def test_a_link_opens_the_question_and_holds_none_of_its_solution(preset):
    (row,) = key_of(made(["Ada"], preset=preset))
    assert row["link"].startswith("https://example.org/lab/lessons?")
    parameters = dict(parse_qsl(urlsplit(row["link"]).query))
    state = opened("lessons", parameters, lessons_in([COURSE])[0])
    assert (parameters_of(state), state.refusal.text) == (parameters, "")
    assert views.playback_of(state.scene, views.look_of(state)).view["total"] == 0
    first, second, *_ = lines = row["trace"].split(" / ")
    assert "still wrong" in handle(state, Check(f"{first}\n{second}")).verdict.text
    slipped = handle(state, Check(f"{first}\n{second.replace('(', '(77').replace('77-', '-77')}"))
    assert slipped.verdict.text.startswith("Line 2 is the first")
    assert "(" not in slipped.verdict.text
    done = handle(state, Check("\n".join(lines)))
    results = results_file("=Ada", done.course, done.scores).decode("utf-8-sig").splitlines()
    assert results[1].startswith("'=Ada,Homework for Ada,1,")
    assert [line for line in results if ",yes," in line] == results[1:2]
