"""Drives the page with real pointer and key events. The benchmarks and the screenshot script use it too."""

import io
import os
import shutil
import time
from pathlib import Path

from PIL import Image
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput
from selenium.webdriver.common.by import By
from selenium.webdriver.support.select import Select

from explorer.scene.files_and_links import link_code
from explorer.views import VIEWS

PATIENCE = 60  # seconds


def chrome_options():
    os.environ.update(SE_OFFLINE="true", SE_AVOID_STATS="true")
    options = webdriver.ChromeOptions()
    if binary := shutil.which("chromium") or shutil.which("chromium-browser"):
        options.binary_location = binary
    quiet = ["background-networking", "component-update", "sync", "quic", "dev-shm-usage"]
    for flag in [
        "headless",
        "no-first-run",
        "enable-unsafe-swiftshader",
        "disable-site-isolation-trials",  # or each test starts a new process, which takes a third longer
        *(f"disable-{name}" for name in quiet),
    ]:
        options.add_argument(f"--{flag}")
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.add_argument("--no-sandbox")  # Chromium will not start as root without it
    return options


def quick_chrome_options():
    """The same Chromium with less work around each page, which halves the time that opening one takes.

    The benchmarks do not use these options, because a user's browser does not have them.
    """
    options = chrome_options()
    # This is Chromium without its toolbars. Debian's script for it on the PATH would leave it running.
    if binary := shutil.which("chromium-headless-shell", path="/usr/lib/chromium"):
        options.binary_location = binary
        options.add_argument("--font-render-hinting=none")  # or it rounds each letter's width to whole pixels
    options.add_argument("--in-process-gpu")
    options.add_argument("--enable-features=NetworkServiceInProcess2")
    options.add_argument("--disable-features=RenderDocument")
    return options


def new_driver():
    return webdriver.Chrome(chrome_options(), webdriver.ChromeService(shutil.which("chromedriver")))


def until(condition, what=""):
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            if result := condition():
                return result
        except StaleElementReferenceException:
            pass
        assert time.monotonic() < deadline, f"waited in vain for {what or 'a condition'}"
        time.sleep(0.03)


class Page:
    def __init__(self, driver, url, downloads=None):
        self.driver, self.url, self.downloads = driver, url.rstrip("/") + "/", downloads

    def complaints(self):
        """New console errors, and requests to other hosts, which the app's policy blocks and logs."""
        script = """return performance.getEntriesByType('resource').map(entry => entry.name)
            .filter(name => name.startsWith('http') && !name.startsWith(location.origin))"""
        logged = [entry["message"] for entry in self.driver.get_log("browser") if entry["level"] == "SEVERE"]
        return logged + self.js(script)

    def saved(self, action, value=None):
        """The file that a button of the Share menu downloads."""
        return self.downloaded(lambda: self.act(action, value))

    def saved_view(self, file_format):
        return self.downloaded(lambda: self.act("picture").press(file_format.upper(), "#messages"))

    def open_figure_dialog(self):
        """Choose to save a picture, and the plane if the page asks whether the open view is meant."""
        self.act("picture")
        if self.all('#messages [data-value="figure"]'):
            self.press("The plane instead…", "#messages")
        return self

    def downloaded(self, start):
        folder = Path(self.downloads)
        for old in folder.iterdir():
            old.unlink()
        start()
        return self.until(
            lambda: [
                path for path in folder.glob("svm*") if path.suffix != ".crdownload" and path.stat().st_size
            ],
            "a download",
        )[0]

    def js(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def resize(self, width, height, mobile=False):
        metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": mobile}
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)

    def reduce_motion(self):
        features = [{"name": "prefers-reduced-motion", "value": "reduce"}]
        self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})
        return self

    def open(self, scene=None, link=""):
        """A fresh tab's page, on this scene."""
        self.forget()
        self.driver.get(self.url + (f"#scene={link_code(scene)}" if scene else link))
        return self.settle()

    def forget(self):
        """Leaves the page, and clears what it has stored."""
        self.driver.get(self.url + "assets/icon.svg")
        self.js("sessionStorage.clear(); localStorage.clear()")

    def follow(self, scene):
        """A link to this scene, in the page that is open, which is quicker than a fresh one."""
        self.driver.get(f"{self.url}#scene={link_code(scene)}")
        self.until(lambda: "#" not in self.driver.current_url, "the link to open")
        return self.settle()

    until = staticmethod(until)

    def settle(self):
        """Wait until nothing is left to fetch or draw, for a few frames in a row."""
        script = """
            const done = arguments[0];
            const all = (selector, test) => [...document.querySelectorAll(selector)].every(test);
            const quiet = () => window.svmExplorer?.idle()
                && all('.chart', chart => chart.querySelector('.js-plotly-plot')?._fullLayout)
                && all('.block', block => block.firstChild)
                && document.fonts.status === 'loaded';
            (async () => {
                for (let frame = 0; frame < 4; frame++) {
                    await new Promise(requestAnimationFrame);
                    if (!quiet()) return done(false);
                }
                done(true);
            })();"""
        self.until(lambda: self.driver.execute_async_script(script), "the page to settle")
        return self

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def find(self, selector):
        return self.until(lambda: self.all(selector), selector)[0]

    def text(self, selector="#pane"):
        return self.js("return document.querySelector(arguments[0])?.innerText ?? ''", selector)

    def shows(self, words, selector="#pane"):
        return self.until(lambda: words in self.text(selector), f"“{words}” in {selector}")

    def click(self, target):
        node = self.find(target) if isinstance(target, str) else target
        self.js("arguments[0].scrollIntoView({block: 'nearest'})", node)
        node.click()
        return self.settle()

    def press(self, label, within="#pane"):
        """Click the button with this text."""
        candidates = f"{within} button"
        return self.click(
            self.until(lambda: [n for n in self.all(candidates) if n.text.strip() == label], label)[0]
        )

    def act(self, action, value=None):
        """Click a button of the bar, opening its menu first if it has one. A view may be another's tab."""
        if action == "view" and not VIEWS[value].is_in_menu(value):
            tabs = VIEWS[value].tabs
            return self.act("view", next(iter(tabs))).press(tabs[value])
        button = self.find(
            f'#bar [data-action="{action}"]' + ("" if value is None else f'[data-value="{value}"]')
        )
        if not button.is_displayed():
            button.find_element(By.XPATH, "ancestor::details/summary").click()
        return self.click(button)

    def control(self, label):
        """The input or dropdown with this label, in the pane, the editor or the lesson's card."""
        script = """return [...document.querySelectorAll(':is(#pane, #editor, #lesson) label.control')]
            .find(control => control.firstChild.textContent === arguments[0])
            ?.querySelector('input, select, textarea')"""
        return self.until(lambda: self.js(script, label), label)

    def type(self, field, text, enter=True):
        field = self.control(field) if isinstance(field, str) else field
        field.send_keys(Keys.CONTROL, "a")
        field.send_keys((text or Keys.DELETE) + Keys.ENTER * enter)
        return self.settle()

    def choose(self, label, option):
        choices = Select(self.control(label))
        next(node for node in choices.options if node.text.startswith(option)).click()
        return self.settle()

    def keys(self, *keys, holding=()):
        chain = ActionChains(self.driver)
        for key in holding:
            chain.key_down(key)
        chain.send_keys(*keys)
        for key in holding:
            chain.key_up(key)
        chain.perform()
        return self.settle()

    @property
    def scene(self):
        return self.js("return svmExplorer.state.scene")

    def panel(self, name, index=0):
        return self.find(f'[data-panel="{index}"]').get_attribute(f"data-{name}")

    def pairs(self, selector):
        """The names and values of a read-out."""
        script = """return [...document.querySelectorAll(arguments[0] + ' dt')]
            .map(dt => [dt.textContent, dt.nextSibling.textContent])"""
        return dict(self.js(script, selector))

    def statistics(self, index=0):
        return self.pairs(f'[data-panel="{index}"]')

    def facts(self):
        return self.pairs("#pane")

    def table(self, index=0):
        script = """return [...document.querySelectorAll('#pane table')[arguments[0]].rows]
            .map(row => [...row.cells].map(cell => cell.textContent))"""
        return self.js(script, index)

    def traces(self, chart):
        return self.js("return document.querySelector(`#chart-${arguments[0]} .js-plotly-plot`).data", chart)

    def in_3d(self, expression):
        """The value of an expression on the `viewer` of the 3D figure."""
        return self.js(f"const [{{viewer}}] = svmExplorer.figures; return {expression}")

    def pixels_in_3d(self):
        """Where each point is painted in the 3D figure, by ID, in the window's pixels."""
        left, top = self.box(".space")[:2]
        return {
            id: (left + x, top + y)
            for id, (x, y, _) in self.in_3d("viewer.painter.dots.map(d => [d.id, d.pixel])")
        }

    def box(self, selector):
        """Left, top, right and bottom, in the window."""
        script = "const b = arguments[0].getBoundingClientRect(); return [b.left, b.top, b.right, b.bottom]"
        return self.js(script, self.find(selector))

    def swipe(self, start, end):
        """With a finger, through the browser's own gestures, which may scroll."""
        self.driver.execute_cdp_cmd("Emulation.setTouchEmulationEnabled", {"enabled": True})
        way = [
            {"x": start[0] + (end[0] - start[0]) * n / 10, "y": start[1] + (end[1] - start[1]) * n / 10}
            for n in range(11)
        ]
        for kind, fingers in [
            ("touchStart", way[:1]),
            *(("touchMove", [at]) for at in way[1:]),
            ("touchEnd", []),
        ]:
            self.driver.execute_cdp_cmd("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
            time.sleep(0.03)
        return self.settle()

    def parameter(self, symbol, index=0, kind="text"):
        return self.find(f'[data-panel="{index}"] [data-symbol="{symbol}"] [type="{kind}"]')

    def pixel(self, x, y, index=0):
        """Where a position of the plane is in the window."""
        script = """const [x, y, n] = arguments, {canvas, viewport} = svmExplorer.panels[n];
            const box = canvas.getBoundingClientRect();
            const {left, top} = window.frameElement?.getBoundingClientRect() ?? {left: 0, top: 0};
            return [left + box.left + viewport.px(x), top + box.top + viewport.py(y)].map(Math.round)"""
        return tuple(self.js(script, float(x), float(y), index))

    def marked(self):
        """The rows of the points that have a ring on the plane."""
        script = """const {points} = svmExplorer.state.scene, [{canvas, viewport}] = svmExplorer.panels;
            const {left, top} = canvas.getBoundingClientRect();
            return [...document.querySelectorAll('.ring:not([hidden])')].map(ring => {
                const {x, y} = ring.getBoundingClientRect();
                const far = points.x.map((_, i) => Math.hypot(
                    left + viewport.px(points.x[i]) - x - 16, top + viewport.py(points.y[i]) - y - 16));
                return far.indexOf(Math.min(...far));
            })"""
        return sorted(self.js(script))

    def colour(self, x, y, index=0):
        """What is on the screen at a position of the plane."""
        return self.screenshot().getpixel(self.pixel(x, y, index))

    def screenshot(self):
        return Image.open(io.BytesIO(self.driver.get_screenshot_as_png())).convert("RGB")

    def chart_pixel(self, chart, x, y):
        script = """const [name, x, y] = arguments;
            const chart = document.querySelector(`#chart-${name} .js-plotly-plot`);
            chart.scrollIntoView({block: 'nearest'});
            const box = chart.getBoundingClientRect(), {xaxis, yaxis} = chart._fullLayout;
            return [Math.round(box.left + xaxis._offset + xaxis.d2p(x)),
                Math.round(box.top + yaxis._offset + yaxis.d2p(y))]"""
        return tuple(self.js(script, chart, x, y))

    def hover_in_chart(self, chart, x, y):
        """Point at a place of a chart, and wait until Plotly, which throttles hovering, has noticed."""
        script = """const chart = document.querySelector(`#chart-${arguments[0]} .js-plotly-plot`);
            window.hasHovered = false;
            chart.once('plotly_hover', () => { window.hasHovered = true; })"""
        self.js(script, chart)
        self.pointer(self.chart_pixel(chart, x, y), wait=False)
        self.until(lambda: self.js("return hasHovered"), f"a hover in the chart “{chart}”")
        return self.settle()

    def click_in_chart(self, chart, x, y):
        return self.hover_in_chart(chart, x, y).pointer("down", "up")

    def pointer(self, *steps, kind="mouse", holding=None, wait=True):
        """Steps are window pixels to move to, "down", "up", "right", or seconds to pause."""
        if holding:
            ActionChains(self.driver).key_down(holding).perform()
        builder = ActionBuilder(self.driver, mouse=PointerInput(kind, kind), duration=0)
        pointer = builder.pointer_action
        named = {"down": pointer.pointer_down, "up": pointer.pointer_up, "right": pointer.context_click}
        for step in steps:
            if isinstance(step, tuple):
                pointer.move_to_location(*step)
            else:
                named[step]() if isinstance(step, str) else pointer.pause(step)
        builder.perform()
        if holding:
            ActionChains(self.driver).key_up(holding).perform()
        return self.settle() if wait else self

    def tap(self, x, y, index=0, **how):
        return self.pointer(self.pixel(x, y, index), "down", "up", **how)

    def drag(self, start, end, index=0, release=True, **how):
        (x0, y0), (x1, y1) = self.pixel(*start, index), self.pixel(*end, index)
        way = [(round(x0 + (x1 - x0) * n / 6), round(y0 + (y1 - y0) * n / 6)) for n in range(1, 7)]
        return self.pointer((x0, y0), "down", *way, *["up"] * release, **how)

    def upload(self, *paths):
        self.find("input[type=file]").send_keys("\n".join(map(str, paths)))
        return self.settle()

    def reload(self):
        self.driver.refresh()
        return self.settle()

    def value(self, label):
        """What the pane's field, slider or list with this label shows."""
        control = self.control(label)
        if control.tag_name == "select":
            return Select(control).first_selected_option.text
        return control.get_property("value")

    def paste(self, text):
        """Through the real clipboard."""
        script = """const field = Object.assign(document.createElement('textarea'), {value: arguments[0]});
            document.body.append(field); field.select(); return field"""
        field = self.js(script, text)
        self.keys("c", holding=[Keys.CONTROL]).js("arguments[0].remove()", field)
        return self.keys("v", holding=[Keys.CONTROL])

    def drop(self, *paths):
        data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
        for kind in ("dragEnter", "dragOver", "drop"):
            event = {"type": kind, "x": 300, "y": 300, "data": data}
            self.driver.execute_cdp_cmd("Input.dispatchDragEvent", event)
        return self.settle()
