"""Stands in for a page whose lesson editor is open."""

from explorer.lessons.file_reader import parse_lesson
from explorer.lessons.step_start import refuse_file
from explorer.scene.protocol import routes
from explorer.scene.protocol.drafts import LessonDraft
from explorer.scene.protocol.lessons import LessonPosition
from explorer.scene.scene import Scene
from tests.explorer.page import Page
from tests.explorer.views.shown import Shown


class Editor:
    def __init__(self):
        self.page, self.draft, self.place, self.scene = Page(), LessonDraft(), None, Scene()

    @classmethod
    def on_copy(cls, name_or_text):
        editor = cls()
        if "\n" in name_or_text:
            place = editor.page.open(editor.scene, {"own.toml": name_or_text}).step.lesson.place
        else:
            place = LessonPosition(name=name_or_text, step=1)
        return editor.go_to(place).start("copy")

    def go_to(self, place):
        step = self.page.ask(routes.TURN, scene=self.scene, place=place, by=0, own_data=None).step
        self.place, self.scene = step.lesson.place, step.scene
        return self

    def apply(self, reaction):
        self.draft = reaction.draft or self.draft
        return self.go_to(reaction.place) if reaction.place else self

    def start(self, what, pictures=()):
        fields = {"scene": self.scene, "place": self.place, "draft": self.draft}
        return self.apply(self.page.ask(routes.EDIT_LESSON, what=what, pictures=pictures, **fields))

    @property
    def shown(self):
        return Shown(self.scene, "editor", self.page, draft=self.draft, open_place=self.place)

    def use(self, label, input=None):
        return self.apply(self.shown.use(label, input))

    def drop(self, name, content):
        files = [self.page.upload(name, content)]
        fields = {"scene": self.scene, "place": self.place, "draft": self.draft}
        return self.apply(self.page.ask(routes.OPEN, files=files, use="data", **fields).reaction)

    @property
    def text(self):
        return self.page.ask(routes.TOML, draft=self.draft).text

    @property
    def lesson(self):
        """As it is after saving and opening it."""
        return parse_lesson(self.text.encode(), "own.toml", refuse_file)
