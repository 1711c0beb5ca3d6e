"""What an author can write to make the course their own: `use`, symbols, pictures, and formulas anywhere."""

import base64
import io

import pytest
from PIL import Image

from core import InputError
from explorer.cli import main
from explorer.lessons.built_in_lessons import built_in
from explorer.lessons.file_reader import parse_lesson
from explorer.lessons.step_start import refuse_file
from explorer.scene.protocol import routes
from explorer.scene.protocol.blocks import Button, DerivationLine, FoldedSection, Prose, StepTitle
from explorer.scene.protocol.messages import Client, DisplaySettings
from tests.explorer.page import Page
from tests.explorer.scenes import drawn
from tests.explorer.views.shown import Shown

MOONS = "data = { generator = 'moons' }"


def png(colour="red", size=(40, 30)):
    file = io.BytesIO()
    Image.new("RGB", size, colour).save(file, "PNG")
    return file.getvalue()


def lesson_text(*steps, top=""):
    return f"title = 'Mine'\n{top}\n" + "".join(f"[[step]]\n{keys}\n" for keys in steps)


def read(text):
    return parse_lesson(text.encode(), "own.toml", refuse_file)


def card(text, **other_files):
    page = Page()
    step = page.open(drawn(), {"own.toml": text, **other_files}).step
    page.client = Client(id=page.client.id, style=DisplaySettings(symbols=step.lesson.symbols))
    return Shown(step.scene, step.lesson.place, page)


def checked(tmp_path, capsys, text):
    """The lines that `svm-explorer check` prints."""
    (tmp_path / "own.toml").write_text(text, encoding="utf-8")
    main(["check", str(tmp_path / "own.toml")])
    return "".join(capsys.readouterr()).splitlines()


class TestUse:
    def test_every_built_in_step_is_the_same_in_any_place(self):
        for name, lesson in built_in().items():
            numbers = range(len(lesson.steps), 0, -1)
            own = read(lesson_text(*(f"use = '{name}/{number}'" for number in numbers)))
            assert own.steps == lesson.steps[::-1], name

    def test_further_keys_override_it(self):
        (step,) = read(lesson_text("use = 'duality/3'\ntitle = 'My title'\nC = 7")).steps
        original = built_in()["duality"].steps[2]
        assert (step.title, step.builds[0].scene.panel.C) == ("My title", 7)
        assert [build.text for build in step.builds] == [build.text for build in original.builds]

    @pytest.mark.parametrize(
        ("reference", "cause"), [("dual/3", "there are .*duality"), ("duality/99", "duality/1 to")]
    )
    def test_an_unknown_step_is_refused_with_the_valid_ones(self, reference, cause):
        with pytest.raises(InputError, match=f"step 1: .*{cause}"):
            read(lesson_text(f"use = '{reference}'"))


def test_a_lesson_has_its_own_symbols_and_transposes():
    step = f"title = 'T'\ntext = '$\\langle @w, @phi(x)\\rangle + @b$, $@k$ and $@m$'\n{MOONS}"
    symbols = "[symbols]\nw = 'θ'\nb = 'θ₀'\nphi = 'ψ'\nk = 'κ'\nm = 'N'\ntranspose = true"
    (prose,) = card(lesson_text(step, top=symbols)).every(Prose)
    assert "langle" not in prose.markdown and "top" in prose.markdown
    assert all(symbol in prose.markdown for symbol in "θψκN")
    assert "error" not in prose.html


class TestPictures:
    STEP = "title = 'T'\ntext = '![A plot](plot.png)'\nplane = false"

    def served(self, shown):
        return shown.page.ask(routes.PICTURE, place=shown.view, name="plot.png").text

    def test_a_picture_beside_the_lesson_and_one_within_it_are_served_alike(self):
        encoded = base64.b64encode(png()).decode()
        beside = card(lesson_text(self.STEP), **{"plot.png": png()})
        within = card(lesson_text(self.STEP) + f"[pictures]\n'plot.png' = '{encoded}'")
        assert self.served(beside) == self.served(within) == f"data:image/png;base64,{encoded}"
        assert 'data-picture="plot.png"' in within.every(Prose)[0].html

    @pytest.mark.parametrize(
        ("content", "cause"),
        [(b"<html>", "not a PNG"), (png() + bytes(5 * 2**20), "limit of 5 MB")],
        ids=["html", "large"],
    )
    def test_an_unsuitable_picture_is_named(self, content, cause):
        lesson = parse_lesson(lesson_text(self.STEP).encode(), "own.toml", lambda _: content)
        (warning,) = lesson.warnings
        assert "step 1: The picture plot.png" in warning and cause in warning

    def test_all_pictures_together_have_a_limit(self):
        text = "".join(f"![]({number}.png)" for number in range(5))
        content = png() + bytes(9 * 2**19)
        lesson = parse_lesson(lesson_text(f"title = 'T'\ntext = '{text}'").encode(), "own", lambda _: content)
        assert len(lesson.extras.pictures) == 4 and "20 MB in all" in lesson.warnings[0]

    def test_a_picture_on_another_host_is_never_asked_for(self):
        text = lesson_text("title = 'T'\ntext = '![](https://example.org/a.png)'")
        assert "not an address" in read(text).warnings[0]
        assert "src=" not in card(text).every(Prose)[0].html


class TestCheck:
    def iris(self, columns):
        return lesson_text(f"title = 'T'\ntext = ''\ndata = {{ bundled = 'iris', columns = {columns} }}")

    def test_a_columns_name_may_lack_its_unit(self):
        (step,) = read(self.iris(["sepal length", "sepal width"])).steps
        assert step.builds[0].scene.table.columns == ("sepal length (cm)", "sepal width (cm)")

    def test_an_unknown_or_ambiguous_column_is_named_with_the_valid_ones(self, tmp_path, capsys):
        lines = checked(tmp_path, capsys, self.iris(["sepal", "stem"]))
        assert sum("has no column" in line and "petal width (cm)" in line for line in lines) == 2

    def test_a_title_and_a_choice_are_typeset_with_their_numbers(self):
        question = "question = { text = '?', choices = ['$x^2$', '{{C}} <b>'], answer = 1, hint = 'Think.' }"
        shown = card(lesson_text(f"title = '$@w$ with C = {{{{C}}}}'\ntext = ''\nC = 7\n{MOONS}\n{question}"))
        (title,) = shown.every(StepTitle)
        assert title.text == "w with C = 7" and "<math" in title.typeset.html
        square, number = (
            button for button in shown.every(Button) if button.name[-2:] in (" 0", " 1") and not button.action
        )
        assert "<msup" in square.typeset.html and (number.label, number.typeset) == ("7 <b>", None)
        assert [section.items[0].markdown for section in shown.every(FoldedSection)] == ["Think."]

    @pytest.mark.parametrize(
        "line", ["\\begin{aligned}\na &= 1 \\\\\nb &= 2\n\\end{aligned}", "\\left( a\n+ b \\right)"]
    )
    def test_a_formula_may_span_rows(self, tmp_path, capsys, line):
        text = lesson_text(f"title = 'T'\ntext = ''\nline = '''\n{line}\n'''")
        html = card(text).every(DerivationLine)[0].formula.html
        assert html.count("<math") == 1 and "error" not in html
        assert "no mistakes" in checked(tmp_path, capsys, text)[0]

    def test_each_mistake_has_a_line_with_its_step(self, tmp_path, capsys):
        texts = ["$\\frac{1}$", "$x^^2$", "![](absent.png)"]
        steps = [f"title = 'T'\ntext = '{text}'" for text in texts] + ["title = '$x^^2$'\ntext = ''"]
        lines = checked(tmp_path, capsys, lesson_text(*steps))
        assert [sum(f"step {number}:" in line for line in lines) for number in (1, 2, 3, 4)] == [1] * 4

    def test_the_page_lists_several_mistakes(self):
        with pytest.raises(InputError) as error:
            read(lesson_text(*["title = 'T'\ntext = ''\ncolour = 1"] * 5))
        assert [line[:20] for line in str(error.value).splitlines()] == [
            f"• own.toml: step {number}: " for number in range(1, 6)
        ]


def test_symbols_are_checked_and_sized_brackets_are_transposed(tmp_path, capsys):
    step = "title = 'T'\ntext = '$\\left\\langle @w, x\\right\\rangle$'"
    assert "no mistakes" in checked(tmp_path, capsys, lesson_text(step, top="symbols.transpose = true"))[0]
    assert "step 1" in checked(tmp_path, capsys, lesson_text(step, top="symbols.w = '{'"))[0]
