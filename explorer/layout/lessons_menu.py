"""Builds the toolbar's Lessons menu, which shows the lessons as a course."""

from dash import html

from explorer.layout.elements import data_attributes, menu, menu_section, text_button
from explorer.lessons.library_files import HOMEWORK_FOLDER, ROUTES_FOLDER, built_in_tables, lesson_tables
from explorer.lessons.syllabus import BUILDS_ON, CORE, FIRST_LESSON, estimated_minutes
from explorer.service.startup_settings import StartupSettings


def lessons_menu(start: StartupSettings) -> html.Details:
    tables = built_in_tables()
    numbers = {name: number for number, name in enumerate(tables)}  # The first lesson has none.

    def entry(name: str, title: str, minutes: int | None) -> html.Button:
        details = [] if minutes is None else [f"{minutes} min"]
        if name in BUILDS_ON:
            details.append(f"needs lesson {numbers[BUILDS_ON[name]]}")
        number = str(numbers[name]) if numbers.get(name) else None
        attributes = data_attributes(action="lesson", value=name, number=number, details=" · ".join(details))
        tooltip = f"It builds on “{tables[BUILDS_ON[name]]['title']}”." if name in BUILDS_ON else None
        return html.Button(title, title=tooltip, **attributes)

    own = [
        text_button(lesson.title, "lesson", name)
        for name, lesson in start.lessons.items()
        if name not in tables
    ]
    lessons = {name: entry(name, table["title"], estimated_minutes(table)) for name, table in tables.items()}
    core = [lessons.pop(name) for name in (FIRST_LESSON, *CORE)]
    routes = [
        entry(name, table["title"], estimated_minutes(table))
        for name, table in lesson_tables(ROUTES_FOLDER).items()
    ]
    practice = [entry(name, table["title"], None) for name, table in lesson_tables(HOMEWORK_FOLDER).items()]
    practice.append(text_button("Exercise by hand…", "sheet", "exercise"))
    drafting = [
        text_button("Edit a copy", "edit-copy"),
        text_button("Add this scene as a step", "add-step"),
        text_button("Your lesson…", "edit-draft"),
    ]
    sections = [menu_section(own, "For this course")] if own else []
    sections += [
        menu_section(core, "The core"),
        menu_section(routes, "Ready routes"),
        menu_section(practice, "Practice"),
        menu_section(drafting, "Make your own"),
        menu_section(list(lessons.values()), "Further topics"),
    ]
    return menu("Lessons", sections)
