"""Thirty clients on the loopback address edit their own scenes for a minute, beside one very hard problem.

Run: python -m benchmarks.classroom [waitress] [workers]
"""

import base64
import json
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from typing import Any

import numpy as np
import psutil

from benchmarks.servers import OURS, running
from benchmarks.timing import chosen_parts, heading, ms, row
from core.datasets import GENERATORS
from core.models.fit import Position
from core.models.fitting import fit
from explorer.data.loading import generated
from explorer.scene.value import read_scene

CLIENTS, SECONDS, EDITS_A_SECOND = 30, 60, 3
KERNELS = ["rbf(gamma=2)", "linear", "poly(degree=3)", "quadratic", "rbf(gamma=20)"]
GUNICORN = (
    "-m",
    "gunicorn",
    "--log-level",
    "error",
    "--workers",
    "2",
    "--keep-alive",
    "120",  # a browser would reconnect; these clients do not
    "--threads",
    "8",
    "--bind",
    "127.0.0.1:PORT",
    "explorer.wsgi:application",
)


def ask(connection: HTTPConnection, client: str, scene: dict[str, Any], quick: bool) -> dict[str, Any] | None:
    canvas = {"panel": 0, "window": {"x": [-3, 3], "y": [-2, 2]}, "width": 1000, "height": 610}
    connection.request(
        "POST",
        "/api/frames",
        json.dumps({"scene": scene, "canvases": [canvas], "client": client, "quick": quick}).encode(),
    )
    reply = connection.getresponse()
    frames = json.loads(reply.read())
    return frames[0] if isinstance(frames, list) else None


def student(url: str, number: int, end: float) -> list[tuple[float, str, dict[str, Any] | None]]:
    """Each edit's time, its scene, and the answer. All students share one size, so a mix-up would fit."""
    random, connection = np.random.default_rng(number), HTTPConnection(url[7:-1])
    name = list(GENERATORS)[number % len(GENERATORS)]
    scene = (
        generated(name, size=200, seed=number)
        .changed(panels=[{"kernel": KERNELS[number % 5], "C": 10}])
        .as_json()
    )
    log = []
    while time.monotonic() < end:
        time.sleep(random.exponential(1 / EDITS_A_SECOND))
        scene["points"]["x"][random.integers(200)] += random.normal() / 10
        start = time.perf_counter()
        frame = ask(connection, f"student {number}", scene, quick=True)
        if frame and frame["status"] == "provisional":
            frame = ask(connection, f"student {number}", scene, quick=False)
        log.append((time.perf_counter() - start, json.dumps(scene), frame and {"roles": frame["roles"]}))
    return log


def hog(url: str, end: float) -> int:
    """Asks again and again for a 10,000-point fit that uses up its 2 s. Returns how many did."""
    connection, stopped = HTTPConnection(url[7:-1]), 0
    scene = generated("moons", size=10_000, noise=0.5).as_json()
    while time.monotonic() < end:
        scene["panels"] = [{"kernel": f"rbf(gamma={300 + time.monotonic() % 200})", "C": 1e6}]
        frame = ask(connection, "hog", scene, quick=False)
        stopped += bool(frame and frame["status"] == "stopped early")
    return stopped


def is_own(scene_text: str, frame: dict[str, Any]) -> bool:
    """Whether the answer marks the points that a fresh fit of that scene misclassifies."""
    scene = read_scene(json.loads(scene_text))
    fresh = fit(scene.points.X, scene.points.signs, scene.panel.k, scene.panel.cost)
    roles = np.frombuffer(base64.b64decode(frame["roles"]), np.uint8)
    return bool(
        ((roles & 4 > 0) == (fresh.positions == Position.MISCLASSIFIED)).all()
        and (fresh.positions[roles & 3 > 0] > 0).all()
    )


def lesson(title: str, arguments: tuple[str, ...]) -> None:
    heading(
        title,
        "hard client",
        "edits",
        "median, ms",
        "99th percentile, ms",
        "errors",
        "foreign answers",
        "MB by quarter",
    )
    medians = []
    with running(arguments) as (url, pid):
        ask(HTTPConnection(url[7:-1]), "", generated("xor").as_json(), quick=True)
        for hard in (False, True):
            end, memory = time.monotonic() + SECONDS, []
            with ThreadPoolExecutor(CLIENTS + 1) as pool:
                students = [pool.submit(student, url, number, end) for number in range(CLIENTS)]
                stopped = pool.submit(hog, url, end) if hard else None
                while time.monotonic() < end:
                    time.sleep(0.25)
                    server = psutil.Process(pid)
                    memory.append(sum(p.memory_info().rss for p in [server, *server.children()]) / 2**20)
                log = [entry for future in students for entry in future.result()]
            times = [seconds for seconds, _, _ in log]
            foreign = sum(not is_own(scene, frame) for _, scene, frame in log if frame)
            peaks = ", ".join(f"{quarter.max():.0f}" for quarter in np.array_split(np.array(memory), 4))
            busy = f"{stopped.result()} fits of 2 s" if stopped else "none"
            medians.append(float(np.median(times)))
            row(
                busy,
                f"{len(log):,}",
                ms(medians[-1]),
                ms(float(np.quantile(times, 0.99))),
                sum(frame is None for *_, frame in log),
                foreign,
                peaks,
            )
    print(f"\nWith the hard client, the median is {medians[1] / medians[0]:.1f}× that without.")


def main() -> None:
    for part in chosen_parts(
        __doc__,
        waitress=lambda: lesson("The command's own server", OURS),
        workers=lambda: lesson("gunicorn with two workers", GUNICORN),
    ):
        part()


if __name__ == "__main__":
    main()
