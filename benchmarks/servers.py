"""The servers that the page is measured against, and a way to start any server in a process of its own."""

import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

KERNELS: list[dict[str, str | int]] = [
    {"kernel": "rbf", "gamma": 1},
    {"kernel": "linear"},
    {"kernel": "poly", "degree": 2, "gamma": 1, "coef0": 0},
    {"kernel": "poly", "degree": 4, "gamma": 1, "coef0": 1},
]
OURS = ("-m", "explorer", "--no-browser", "--port", "PORT")
GUNICORN = (
    *("-m", "gunicorn", "--log-level", "error", "--workers", "2", "--threads", "8"),
    *("--keep-alive", "120"),  # a browser would reconnect; the simulated clients do not
    *("--bind", "127.0.0.1:PORT", "explorer.wsgi:application"),
)


def peer(*arguments: object) -> tuple[str, ...]:
    return ("-m", "benchmarks.servers", "PORT", *map(str, arguments))


@contextmanager
def running(
    arguments: tuple[str, ...],
    env: dict[str, str] | None = None,
    port: int = 0,
    program: str = sys.executable,
) -> Iterator[tuple[str, int]]:
    """Python with these arguments, PORT filled in. Gives the URL and the process id once it listens."""
    with socket.create_server(("127.0.0.1", port)) as probe:
        port = probe.getsockname()[1]
    command = [program, *(argument.replace("PORT", str(port)) for argument in arguments)]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, env=env)
    try:
        while process.poll() is None:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    break
            time.sleep(0.005)
        yield f"http://127.0.0.1:{port}/", process.pid
    finally:
        process.terminate()
        process.wait()


@contextmanager
def redis_server(port: int = 0) -> Iterator[tuple[str, int]]:
    """On the loopback address, and with nothing written to disk. Gives its address and its process id."""
    settings = "--bind", "127.0.0.1", "--port", "PORT", "--save", ""
    with running(settings, port=port, program="redis-server") as (url, pid):
        yield url.replace("http", "redis").rstrip("/"), pid


def empty() -> Any:
    from dash import Dash, dcc

    app = Dash(__name__)
    app.layout = dcc.Graph(figure={"data": [{"x": [0, 1], "y": [0, 1]}]})
    return app.server


def baseline(points: int, panels: int) -> Any:
    """The usual way: a callback fits SVC, evaluates a 160×160 grid and returns go.Contour."""
    import numpy as np
    import plotly.graph_objects as go
    from dash import Dash, Input, Output, dcc, html
    from sklearn.svm import SVC

    from core.datasets import GENERATORS

    X, y = GENERATORS["moons"].sample(points, 0.3, 0)
    xs, ys = np.linspace(-2.5, 2.5, 160), np.linspace(-2, 2, 160)
    grid = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)
    size = {"width": "49vw", "height": "45vh"} if panels > 1 else {"width": "98vw", "height": "92vh"}
    graphs = [dcc.Graph(id=f"panel-{n}", style=size) for n in range(panels)]
    app = Dash(__name__)
    app.layout = html.Div(
        [*graphs, dcc.Store("pointer", data=0)], style={"display": "flex", "flexWrap": "wrap"}
    )

    @app.callback([Output(f"panel-{n}", "figure") for n in range(panels)], Input("pointer", "data"))
    def refit(pointer: float) -> list[go.Figure]:
        X[0] = pointer / 1000, 0
        figures = []
        for options in KERNELS[:panels]:
            f = SVC(**options).fit(X, y).decision_function(grid).reshape(160, 160)
            dots = go.Scatter(x=X[:, 0], y=X[:, 1], mode="markers", marker={"color": y})
            contour = go.Contour(
                x=xs, y=ys, z=f, contours={"start": -1, "end": 1, "size": 1}, showscale=False
            )
            figures.append(go.Figure([contour, dots], {"margin": {"l": 30, "r": 5, "t": 5, "b": 20}}))
        return figures

    return app.server


def delayed(milliseconds: int) -> Any:
    """Our own app, with every answer held back."""
    from explorer.wsgi import application

    def slow(environ: Any, start_response: Any) -> Any:
        time.sleep(milliseconds / 1000)
        return application(environ, start_response)

    return slow


if __name__ == "__main__":
    import logging

    import waitress

    logging.disable(logging.WARNING)
    port, name, *numbers = sys.argv[1:]
    waitress.serve(globals()[name](*map(int, numbers)), host="127.0.0.1", port=int(port), threads=16)
