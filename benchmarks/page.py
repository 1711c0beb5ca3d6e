"""The page in real Chromium, beside a Dash app written the usual way.

Run: python -m benchmarks.page [latency] [drag] [large] [classes] [views] [delay] [start]
"""

import json
import math
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count, pairwise
from typing import Any, TypedDict

from websocket import create_connection

from benchmarks.servers import OURS, peer, running
from benchmarks.timing import chosen_parts, heading, row, verdict
from explorer.data.generated_points import generate_scene
from explorer.scene.scene import Scene
from explorer.views import VIEWS
from tests.browser.page import Page, new_driver
from tests.first_start import nothing_compiled

PANELS = ["rbf(gamma=1)", "linear", "quadratic", "poly(degree=4)"]
CASES = [(200, 1), (200, 4), (2000, 1), (2000, 4)]

# Both probes end in a task queued from the frame that drew, which runs once that frame has been rendered.
AFTER_PAINT = """
    window.log = { moves: [], paints: [], lags: [] };
    const painted = entry => { const c = new MessageChannel();
        c.port1.onmessage = () => log.paints.push({ ...entry, time: performance.now() });
        c.port2.postMessage(0); };
    addEventListener('pointermove', event => log.moves.push(event.timeStamp));"""
WATCH_OURS = """
    const last = svmExplorer.panels.at(-1);
    let shown = last.frame;
    new MutationObserver(() => {
        // Frames painted between two of the screen's count once.
        if (last.frame !== shown && !window.queued) window.queued = requestAnimationFrame(() => {
            window.queued = null;
            painted({ x: shown.question.scene.points.x[0] });
        });
        shown = last.frame;
    }).observe(last.node, { attributeFilter: ['data-points'] });
    addEventListener('pointermove', ({ clientX }) => {
        const { held, canvas } = svmExplorer.panels[0], at = held.style.transform.match(/[-\\d.]+/);
        window.left ??= canvas.getBoundingClientRect().left;
        if (svmExplorer.state.gesture && at) log.lags.push(Math.abs(Number(at[0]) + left - clientX));
    });"""
WATCH_BASELINE = """
    const charts = [...document.querySelectorAll('.js-plotly-plot')];
    let drawn = 0;
    const count = () => ++drawn % charts.length || requestAnimationFrame(() => painted({}));
    for (const chart of charts) chart.on('plotly_afterplot', count);
    addEventListener('pointermove', e => dash_clientside.set_props('pointer', { data: e.clientX }));"""


class Log(TypedDict):
    moves: list[float]
    paints: list[dict[str, float]]
    lags: list[float]
    fps: float


def scene_of(
    points: int, panels: int, view: str | None = None, kernel: str = PANELS[0], generator: str = "moons"
) -> Scene:
    """Point 0 starts between the moons, so that it is a support vector and moving it moves the boundary."""
    scene = generate_scene(generator, size=points, noise=0.3)
    moved = scene.points.model_dump() | {"x": (0.0, *scene.points.x[1:]), "y": (0.0, *scene.points.y[1:])}
    return scene.with_changes(
        points=moved,
        panels=[{"kernel": k} for k in [kernel, *PANELS[1:]][:panels]],
        view=view,
        options={"probe": [1, 1]},
    )


def grab(page: Any, scene: Scene, watch: str = WATCH_OURS) -> tuple[int, int]:
    page.open()
    with tempfile.NamedTemporaryFile("w", suffix=".json") as file:
        file.write(scene.model_dump_json())
        file.flush()
        page.upload(file.name)
    page.js("document.querySelector('.message button')?.click()")
    x, y = page.pixel(0, 0)
    page.pointer((x, y), "down", (x + 6, y))
    assert page.js("return svmExplorer.state.gesture.point") == 0
    page.js(AFTER_PAINT + watch)
    return x, y


@contextmanager
def mouse(page: Any) -> Iterator[Callable[[float, float], None]]:
    """Moves the mouse straight through Chromium's input pipeline.

    WebDriver runs a script in the page before each move and waits after it, which a real mouse does not.
    """
    address = page.driver.capabilities["goog:chromeOptions"]["debuggerAddress"]
    line = create_connection(
        f"ws://{address}/devtools/page/{page.driver.current_window_handle}", suppress_origin=True
    )
    serial = count(1)

    def move(x: float, y: float) -> None:
        event = {"type": "mouseMoved", "x": x, "y": y, "button": "left", "buttons": 1}
        line.send(json.dumps({"id": next(serial), "method": "Input.dispatchMouseEvent", "params": event}))

    yield move
    time.sleep(0.1)
    line.close()


def one_by_one(page: Any, x: int, y: int, moves: int, rest: float) -> float:
    """The median time from a pointer move to its frame. The moves fall at all phases of a frame."""
    with mouse(page) as move:
        for n in range(moves):
            move(x + 8 + n % 2 * 9 + n // 2, y)
            time.sleep(rest + n % 7 / 7 / 60)
            page.until(lambda done=n: page.js("return log.paints.length") > done)
            time.sleep(0.05)
    log = page.js("return log")
    return statistics.median(
        paint["time"] - move for move, paint in zip(log["moves"][2:], log["paints"][2:], strict=True)
    )


def sweep(
    page: Any, x: int, y: int, seconds: float = 5, circling: bool = True, home: tuple[int, int] | None = None
) -> Log:
    """Drag with a mouse that reports 125 times a second. At `home` it lets go without waiting."""
    with mouse(page) as move:
        start = time.perf_counter()
        for n in range(round(125 * seconds)):
            move(
                *((x + 40 * math.cos(n / 16), y + 40 * math.sin(n / 16)) if circling else (x + 8 + n / 2, y))
            )
            time.sleep(max(start + n / 125 - time.perf_counter(), 0))
    log: Log = page.js("return log")
    if home:
        page.pointer(home, "up", wait=False)
    else:
        log = page.pointer("up").js("return log")
    start, end = log["moves"][10], log["moves"][-1]
    log["fps"] = 1000 * sum(start < paint["time"] <= end for paint in log["paints"]) / (end - start)
    return log


def latency(page: Any) -> None:
    heading(
        "From a pointer move to the painted frame", "points", "panels", "ours, ms", "baseline, ms", "ratio"
    )
    ours_url = page.url
    for points, panels in CASES:
        ours = one_by_one(page, *grab(page, scene_of(points, panels)), 44, 0.1)
        page.pointer("up")
        with running(peer("baseline", points, panels)) as (url, _):
            page.driver.get(url)
            page.until(lambda least=panels: len(page.all(".contourlevel")) >= least)
            time.sleep(1)
            page.js(AFTER_PAINT + WATCH_BASELINE)
            theirs = one_by_one(page, 300, 300, 16, 0.3 + points * panels / 3000)
        row(points, panels, f"{ours:.1f}", f"{theirs:,.0f}", f"{theirs / ours:.1f}×")
    page.driver.get(ours_url)


def drag(page: Any) -> None:
    heading("During a drag", "points", "panels", "frames a second", "the point's largest lag, px")
    rates = {}
    for points, panels in CASES:
        log = sweep(page, *grab(page, scene_of(points, panels)))
        row(points, panels, f"{log['fps']:.1f}", f"{max(log['lags']):.1f}")
        rates[points, panels] = log["fps"]
    verdict("Four panels of 200 points", rates[200, 4], 55)
    verdict("Four panels of 2,000 points", rates[2000, 4], 45)
    heading(
        "Panning: axes on the canvas, or on a Plotly graph under it",
        "canvas, whole picture, ms",
        "Plotly.relayout, bare axes, ms",
    )
    grab(page, scene_of(200, 1))
    page.pointer("up")
    timed = (
        "const t = performance.now(); for (let n = 0; n < 50; n++) { %s } return (performance.now() - t) / 50"
    )
    canvas = page.js(
        timed % "const [p] = svmExplorer.panels; p.painter.points.look = undefined; p.paint(); "
        "for (const c of [p.canvas, p.painter.lines]) c.getContext('2d').getImageData(0, 0, 1, 1)"
    )
    with running(peer("empty")) as (url, _):
        page.driver.get(url)
        chart = page.find(".js-plotly-plot:has(.trace)")
        plotly = page.js(
            timed % "Plotly.relayout(arguments[0], {'xaxis.range': [n / 50, 2], 'yaxis.range': [n / 50, 2]})",
            chart,
        )
    row(f"{canvas:.1f}", f"{plotly:.1f}")


def large(page: Any) -> None:
    gammas = 0.1, 1, 10, 100, 1000, 10000
    heading("Frames a second in a drag among 10,000 points", *(f"γ = {gamma}" for gamma in gammas))
    rates = [
        sweep(page, *grab(page, scene_of(10000, 1, kernel=f"rbf(gamma={gamma})")))["fps"] for gamma in gammas
    ]
    row(*(f"{rate:.1f}" for rate in rates))
    verdict("Least rate", min(rates), 10)


def classes(page: Any) -> None:
    heading(
        "A drag with three classes of 100 points", "machines", "frames a second", "share of the rate with two"
    )
    two, rates = sweep(page, *grab(page, scene_of(300, 1)))["fps"], []
    for scheme in "ovo", "ovr":
        scene = scene_of(300, 1, generator="three").with_changes(panels=[{"multiclass": scheme}])
        rates.append(sweep(page, *grab(page, scene))["fps"])
        row(scheme, f"{rates[-1]:.1f}", f"{rates[-1] / two:.2f}")
    verdict("Least rate", min(rates), 50)


def views(page: Any) -> None:
    heading(
        "Dragging with a view open: 200 points, one panel",
        "view",
        "frames a second",
        "share of the rate without",
    )
    alone, shares = sweep(page, *grab(page, scene_of(200, 1)))["fps"], []
    kernels = {"lift": "quadratic", "features": "poly(degree=2)", "map": "mapped(linear, [x1, x2, x1*x2])"}
    kernels |= dict.fromkeys(["duality", "challenge", "baselines"], "linear")
    for name in (name for name, view in VIEWS.items() if view.group and view.lead != "only"):
        fps = sweep(page, *grab(page, scene_of(200, 1, name, kernels.get(name, PANELS[0]))))["fps"]
        row(VIEWS[name].tabs.get(name, VIEWS[name].title), f"{fps:.1f}", f"{fps / alone:.2f}")
        shares.append(fps / alone)
    verdict("Least share", min(shares), 0.5)


def delay(page: Any) -> None:
    heading(
        "With 100 ms of server delay", "frames a second", "frames out of order", "ends on the final position"
    )
    with running(peer("delayed", 100)) as (url, _):
        slow = Page(page.driver, url)
        log = sweep(slow, *grab(slow, scene_of(200, 1)), 3, circling=False)
        places = [paint["x"] for paint in log["paints"]]
        row(
            f"{log['fps']:.1f}",
            sum(a > b for a, b in pairwise(places)),
            "yes" if places[-1] == slow.scene["points"]["x"][0] else "NO",
        )


def start(page: Any) -> None:
    def until_picture(arguments: tuple[str, ...], selector: str, env: dict[str, str] | None = None) -> float:
        page.driver.get("about:blank")
        began = time.perf_counter()
        with running(arguments, env) as (url, _):
            page.driver.get(url)
            page.find(selector)
            return time.perf_counter() - began

    def uncompiled() -> float:
        with (
            tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
            nothing_compiled(folder) as environment,
        ):
            return until_picture(OURS, "[data-support]", environment)

    heading(
        "From the command to the first picture",
        "ours, s",
        "empty Dash app, s",
        "ratio",
        "with numba's cache empty, s",
        "over a later start",
    )
    runs = [
        (until_picture(OURS, "[data-support]"), until_picture(peer("empty"), ".trace"), uncompiled())
        for _ in range(7)
    ]
    ours, theirs, first = map(statistics.median, zip(*runs, strict=True))
    row(*(f"{figure:.2f}" for figure in (ours, theirs, ours / theirs, first, first / ours)))
    verdict("Ratio", ours / theirs, 2, at_most=True)
    verdict("First start over a later one", first / ours, 2, at_most=True)


def main() -> None:
    parts = chosen_parts(
        __doc__,
        latency=latency,
        drag=drag,
        large=large,
        classes=classes,
        views=views,
        delay=delay,
        start=start,
    )
    with running(OURS) as (url, _), new_driver() as driver:
        print("Chromium", driver.capabilities["browserVersion"])
        page = Page(driver, url)
        page.resize(1280, 720)
        for part in parts:
            part(page)


if __name__ == "__main__":
    main()
