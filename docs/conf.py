"""How Sphinx builds the manual. The pages are plain Markdown, so that GitHub shows them too."""

import re

CONTENTS = {
    "Students": "student/index student/handouts student/workbench student/code",
    "Teachers": """teacher/index teacher/marks teacher/submissions teacher/classroom
        teacher/worksheets""",
    "Hobbyists": "hobbyist/index hobbyist/ships",
    "Researchers": "researcher/index",
    "Contributors": """contributor/index architecture contributor/algorithms contributor/page
        contributor/manual""",
    "Reference": """reference/installing reference/command-line reference/boards
        reference/life reference/life-rules reference/rule-tables reference/life-files
        reference/discovering
        reference/maze reference/maze-generating reference/maze-files
        reference/2048 reference/2048-learning reference/2048-endgames
        reference/your-own-code reference/sweeps reference/gymnasium api
        reference/pictures reference/web reference/site
        limits benchmarks""",
    "En español": "es/index",
    "Estudiantes": "es/student/index es/student/handouts es/student/workbench es/student/code",
    "Docentes": """es/teacher/index es/teacher/marks es/teacher/submissions es/teacher/classroom
        es/teacher/worksheets""",
}

# The theme has no translations of its own.
THEME_IN_SPANISH = {
    "Back to top": "Volver arriba",
    "Next": "Siguiente",
    "On this page": "En esta página",
    "Previous": "Anterior",
    "Search": "Buscar",
}

project = "Tesela"
extensions = ["myst_parser"]
myst_heading_anchors = 3  # so that links to headings are written as on GitHub
smartquotes = False  # it would turn the -- of an option into a dash

html_theme = "furo"
html_title = "Tesela"
html_favicon = "../src/tesela/web/static/logo.svg"
html_copy_source = False
html_show_copyright = False
html_use_index = False
html_static_path = ["_theme/manual.css"]
html_css_files = ["manual.css"]
templates_path = ["_theme"]


def add_contents(app, page, source):
    """Sphinx reads the sidebar from the first page, where GitHub would show it as code."""
    if page != "index":
        return
    for caption, pages in CONTENTS.items():
        entries = "\n".join(pages.split())
        source[0] += f"\n```{{toctree}}\n:hidden:\n:caption: {caption}\n\n{entries}\n```\n"


def show_linked_code(app, page, source):
    """A link to a Python file, alone on its line, is followed by the file itself."""
    link = r"^\[.*\]\((\S+\.py)\)$"
    source[0] = re.sub(link, r"\g<0>\n\n```{literalinclude} \1\n```", source[0], flags=re.M)


def speak_spanish(app, page, template, context, doctree):
    if page.startswith("es/"):
        context["language"] = "es"
        context["gettext"] = lambda text: THEME_IN_SPANISH.get(text, text)


def setup(app):
    app.connect("source-read", add_contents)
    app.connect("source-read", show_linked_code)
    app.connect("html-page-context", speak_spanish)
