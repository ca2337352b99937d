import pytest

from gramjudge import InputError
from gramjudge.readers.tables import read_rows

ROWS = [["Café, he said.", "a1"], ["Two", "a2"]]


def read_table(tmp_path, content, encoding=None):
    path = tmp_path / "essays.csv"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return list(read_rows(path, [["essay"]], [["id"]], encoding=encoding))


@pytest.mark.parametrize(
    "content",
    [
        'id,essay\na1,"Café, he said."\na2,Two\n',
        '\ufeffID , Essay\r\na1, "Café, he said."\r\na2,Two',
        "sep=;\nid;essay\na1;Café, he said.\n;\n\na2;Two\n",
        'Class 4B, spring\n\nid,essay,,\na1,"Café, he said.",,\na2,Two\n',
        'id\tessay\na1\t"Café, he said."\na2\tTwo\n'.encode("utf-16"),
        '{"id": "a1", "essay": "Café, he said."}\n\n{"essay": "Two", "id": "a2"}\n',
    ],
)
def test_equivalent_files_give_the_same_rows(tmp_path, content):
    assert [row.cells for row in read_table(tmp_path, content)] == ROWS


def test_rows_report_their_first_line(tmp_path):
    assert [row.line for row in read_table(tmp_path, 'id,essay\na,"x\ny"\n\nb,z\n')] == [2, 5]


def test_windows_encoding_is_named_and_then_read(tmp_path):
    content = "id;essay\na1;Café, he said.\na2;Two".encode("cp1252")
    with pytest.raises(InputError, match="--encoding cp1252"):
        read_table(tmp_path, content)
    assert [row.cells for row in read_table(tmp_path, content, "cp1252")] == ROWS


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("id,essay\na1,Yes, he said\n", "line 2: 3 cells"),
        ('id,essay\na1,fine\na2,"never closed\n', "line 3: a quote"),
        ("id,essay,note\n1,Yesterday, she left.\n", "line 2: an unquoted ','"),
        ("id,essay,note\n1,Yesterday,she left.\n", "line 2: an unquoted ','"),
        ("id, essay, note\n1, Yesterday, she left.\n", "line 2: an unquoted ','"),
        ("id,essay,,\n1,Yes, he said,\n", "line 2: an unquoted ','"),
        ("id;essay;note\n1;I came; she left.\n", "line 2: an unquoted ';'"),
        ("id,essay,note\n1,It costs 1,000 pounds.\n", "line 2: an unquoted ','"),
        ("id,name,essay,note\n1,Lee, Anna,It works.\n", "line 2: an unquoted ','"),
        ("Essay,Spring,2026\nid,name,essay\n1,Anna,It works.\n", "lines 1 and 2 could each be"),
        ("Essay,,\nid,name,body\n1,Anna,It works.\n", "if line 1 is a title"),
        ("id,essay\n1,It works.\0\n", "holds a NUL character"),
        ("id,essay\n1,It works.\n```\n", "line 3: 1 cells .* delete the row"),
        ("id,body\n1,x\n", "no header row with the column 'essay'"),
        ("id,essay,essay\n1,x,y\n", "2 columns named 'essay'"),
        ('{"id": 1, "essay": "x"}\n{"id": 2}\n', "line 2: no field 'essay'"),
    ],
)
def test_invalid_tables_name_the_cause(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        read_table(tmp_path, content)


@pytest.mark.parametrize("title", ["Essay,,", "Essay", "Essay,Class 4B,", ",essay,\n,,\nSpring,,"])
@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
def test_a_title_that_equals_the_column_name_is_skipped(tmp_path, title, delimiter):
    content = f"{title}\nid,student,essay\n1,Anna,It works.\n".replace(",", delimiter)
    assert [row.cells for row in read_table(tmp_path, content)] == [["It works.", "1"]]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("id,genre,essay\n1,essay,It works.\n", "It works."),
        (",genre,essay\n0,essay,It works.\n", "It works."),
        ("id,essay\n1,Essay\n", "Essay"),
        ("id,essay,note\n1,It works., well done\n", "It works."),
        ('id,essay,note\n1,"My pets", well done\n', "My pets"),
        ('id,essay,note\n1,My pets, "well done."\n', "My pets"),
        ("id,essay,note\n1,My pets,Well done.\n", "My pets"),
        ("id, essay, note\n1, My pets, well done\n", "My pets"),
        ("essay,label\nMy pets, true\n", "My pets"),
        ("id,essay,note\n1,It works.\n", "It works."),
    ],
)
def test_an_unambiguous_row_is_accepted(tmp_path, content, expected):
    assert [row.cells[0] for row in read_table(tmp_path, content)] == [expected]


@pytest.mark.parametrize("file_encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_a_byte_order_mark_overrides_the_encoding(tmp_path, file_encoding):
    content = "\ufeffid;essay\na1;Café, he said.\na2;Two".encode(file_encoding)
    assert [row.cells for row in read_table(tmp_path, content, "cp1252")] == ROWS
