"""The files in fixtures/office were saved by LibreOffice 7.4."""

import io
import struct
import zlib
from pathlib import Path
from random import Random
from zipfile import ZIP_DEFLATED, ZipFile

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from gramjudge import InputError
from gramjudge.readers.documents import read_document

FIXTURES = Path(__file__).parents[1] / "fixtures/office"
ESSAY = (FIXTURES / "essay.docx").read_bytes()


def add_member(content, data):
    with ZipFile(buffer := io.BytesIO(content), "a", ZIP_DEFLATED) as archive:
        archive.writestr("word/media/extra.bin", data)
    return buffer.getvalue()


@pytest.mark.parametrize("name", ["essay.docx", "essay.odt"])
def test_the_text_has_changes_accepted_and_no_comment_footnote_or_link_target(name):
    text, markup = read_document(name.upper(), (FIXTURES / name).read_bytes())
    assert markup == "plain"
    assert text.split("\n\n") == [
        "My Pets", "She have two cats.", "We go to the café every day.", "One\titem\non two lines",
        "Left cell", "Right cell", "The text goes on.", "In a box",
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("paragraph_xml", "expected"),
    [
        ("<w:sdt><w:sdtContent><w:r><w:t>control</w:t></w:r></w:sdtContent></w:sdt>", "control"),
        ("<w:r><w:instrText>PAGE</w:instrText></w:r><w:r><w:t>7</w:t></w:r>", "7"),
        ("<w:r><w:rPr><w:vanish/></w:rPr><w:t>hidden</w:t></w:r><w:r><w:t>a</w:t></w:r>", "a"),
        ("<w:moveFrom><w:r><w:t>moved</w:t></w:r></w:moveFrom><w:r><w:t>a</w:t></w:r>", "a"),
        ("<w:r><w:t>Let </w:t></w:r><m:oMath><m:r><m:t>a+b</m:t></m:r></m:oMath>", "Let x"),
        ("<w:pPr><w:rPr><w:del/></w:rPr></w:pPr><w:r><w:t>joined </w:t></w:r>", "joined End"),
    ],
)
def test_word_constructs(paragraph_xml, expected):
    document = docx.Document()
    document.element.body.insert(0, parse_xml(f"<w:p {nsdecls('w', 'm')}>{paragraph_xml}</w:p>"))
    document.add_paragraph("End")
    document.save(buffer := io.BytesIO())
    assert read_document("a.docx", buffer.getvalue()).text.split("\n\n")[0] == expected


@pytest.mark.parametrize(
    ("name", "markup"), [("a.txt", "plain"), ("a.md", "markdown"), ("a.HTM", "html")]
)
def test_the_extension_selects_the_markup(name, markup):
    assert read_document(name, "Café\r\n".encode("utf-16")) == ("Café\r\n", markup)


@pytest.mark.parametrize(
    ("name", "content", "expected_message"),
    [
        ("a.docx", (FIXTURES / "encrypted.docx").read_bytes(), "encrypted with a password"),
        ("a.odt", (FIXTURES / "encrypted.odt").read_bytes(), "encrypted with a password"),
        ("a.docx", ESSAY[:-100], "damaged"),
        ("a.docx", b"", "0 bytes"),
        ("a.docx", b"%PDF-1.7", "a PDF file"),
        ("a.docx", (FIXTURES / "class.xlsx").read_bytes(), "not a .docx file"),
        ("a.odt", (FIXTURES / "class.ods").read_bytes(), "not a .odt file"),
        ("a.txt", ESSAY, "a ZIP archive"),
        ("a.txt", "café".encode("cp1252"), "save it as UTF-8$"),
        ("a.doc", b"", "Word 97-2003"),
        ("a.exe", b"", "not a supported document"),
        ("a.txt", b"a" * 1001, "the limit is 1,000"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_error_names_the_file_and_the_cause(name, content, expected_message):
    with pytest.raises(InputError, match=f"^{name} .*{expected_message}"):
        read_document(name, content, max_characters=1000)


def test_the_expansion_limit_does_not_count_incompressible_data():
    photograph = add_member(ESSAY, Random(0).randbytes(2_000_000))
    assert read_document("a.docx", photograph, max_expansion_bytes=1_000_000).text
    with pytest.raises(InputError, match="limit of 1 MB"):
        read_document("a.docx", add_member(ESSAY, bytes(2_000_000)), max_expansion_bytes=1_000_000)


def test_a_member_larger_than_its_declared_size_is_rejected():
    content = bytearray(add_member(ESSAY, bytes(2_000_000)))
    entry = content.rindex(b"PK\x01\x02")  # of the central directory
    struct.pack_into("<I", content, entry + 16, zlib.crc32(bytes(10)))
    struct.pack_into("<I", content, entry + 24, 10)
    with pytest.raises(InputError, match="damaged"):
        read_document("a.docx", bytes(content))
