"""The file that the command is started on: a lesson, a scene or a table."""

from argparse import Namespace
from pathlib import Path

from core.errors import InputError
from explorer import lessons
from explorer.cli.flags import choice_from_flags, given_columns
from explorer.data import loading
from explorer.data.reading.dataset import select
from explorer.data.reading.files import read_bytes, read_table
from explorer.data.scales import scale_advice
from explorer.data.uploads import digest_of
from explorer.scene.base import MAX_NAME, MAX_POINTS
from explorer.scene.formats import looks_like_scene, scene_from_file
from explorer.scene.refusals import validated
from explorer.scene.sources import TableSource
from explorer.scene.value import Scene
from explorer.server.start import Start


def start_on(path: Path, flags: Namespace) -> Start:
    if path.suffix.lower() == ".toml":
        name = f"own-{lessons.slug(path)}"
        return Start(
            lessons={name: lessons.read_lesson(path)} | lessons.built_in(), lesson=name, lesson_file=path
        )
    content = read_bytes(path)
    return (
        Start(scene_from_file(content)) if looks_like_scene(content) else _on_table(path.name, content, flags)
    )


def _on_table(name: str, content: bytes, flags: Namespace) -> Start:
    table = read_table(content, name, decimal=flags.decimal, header=flags.header, sheet=flags.sheet)
    flags.task = flags.task or table.task
    choice = choice_from_flags(table, flags)
    dataset = select(table, choice)
    if len(dataset.X) > MAX_POINTS and not flags.sample:
        raise InputError(f"{loading.too_many(len(dataset.X))} Add --sample to show a stratified sample.")
    notices = [*table.notices, *dataset.notices, *loading.sampling_notice(len(dataset.X))]
    if advice := scale_advice(dataset, flags.task):
        notices.append(f"{advice} Consider --standardise.")
    scene = Scene().with_data(loading.from_dataset(dataset, dataset.own_test(), flags.task or "classify"))
    if choice.pca and given_columns(table, flags):  # the Data sheet has no control for this choice
        return Start(scene, notices=notices)
    source = {
        "file": {"name": name.encode(errors="replace").decode()[-MAX_NAME:], "digest": digest_of(content)},
        "sheet": flags.sheet or "",
        "task": scene.task,
        "label": dataset.choice.label or None,
        "classes": dataset.choice.classes or None,
        "columns": None if choice.pca else dataset.choice.columns,
        "rows": table.rows,
    } | {flag: getattr(flags, flag) for flag in ("decimal", "header", "pca", "standardise", "sample")}
    return Start(scene.changed(table=validated(TableSource, source)), notices=notices, file=content)
