"""`svm-explorer exercises`"""

import re
import zipfile

import pytest
from pypdfium2 import PdfDocument

from explorer.cli import main
from explorer.export.exam_variants import draw_variants


def pages(archive, name):
    return [page.get_textpage().get_text_bounded() for page in PdfDocument(archive.read(name))]


def test_each_variant_has_a_page_and_an_entry_in_the_key(tmp_path):
    assert main(["exercises", "--count", "4", "--seed", "7", "-o", str(tmp_path / "exam.zip")]) == 0
    archive = zipfile.ZipFile(tmp_path / "exam.zip")
    exam = pages(archive, "exam.pdf")
    assert [re.search(r"Variant (\d+)", page)[1] for page in exam] == ["1", "2", "3", "4"]
    key = " ".join(" ".join(pages(archive, "answer-key.pdf")).split()).replace("−", "-")
    offsets = re.findall(r"b = (\S+?),", key)
    assert offsets == [str(exercise.b) for variant in draw_variants(4, 7) for exercise in variant]


def test_no_two_variants_share_an_exercise_and_more_of_them_begin_alike():
    variants = draw_variants(40, seed=0)
    assert len({(exercise.w, exercise.b) for variant in variants for exercise in variant}) == 120
    assert draw_variants(3, seed=0) == variants[:3] != draw_variants(3, seed=1)


@pytest.mark.parametrize(
    ("flags", "cause"), [(["--count", "0", "-o", "x.zip"], "--count"), (["-o", "x.pdf"], "must end in .zip")]
)
def test_a_bad_flag_is_named(capsys, flags, cause):
    assert main(["exercises", *flags]) == 2
    assert cause in capsys.readouterr().err
