"""Reconstructs the scene of an earlier build of a lesson's step, with the changes that the user has made.

A build is what one press of Next shows. The texts and questions of earlier builds stay on the screen, and
their numbers must come from their own scenes: "With C = 1, the margin is 0.5" should still say C = 1 after a
later build has raised C. But when the user drags a point, that margin should follow.

The functions here therefore combine three things:

- `build`, the build whose scene is wanted;
- `open_build`, the build that the user has reached, which may be the same one;
- `user_scene`, the scene on the screen, which is that of `open_build` with the user's changes.

The result has the kernels and C of `build`, and the user's points and view options. Whatever the lesson
itself has changed between the two builds is taken back.
"""

from explorer.lessons.lesson import Build
from explorer.scene.options import Options
from explorer.scene.points import Points
from explorer.scene.scene import Scene
from explorer.views import VIEWS


def scene_for_text(build: Build, open_build: Build, user_scene: Scene, on_user_data: bool) -> Scene:
    """Return the scene from which the live numbers in the text of `build` are taken.

    `on_user_data` says that the lesson runs on the user's data, in place of the lesson's.
    """
    if on_user_data:
        scene = build.scene_with_data(user_scene.data)
    elif _has_same_data(build, open_build):
        scene = _with_user_points(build, open_build, user_scene)
    else:
        return build.scene  # The lesson has replaced the data since, so the user's changes do not apply.
    return scene.with_changes(options=scene.options | _user_options(build, open_build, user_scene))


def scene_for_question(build: Build, open_build: Build, user_scene: Scene, on_user_data: bool) -> Scene:
    """Return the scene on which the question of `build` is judged.

    It differs from `scene_for_text` in two ways. The options that the question changes are what it asks
    about, so they keep the lesson's values. And it has the user's selection, unless the lesson has selected
    other points since.
    """
    assert build.question is not None
    scene = scene_for_text(build, open_build, user_scene, on_user_data)

    change = build.question.change
    asked_options = change.options if change and change.options else {}
    lesson_options = build.scene_with_data(user_scene.data if on_user_data else None).options
    options = {name: value for name, value in scene.options.items() if name not in asked_options}
    for name in asked_options:
        if name in lesson_options:
            options[name] = lesson_options[name]
    return with_user_selection(scene.with_changes(options=options), build, open_build, user_scene)


def with_user_selection(scene: Scene, build: Build, open_build: Build, user_scene: Scene) -> Scene:
    """Return this scene of `build` with the user's selection, unless the lesson has selected others since."""
    if build.scene.selected != open_build.scene.selected:
        return scene
    return scene.with_changes(selected=[point for point in user_scene.selected if point in scene.points.id])


def _has_same_data(first: Build, second: Build) -> bool:
    """Tell whether both builds have the same points, although some may have been moved or weighed."""
    return (
        first.scene.points.id == second.scene.points.id
        and first.scene.points.target == second.scene.points.target
        and first.scene.source == second.scene.source
    )


def _with_user_points(build: Build, open_build: Build, user_scene: Scene) -> Scene:
    """Return the scene of `build` with the user's points. Both builds must have the same data."""
    points = user_scene.points
    if build.scene.points != open_build.scene.points:
        points = _undo_lesson_edits(points, build.scene.points, open_build.scene.points)
    selected = [point_id for point_id in build.scene.selected if point_id in points.id]
    data = user_scene.data.with_changes(points=points, window=user_scene.window)
    return build.scene.with_data(data).with_changes(selected=selected)


def _undo_lesson_edits(user_points: Points, earlier: Points, later: Points) -> Points:
    """Return the user's points, without the moves and weights that lead from `earlier` to `later`."""
    X = user_points.X.copy()
    weights = user_points.weights.copy()
    for row, point_id in enumerate(earlier.id):
        if point_id not in user_points.id:  # The user has removed it.
            continue
        if (earlier.X[row] != later.X[row]).any():
            X[user_points.id.index(point_id)] = earlier.X[row]
        if earlier.weight[row] != later.weight[row]:
            weights[user_points.id.index(point_id)] = earlier.weight[row]
    return Points.from_arrays(X, user_points.targets, user_points.ids, weights)


def _user_options(build: Build, open_build: Build, user_scene: Scene) -> Options:
    """Return the view's options as the user has set them, except those that the lesson has changed since."""
    view = VIEWS.get(build.scene.view or "")
    if view is None or open_build.scene.view != build.scene.view:
        return {}
    options = {}
    for option in view.options:
        is_unchanged_by_lesson = option.stored_value(build.scene) == option.stored_value(open_build.scene)
        if option.is_set(user_scene) and is_unchanged_by_lesson:
            options[option.name] = option.stored_value(user_scene)
    return options
