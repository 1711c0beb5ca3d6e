"""The course as a beginner meets it: its order, its glossary, a second try, and its printed figures."""

import json
import re
from pathlib import Path

import pytest

from explorer.lessons.built_in_lessons import built_in, built_in_routes
from explorer.lessons.library_files import ROUTES_FOLDER, built_in_tables, lesson_tables
from explorer.lessons.printed_notes import sections
from explorer.lessons.question_keys import all_revealed_keys
from explorer.lessons.runtime_checks import find_runtime_mistakes
from explorer.lessons.syllabus import BUILDS_ON, CORE, estimated_minutes
from explorer.lessons.text_blocks import markdown_texts
from explorer.plane.panel_setup import edit_for_menu_choice
from explorer.scene.protocol import routes
from explorer.scene.protocol.blocks import Slider
from explorer.scene.protocol.lessons import LessonPosition
from explorer.scene.protocol.messages import Client, DisplaySettings
from explorer.server.publishing.choices import BuildSiteRequest, choose_contents
from explorer.service.startup_settings import StartupSettings
from explorer.ui.glossary import entry_for_word, glossary
from explorer.views import VIEWS
from tests.explorer.lessons.test_course import COURSE
from tests.explorer.page import Page, frame_of
from tests.explorer.scenes import drawn, set_up
from tests.explorer.tables import bundled
from tests.explorer.views.shown import Shown, words
from tests.explorer.views.suited import suited


def texts_of(lesson):
    return [text for step in lesson.steps for build in step.builds for text in markdown_texts(step, build)]


def title_for(label, view="", page=None):
    explanation = (page or Page()).ask(routes.EXPLAIN, label=label, view=view).explanation
    return explanation and explanation.title


class TestTheCourse:
    def test_the_first_lesson_takes_five_minutes_and_has_no_formula(self):
        assert estimated_minutes(built_in_tables()["start"]) <= 5
        assert not any("$" in text for text in texts_of(built_in()["start"]))

    @pytest.mark.parametrize("name", CORE)
    def test_a_core_lesson_opens_on_a_question_about_real_data_and_ends_with_a_summary(self, name):
        steps = built_in()[name].steps
        assert steps[0].builds[0].scene.table.bundled and "?" in steps[0].builds[0].text
        assert steps[-1].title == "Summary"

    def test_each_lesson_comes_after_the_one_that_it_builds_on(self):
        names = list(built_in())
        assert names[1:7] == list(CORE)
        assert all(BUILDS_ON[name] in names[:index] for index, name in enumerate(names) if index > 1)

    @pytest.mark.parametrize("name", built_in_routes())
    def test_a_route_has_no_mistakes_and_leads_into_no_other_lesson(self, name):
        route = built_in_routes()[name]
        assert list(find_runtime_mistakes(route)) == []
        assert COURSE.neighbour(LessonPosition(name=name, step=len(route.steps), build=99), 1) is None

    def test_the_short_route_takes_about_twenty_minutes(self):
        assert 17 <= estimated_minutes(lesson_tables(ROUTES_FOLDER)["twenty-minutes"]) <= 22


class TestTheGlossary:
    def test_it_has_every_bold_word_of_the_lessons(self):
        text = " ".join(text for lesson in built_in().values() for text in texts_of(lesson))
        assert [word for word in re.findall(r"\*\*(.+?)\*\*", text) if not entry_for_word(word)] == ["Next"]

    def test_each_entry_is_found_by_its_title_has_two_sentences_at_most_and_names_a_step(self):
        for entry in glossary():
            explanation = Page().ask(routes.EXPLAIN, label=entry.title).explanation
            assert f"{explanation.lesson}/{explanation.step}" == entry.step
            assert len(re.findall(r"\.(?: |$)", entry.text)) <= 2, entry.title

    @pytest.mark.parametrize("notation", ["w", "beta"])
    def test_it_has_every_number_and_slider_of_a_panel(self, notation):
        page = Page()
        page.client = Client(id=page.client.id, style=DisplaySettings(notation=notation))
        scenes = [drawn(kernel=entry.text) for entry in StartupSettings().config.kernels]
        scenes += [
            drawn(kernel="2*linear + rbf * poly(degree=2)"),
            drawn("unbalanced"),
            bundled("iris", share=0.3),
        ]
        for generator in ("moons", "three", "sine", "cloud"):
            scenes += [set_up(generator), set_up(generator, formulation="nu-svm")]
        labels = set()
        for scene in scenes:
            frame = frame_of(scene, page=page)
            labels |= {
                *dict(frame.statistics),
                *(slider.symbol for slider in [*frame.numbers, *frame.sliders]),
            }
        assert [label for label in labels if not title_for(label, page=page)] == []

    @pytest.mark.parametrize(
        "view", [name for name, view in VIEWS.items() if view.group and name not in ("grid", "sweep")]
    )
    def test_it_has_every_number_and_slider_of_a_view(self, view):
        shown = Shown(suited(view), view)
        labels = [*shown.facts, *(control.label for control in shown.controls if isinstance(control, Slider))]
        assert [label for label in labels if not title_for(label, view)] == []

    def test_a_label_gets_the_entry_that_is_meant(self):
        labels = [
            "margin 1/‖w‖",
            "margin errors, by weight",
            "test error",
            "test RMSE",
            "recall of A",
            "RBF 2 γ",
        ]
        assert list(map(title_for, labels)) == ["Margin", "Margin errors", "Test set", "RMSE", "Recall", "γ"]
        assert title_for("points", "gram") == "Valid kernel" and title_for("points") is None


def test_a_wrong_answer_gets_a_hint_and_one_more_try():
    place = LessonPosition(name="slack", step=3)
    scene = COURSE.open(place).scene
    first = Shown(scene, place).use("It rises")
    again = Shown(scene, place, state=first.state, answers=first.answers)
    assert not first.answered and "Slack now costs much more" in again.text
    assert "falls from" not in again.text and again.use("It stays").answered
    (answer,) = again.use("It falls").answers.given.values()
    assert (answer.right, answer.tries, answer.right_at_first) == (True, 2, False)
    assert Shown(scene, place).use("It falls").answered


def test_an_opening_paragraph_keeps_its_numbers_after_the_answer():
    place = LessonPosition(name="slack", step=3, build=1)
    assert "0.05, it is 2.23" in Shown(COURSE.open(place).scene, place).text


def test_print_has_each_figure_that_the_words_refer_to():
    printed = list(sections(built_in()["kernel-trick"], LessonPosition(name="kernel-trick", step=1), None))
    kernels = {
        phrase: [part.scene.panel.kernel for part in printed if phrase in " ".join(map(words, part.blocks))]
        for phrase in ("every line fails", "what happens to the training error")
    }
    assert kernels == {"every line fails": ["linear"], "what happens to the training error": ["quadratic"]}


def test_print_shares_one_figure_among_builds_that_only_add_to_it():
    printed = sections(built_in()["lagrange"], LessonPosition(name="lagrange", step=1), None)
    assert sum(len(part.scene.points) == 16 for part in printed) == 2  # one for each of two steps


def test_answers_that_were_saved_with_release_1_still_belong_to_their_questions():
    released = json.loads((Path(__file__).parent / "answers" / "question-keys-1.json").read_text())
    present = {
        key
        for lesson in built_in().values()
        for on_user_data in (False, True)
        for key in all_revealed_keys(lesson, on_user_data)
    }
    assert len(released) == 98
    assert set(released) - present == set(), "A reworded question needs an entry in RELEASED_KEYS."


def test_choosing_weights_by_hand_again_keeps_them():
    scene = set_up("moons", class_weight=(1.0, 7.0))
    assert edit_for_menu_choice(scene, 0, "class_weight", "own").setup.class_weight == (1.0, 7.0)


def test_a_site_can_open_on_a_route():
    place = LessonPosition(name="one-lecture", step=1)
    request = BuildSiteRequest(format="folder", opening="lesson", lessons=(), scene=drawn(), place=place)
    contents = choose_contents(StartupSettings(), request)
    assert contents.first_lesson == "one-lecture"
    assert StartupSettings(lesson=contents.first_lesson).warnings == ()


def test_the_values_of_a_derivation_follow_the_selected_points_to_the_end_of_the_step():
    last_build = len(built_in()["kernel-trick"].steps[2].builds) - 1
    place = LessonPosition(name="kernel-trick", step=3, build=last_build)
    scene = COURSE.open(place).scene
    x, z = scene.points.X[:2]
    shown = Shown(scene.with_changes(selected=scene.points.id[:2]), place)
    assert shown.text.count(f"= {(x @ z) ** 2:.3g}") == 2
