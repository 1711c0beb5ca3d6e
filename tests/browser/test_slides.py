"""The lessons in presenter mode."""

import pytest
from selenium.webdriver import Keys

from explorer.lessons import built_in
from tests.browser.formulas import symbols_in
from tests.browser.slides import inspected

NEXT, BACK = Keys.PAGE_DOWN, Keys.PAGE_UP
SHOWN = """const {scene} = svmExplorer.state;
    return JSON.stringify([scene, document.querySelector('#lesson .column:nth-child(3)').innerText])"""
# Bold w, φ and Φ belong to one notation, and β to the other.
FOREIGN = {"w": {"β"}, "beta": {"𝐰", "ϕ", "Φ"}}


def place(page):
    return page.driver.current_url.partition("#lesson=")[2]


@pytest.mark.parametrize(("size", "notation"), [((1024, 768), "w"), ((1920, 1080), "beta")])
@pytest.mark.parametrize("name", built_in())
def test_every_build_of_every_lesson_is_a_slide(page, name, size, notation):
    page.reduce_motion().resize(*size)
    page.open(link=f"#lesson={name}&present").act("notation", notation)
    before = None
    for number, step in enumerate(built_in()[name].steps, 1):
        for count, build in enumerate(step.builds):
            slide = inspected(page.keys(NEXT) if before else page)
            assert place(page) == f"{name}&step={number}{f'&build={count}' * (count > 0)}&present"
            assert slide["faults"] == [] and 0 < slide["words"] <= 50, place(page)
            assert slide["type"] > 0.028 and slide["figure"] > 0.3, place(page)
            assert len(page.all("#lesson .line")) == len(build.board)
            assert not symbols_in(page) & FOREIGN[notation]
            assert page.js(SHOWN) != before, "each press adds something"
            before = page.js(SHOWN)


def test_a_slide_keeps_the_prediction_for_a_typed_message(page):
    page.open(link="#lesson=digits-and-messages&step=2&build=2&present").shows("The SVM says: spam")
    page.type("Type a message", "we bring the cake tomorrow", enter=False).shows("The SVM says: not spam")
    assert page.find("#pane .figure").is_displayed() and not page.all("#pane table")


def test_the_inspection_finds_each_kind_of_fault(page):
    page.resize(1024, 768)
    for style, fault in {
        "#lesson .prose { height: 2000px }": "cut off",
        "#app { height: 120vh }": "the page scrolls",
        ".step-title h2 { translate: 0 4rem }": "overlaps",
        ".line .math { max-width: 3em !important }": "squeezed",
    }.items():
        page.open(link="#lesson=margin&step=2&build=2&present")
        page.js("document.head.appendChild(document.createElement('style')).append(arguments[0])", style)
        assert fault in " ".join(inspected(page)["faults"])
    page.open(link="#lesson=valid-kernels&present").js("svmExplorer.panels[0].marks[0].offset = [0, 0]")
    assert "the caption k(xᵢ, ·) covers a point" in inspected(page)["faults"]
    page.open().paste("title = 'T'\n[[step]]\ntitle = 'T'\ntext = '$\\nonsense x$'").act("present")
    assert "a formula is broken" in inspected(page)["faults"]


def test_page_up_takes_a_build_back_and_the_users_edits_stay(page):
    page.reduce_motion().open(link="#lesson=hyperplane&build=1&present")
    assert page.colour(1.5, 0.5) == page.colour(-1.2, -0.6), "no shading yet"
    page.tap(1.5, -1.2).keys(NEXT, NEXT)
    assert page.colour(1.5, 0.5) != page.colour(-1.2, -0.6) and page.panel("points") == "17"
    assert page.act("undo").panel("points") == "16"
    assert page.colour(1.5, 0.5) != page.colour(-1.2, -0.6), "undo takes back no build"
    assert page.act("redo").keys(BACK).panel("points") == "17"
    assert page.colour(1.5, 0.5) == page.colour(-1.2, -0.6) and len(page.all(".line")) == 1
    assert page.press("Reset", "#lesson").panel("points") == "16" and len(page.all(".line")) == 1


def test_a_change_glides_and_the_next_press_ends_it(page):
    page.open(link="#lesson=slack&step=3&present")
    page.js(
        "window.seen = new Set(); setInterval(() => seen.add(arguments[0].value), 10)", page.parameter("C")
    )
    seen = page.keys(NEXT).js("return [...seen]")
    assert len(seen) > 5 and seen[-1] == "1000"
    assert not page.find('[data-action="undo"]').is_enabled()
    assert page.keys(NEXT, NEXT, BACK, BACK, BACK).parameter("C").get_property("value") == "0.05"


def test_a_derivation_has_its_reason_its_highlight_its_colours_and_live_numbers(page):
    page.open(link="#lesson=margin&step=2&build=4&present")
    style = """const [selector, property] = arguments;
        return [...document.querySelectorAll(selector)].map(node => getComputedStyle(node)[property])"""
    assert page.js(style, ".line .highlight", "backgroundColor") == ["rgba(255, 200, 0, 0.3)"]
    assert page.all(".block:last-child .highlight")
    assert set(page.js(style, ".line .symbol-normal", "color")) == {"rgb(98, 56, 192)"}
    assert page.text(".reason").startswith("So the largest") and page.text("output") == "2.06 = 1/0.486"
    page.drag((-0.34, -0.35), (0, -0.15), release=False)
    assert page.text("output").startswith("3.4")


def test_reload_keeps_the_build_and_presenter_mode_and_back_goes_to_the_step_before(page):
    page.reduce_motion().open().tap(0, -1).act("lesson", "margin").act("present").keys(*[NEXT] * 6)
    assert place(page) == "margin&step=2&build=2&present"
    assert len(page.reload().all(".line")) == 2 and not page.find("#legend").is_displayed()
    assert place(page) == "margin&step=2&build=2&present"
    page.driver.back()
    assert page.settle().text("#lesson h2") == "Which line is best?" and "build=3&present" in place(page)
    page.driver.forward()
    assert len(page.settle().all(".line")) == 2
    page.driver.back()
    page.settle().driver.back()
    assert page.settle().panel("points") == "61" and not page.find("#lesson").is_displayed()


def test_the_outline_fits_the_screen_and_jumps_to_any_step(page):
    page.resize(1024, 768)
    steps = page.open(link="#lesson=margin&present").keys("o").all('[data-action="go-to"]')
    assert [step.text.split("\n")[0] for step in steps] == [
        step.title for lesson in built_in().values() for step in lesson.steps
    ]
    assert page.js(
        "const menu = document.querySelector('#lesson .menu'); return menu.scrollHeight <= menu.clientHeight"
    )
    assert page.keys(Keys.ARROW_DOWN, Keys.ENTER).text("#lesson h2") == "A wide margin is a short vector"
    assert page.keys("o").click('[data-value="5 duality"]').text("#lesson h2") == "Back to the classifier"
    assert place(page) == "duality&step=5&present" and not page.find("#lesson nav").is_displayed()


def test_a_lesson_without_words_for_its_slides_still_fits(page):
    page.resize(1024, 768)
    lesson = f"title = 'T'\n[[step]]\ntitle = 'T'\ntext = '{'Many words. ' * 60}'\ntry = 'Last of all.'\n"
    page.open().paste(lesson + "view = 'account'\ndata = {generator = 'moons'}").act("present")
    assert inspected(page)["faults"] == [] and "Last of all." in page.text("#lesson")
    assert "Fit the support vectors alone" in page.text() and "training error" in page.text("#stage")


def test_a_wide_formula_shrinks_and_the_words_around_it_do_not(page):
    page.resize(1024, 768)
    slides = []
    for formula in ("x", "x" * 60):
        lesson = f"title = 'T'\n[[step]]\ntitle = 'T'\ntext = 'Words $${formula}$$'"
        slides.append(inspected(page.open().paste(lesson).act("present")))
        page.act("present", "stop")
    narrow, wide = slides
    assert wide["faults"] == [] and wide["type"] == narrow["type"]


def test_presenter_mode_is_large_sparse_and_driven_by_a_clicker(page):
    page.reduce_motion().open(link="#lesson=slack&step=4")
    small = inspected(page)["type"]
    page.press("Present", "#lesson")
    assert page.js("return Boolean(document.fullscreenElement)") and inspected(page)["type"] > 1.5 * small
    assert page.parameter("C").is_displayed()
    assert not any(page.find(part).is_displayed() for part in (".head select", "[data-menu=share]"))
    assert place(page.keys(Keys.ARROW_RIGHT)) == "slack&step=4&build=1&present"
    assert place(page.tap(1.5, -2).keys(Keys.ARROW_LEFT)) == "slack&step=4&present"
    page.parameter("C", kind="range").send_keys(Keys.ARROW_RIGHT)  # a focused control owns the arrows
    assert place(page.settle()) == "slack&step=4&present" and page.scene["panels"][0]["C"] > 0.05
    assert page.keys(BACK).text("#lesson h2") == "What C does"
    assert inspected(page.act("present", "stop"))["type"] == small
