from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import openpyxl
import pytest

from gramjudge import InputError
from gramjudge.readers.tables import read_rows
from gramjudge_training.corpora.labelled import read_labelled

FIXTURES = Path(__file__).parents[1] / "fixtures/office"


def read_table(path):
    return [tuple(row) for row in read_rows(path, [["essay"]], [["id"]])]


def write_workbook(path, **sheets):
    workbook = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        sheet.sheet_state = "hidden" if name == "hidden" else "visible"
        for row in rows:
            sheet.append(row)
    workbook.save(path)
    return path


def edit_fixture(name, directory, replacements):
    with ZipFile(FIXTURES / name) as source, ZipFile(directory / name, "w", ZIP_DEFLATED) as target:
        for member in source.namelist():
            data = source.read(member)
            for old, new in replacements.items():
                data = data.replace(old, new)
            target.writestr(member, data)
    return directory / name


@pytest.mark.parametrize("name", ["class.xlsx", "class.ods"])
def test_rows_keep_their_numbers_below_a_title(name):
    assert read_table(FIXTURES / name) == [
        (4, ["She have two cats.\nThey are black.", "7"], None),
        (6, ["", "8"], None),
        (7, ["The café is open.", "9"], None),
    ]


def test_every_visible_sheet_with_the_column_is_read(tmp_path):
    path = write_workbook(
        tmp_path / "a.xlsx",
        first=[[], [], [None, "Essay"], [None, "One."]],
        marks=[["name", "mark"], ["a", 1]],
        hidden=[["essay"], ["Old."]],
        second=[["essay", "id"], ["Two.", 20270108001]],
    )
    assert read_table(path) == [
        (4, ["One.", None], "first"),
        (2, ["Two.", "20270108001"], "second"),
    ]


@pytest.mark.parametrize(
    ("rows", "expected_message"),
    [
        ([["name", "text"]], "sheet 'one' has no header row .* 'name, text'"),
        ([["essay", "Essay"]], "2 columns named 'essay'"),
        ([["essay"], ["#REF!"]], "row 2: the text is the formula error #REF!"),
    ],
)
def test_an_invalid_sheet_is_named(tmp_path, rows, expected_message):
    with pytest.raises(InputError, match=expected_message):
        read_table(write_workbook(tmp_path / "a.xlsx", one=rows))


def test_labels_may_be_numbers_or_booleans(tmp_path):
    rows = [["text", "label"], ["A.", 1], ["B.", False], ["C.", 0.0], ["D.", True]]
    sentences = read_labelled(write_workbook(tmp_path / "a.xlsx", one=rows))
    assert [sentence.grammatical for sentence in sentences] == [True, False, False, True]


@pytest.mark.parametrize(
    ("name", "replacements"),
    [
        (
            "class.ods",
            {b"<table:table-row ": b'<table:table-row table:number-rows-repeated="999999" '},
        ),
        ("class.ods", {b"is open": b'<text:s text:c="99000000"/>'}),
        (
            "class.xlsx",
            {
                b"Term 2": b"a" * 30_000,
                b"</sheetData>": b'<row><c t="s"><v>0</v></c></row>' * 2000 + b"</sheetData>",
            },
        ),
    ],
)
def test_repeated_cells_count_towards_the_expansion_limit(tmp_path, name, replacements):
    with pytest.raises(InputError, match="limit of 50 MB"):
        read_table(edit_fixture(name, tmp_path, replacements))


@pytest.mark.parametrize("value", ["stray", None])
def test_a_distant_value_is_rejected_but_a_distant_format_is_not(tmp_path, value):
    workbook = openpyxl.load_workbook(FIXTURES / "class.xlsx")
    workbook.active.cell(1_000_000, 28, value).number_format = "0.00"
    workbook.save(path := tmp_path / "a.xlsx")
    if value is None:
        assert read_table(path) == read_table(FIXTURES / "class.xlsx")
        return
    with pytest.raises(InputError, match="up to row 1000000 and column 28"):
        read_table(path)
