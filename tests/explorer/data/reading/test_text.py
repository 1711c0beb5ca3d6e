"""A file as people save it gives the same points as a clean one, or a refusal that names the cause."""

import re

import numpy as np
import pytest

from core.errors import InputError
from explorer.data.reading.choosing.choice import Choice
from explorer.data.reading.choosing.dataset import select
from explorer.data.reading.files import read_path, read_table
from tests.explorer.data.reading.choices import features_of

BODY = "-0.5,1200.25,café\n1.5,3400,café\n2.25,-5.5,tea\n0.125,7,tea\n4,0.5,tea\n"
CLEAN = "width,mass,drink\n" + BODY
POINTS = [[-0.5, 1200.25], [1.5, 3400], [2.25, -5.5], [0.125, 7], [4, 0.5]]
GERMAN = CLEAN.replace(",", ";").replace(".", ",")


def read(text, **options):
    return read_table(text if isinstance(text, bytes) else text.encode(), **options)


def dataset(table):
    label = table.names[-1]
    (first, _), (second, _) = table.classes(label)
    return select(table, Choice(label, (first, second), features_of(table, label)))


def each_line(text, change):
    return "".join(change(i, line) + "\n" for i, line in enumerate(text.splitlines()))


WITH_NAMES = {
    "clean": CLEAN,
    "crlf": CLEAN.replace("\n", "\r\n"),
    "cr": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.strip(),
    "blank rows": "\n" + CLEAN.replace("\n", "\n \n") + ",,\n,,\n",
    **{
        name: CLEAN.encode(name)
        for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
    },
    "tabs": CLEAN.replace(",", "\t"),
    "tabs for alignment": CLEAN.replace(",", "\t").replace("4\t", "4\t\t").replace("1.5\t", "1.5\t\t"),
    "spaces": CLEAN.replace(",", "   "),
    "no-break spaces": CLEAN.replace(",", "\xa0"),
    "Fortran's exponents": CLEAN.replace("3400", "3.4D+03"),
    "stray spaces": CLEAN.replace(",", " , "),
    "semicolons": CLEAN.replace(",", ";"),
    "decimal commas": GERMAN,
    "decimal commas and tabs": GERMAN.replace(";", "\t"),
    "decimal commas and spaces": GERMAN.replace(";", " "),
    "quoted decimal commas": re.sub(r"[^;\n]+", r'"\g<0>"', GERMAN).replace(";", ","),
    "thousands points": GERMAN.replace("1200", "1.200").replace("3400", "3.400"),
    "thousands spaces": GERMAN.replace("1200", "1\xa0200").replace("3400", "3\u202f400"),
    "thousands commas": CLEAN.replace("1200.25", '"1,200.25"').replace("3400", '"3,400"'),
    "exponents": CLEAN.replace("3400", "3.4E+03"),
    "typographic minus": CLEAN.replace("-", "−"),
    "accountants' minus": CLEAN.replace("-0.5", "(0.5)").replace("-5.5", "5.5-"),
    "full-width digits": CLEAN.replace("3400", "３４００"),
    "units in cells": re.sub(r"(\d),(café|tea)", r"\1 g,\2", CLEAN),
    "separate accent": CLEAN.replace("é", "e\u0301", 1),
    "padding with NUL": CLEAN.replace("é", "é\0", 1),
    "title": "Drinks, sorted\n\n" + CLEAN,
    "title from a spreadsheet": "Drinks,,\nRows,5,\n,,\n" + CLEAN,
    "title above spaces": "Drinks in 2020\n" + CLEAN.replace(",", " "),
    "comments": "# Exported today\n" + CLEAN.replace("2.25", "# now the tea\n2.25"),
    "group names": "size,size,kind\n" + CLEAN,
    "units row": CLEAN.replace("drink\n", "drink\nmm,g,\n"),
    "footnote": CLEAN + "Source: the kitchen,,\n",
    "repeated header": CLEAN.replace("2.25", "width,mass,drink\n2.25"),
    "sep line": "sep=;\n" + GERMAN,
    "code fence": f"```csv\n{CLEAN}```\n",
    "markdown": each_line(CLEAN.replace("drink\n", "drink\n---,---,---\n"), lambda _, s: f",{s},").replace(
        ",", "|"
    ),
    "trailing separator": CLEAN.replace("\n", ",\n"),
    "trailing separator below the header": "width,mass,drink\n" + BODY.replace("\n", ",\n"),
    "numpy.savetxt": "# " + CLEAN.replace(",", " "),
    "numpy.savetxt with commas": "# " + CLEAN,
    "pandas index": each_line(CLEAN, lambda i, line: f"{i - 1 if i else ''},{line}"),
    "id column": each_line(CLEAN, lambda i, line: f"{i * 17 % 11 if i else 'ID'},{line}"),
    "R's row names": each_line(CLEAN, lambda i, line: (f'"{i}" ' if i else "") + line.replace(",", " ")),
}
WITHOUT_NAMES = {
    "commas": BODY,
    "spaces": BODY.replace(",", " "),
    "decimal commas": BODY.replace(",", ";").replace(".", ","),
    "decimal commas and spaces": BODY.replace(",", " ").replace(".", ","),
    "title": "Drinks\n" + BODY,
    "row numbers": each_line(BODY, lambda i, line: f"{i + 1},{line}"),
    "pandas' numbers": "0,1,2\n" + BODY,
    "years": "2019,2020,class\n" + BODY,
}


@pytest.mark.parametrize("form", WITH_NAMES)
def test_a_file_saved_another_way_gives_the_same_points_and_names(form):
    data = dataset(read(WITH_NAMES[form]))
    assert data.X.tolist() == POINTS
    assert data.targets.tolist() == [0, 0, 1, 1, 1]
    assert (data.column_names, data.class_names) == (("width", "mass"), ("café", "tea"))


@pytest.mark.parametrize("form", WITHOUT_NAMES)
def test_a_file_without_names_loses_no_row(form):
    assert dataset(read(WITHOUT_NAMES[form])).X.tolist() == POINTS


@pytest.mark.parametrize(
    ("form", "words"),
    [
        ("title", "line 1 above"),
        ("units row", "line 2 above"),
        ("footnote", "line 7 below"),
        ("repeated header", "line 4"),
        ("cp1252", "Windows-1252"),
        ("units in cells", 'unit "g"'),
    ],
)
def test_what_is_skipped_or_assumed_is_reported(form, words):
    assert words in " ".join(read(WITH_NAMES[form]).notices)


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_without_its_byte_order_mark_is_refused_where_it_would_be_misread(encoding):
    with pytest.raises(InputError, match="neither text"):
        read(CLEAN.replace("\n", "\n–").encode(encoding))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("minus", "-–")
def test_a_table_full_of_symbols_is_still_text(encoding, minus):
    rows = [[f"{minus}0.{n}°", f"0.{n}8", "éü"[n % 2]] for n in range(60)]
    text = "".join(",".join(row) + "\n" for row in [["Länge", "Größe", "Klasse"], *rows])
    table = read(text.encode(encoding))
    assert (table.names, table.head(60)) == (("Länge", "Größe", "Klasse"), rows)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
def test_no_mix_of_symbols_changes_the_encoding(encoding):
    rng = np.random.default_rng(0)
    words = ["Maß", "été", "cœur", "São", "µg/L", "m²", "°C", "£", "€", "¥", "“a”", "size"]
    for _ in range(150):
        names, unit = rng.choice(words, 4, replace=False).tolist(), rng.choice(["", " €", "°", "%"])
        rows = [[f"{rng.normal():.1f}{unit}", names[2 + n % 2]] for n in range(rng.choice([4, 40]))]
        text = "".join(";".join(row) + "\n" for row in [names[:2], *rows])
        table = read(text.encode(encoding), header=True)
        assert (list(table.names), table.head(40)) == (names[:2], rows)


def test_a_clean_file_needs_no_notice():
    table = read(CLEAN)
    assert table.notices + dataset(table).notices == ()
    assert (table.rows, table.head(1)) == (5, [["-0.5", "1200.25", "café"]])


@pytest.mark.parametrize("gap", ["", "NA", "n/a", "NaN", "?", "-", "#DIV/0!"])
@pytest.mark.parametrize(("text", "line"), [(CLEAN, 2), (BODY, 1)])
def test_a_row_with_a_missing_value_is_counted_even_if_it_is_the_first(gap, text, line):
    data = dataset(read(text.replace("-0.5", gap)))
    assert data.X.tolist() == POINTS[1:]
    assert re.fullmatch(rf"Left out 1 row with a missing value in .* \(line {line}\)\.", *data.notices)


@pytest.mark.parametrize("cell", ["about 3", "inf", "1e999", "1_0", "3 kg", "2²", '"1,5"'])
@pytest.mark.parametrize(("text", "where"), [(CLEAN, 'Line 2, column "width"'), (BODY, "Line 1, column")])
def test_a_cell_that_is_no_number_is_refused_by_line_and_column(cell, text, where):
    with pytest.raises(InputError, match=where):
        dataset(read(text.replace("-0.5", cell)))


@pytest.mark.parametrize(
    ("text", "point", "comma"), [('x,c\n"1,234",a\n7,b\n', 1234, 1.234), ("x;c\n1.234;a\n7;b\n", 1.234, 1234)]
)
def test_a_number_that_reads_both_ways_needs_the_decimal_mark(text, point, comma):
    with pytest.raises(InputError, match=r'Line 2, column "x".*can mean.*--decimal'):
        read(text)
    assert dataset(read(text, decimal="point")).X[0, 0] == point
    assert dataset(read(text, decimal="comma")).X[0, 0] == comma


def test_another_column_can_prove_the_decimal_mark():
    table = read("x;mass;c\n0,5;3.450;a\n1,5;4.200;b\n")
    assert dataset(table).X.tolist() == [[0.5, 3450], [1.5, 4200]]
    assert "thousands" in table.notices[0]


def test_labels_that_are_equal_numbers_are_one_class_and_sort_as_numbers():
    table = read("x,c\n1,10\n2,+2\n3,2.0\n4,2\n5,-1\n")
    assert table.classes("c") == [("-1", 1), ("2", 3), ("10", 1)]


@pytest.mark.parametrize(
    "pair", [("-", "+"), ("EU", "NA"), ("None", "Some"), ("<img src=x onerror=f()>", "=A1")]
)
def test_odd_class_names_stay_as_they_are(pair):
    first, second = pair
    assert dataset(read(f"x,c\n1,{first}\n2,{second}\n3,{second}\n")).class_names == pair


def test_a_few_typed_points_keep_a_coordinate_that_counts_up():
    assert dataset(read("1 5 a\n2 3 a\n3 8 b\n4 1 b\n")).X.shape == (4, 2)


def test_the_header_option_overrules_the_guess():
    assert read("10,20,1\n1,2,0\n3,4,1\n", header=True).names == ("10", "20", "1")
    assert read("word,label\ncat,a\ndog,b\n", header=False).rows == 3


def test_a_label_column_may_bear_the_name_of_a_class():
    assert read("x,y,spam\n1,2,spam\n3,4,ham\n5,6,spam\n").classes("spam") == [("ham", 1), ("spam", 2)]


@pytest.mark.parametrize(
    "text", ["#f00,1,2\n#0f0,3,4\n#f00,5,6\n", "1,2,target\n3,4,b\n5,6,b\n", "0,1,a\n1,0,b\n0,0,b\n1,1,c\n"]
)
def test_a_first_row_that_resembles_a_comment_or_header_is_data(text):
    assert read(text).rows == text.count("\n")


def test_namesake_columns_are_told_apart():
    assert read("x,x,c\n1,2,a\n3,4,b\n").names == ("x", "x (2)", "c")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        ("x,y,c\n", "no rows of data"),
        ("x,y,c\n1,5,2,5,a\n3,5,4,5,b\n", "Line 2 has 5 cells where the table has 3"),
        ("1 2 a\n3 4 b\n5 b\n6 7 a\n", "Line 3 has 2 cells"),
        ('x,c\n1,a\n2,"b\n3,a\n', "Line 3 opens a quotation"),
        ('[{"x": 1},\n{"x" 2}]', "JSON is damaged at line 2"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "workbook is damaged or encrypted"),
        (bytes(range(256)), "neither text"),
    ],
)
def test_a_refusal_names_the_file_and_the_cause(content, cause):
    with pytest.raises(InputError, match=rf"^data\.csv: .*{cause}"):
        read(content, name="data.csv")


def test_a_path_that_is_no_file_is_refused(tmp_path):
    with pytest.raises(InputError, match="folder"):
        read_path(tmp_path)
    with pytest.raises(InputError, match="no such file"):
        read_path(tmp_path / "absent.csv")


def test_numbers_are_read_to_the_last_bit():
    X = np.random.default_rng(0).normal(size=(40, 2)) * [1e-9, 1e12]
    text = "".join(f"{a!r};{b!r};{i % 2}\n" for i, (a, b) in enumerate(X.tolist()))
    for spelling in (text, text.replace(".", ","), text.replace("-", "−")):
        assert dataset(read(spelling)).X.tolist() == X.tolist()


def test_a_first_row_with_a_rare_class_is_not_taken_for_the_header_of_a_table_of_texts():
    rows = "SPAM,Win a prize now\n" + "".join(
        f"{label},This is message {n}\n" for n, label in enumerate(["ham", "spam"] * 8)
    )
    table = read("label,message\n" + rows)
    assert list(table.names) == ["label", "message"]
