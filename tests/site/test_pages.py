"""The site to read. It needs no Pyodide, so it is built here without the live edition."""

import re
import subprocess
import sys
from contextlib import chdir
from urllib.parse import unquote, urlsplit

import nbformat
import pytest
from bs4 import BeautifulSoup
from PIL import Image

from course_lib.checker import catalogue
from course_lib.course.site.links import live_link, slides_link
from course_lib.lessons.folders import lessons
from course_lib.lessons.source import read_source
from tools.web import hosting

pytest.importorskip("furo")
from course_lib.course.site.pages.build import write_pages

TITLE = "90 · Tea <b>& *cake* `x` {{y}}"
LESSON = r'''
# %% [markdown]
# # 90 · Tea \<b>& \*cake\* \`x\` \{\{y\}\}
#
# A cup costs $5 and a pot $10. **Is the pot worth it?** Not this part.
#
# ## 95% of "cups": $x^2$
#
# .. include:: marks.txt
#
# <script>window.ran = 1</script><img src="cup.png" alt="A cup" onerror="window.ran = 1">
# ![Far away](http://127.0.0.1:9/far.png) [Up](#95%-of-"cups":-$x^2$) [Lost](gone.ipynb)
#
# | Size | Meaning |
# | --- | --- |
# | $|e|$ | zymurgy, with $a<b$ |
#
# $$WIDE$$
#
# <details><summary>More</summary>Folded words</details>

# %% [markdown] tags=["notes"]
# speakeronly

# %%
import course_lib as cl

cups = [1, 2, 3]
print("<i>printed</i> $1$", "long" * 60)

# %%
cl.quiz("90.pot")

# %% tags=["exercise"]
total = ...

cl.exercise("90.total").check(total)

# %% tags=["solution"]
workedonly = sum(cups)
total = workedonly

# %% tags=["exercise"]
cl.writing("90.why").save("""
...
""")
'''.replace("WIDE", " + ".join(["x_1"] * 40))
EXERCISES = """
from course_lib.checker.authoring import Lesson, Mistake, Option

lesson = Lesson(__file__)
lesson.question(
    "pot", "Which?", Option("The pot", "rightonly", right=True), Option("The cup", "wrongonly")
)
lesson.exercise(
    "total",
    why="Yes.",
    hints=["Add.", "Use sum."],
    mistakes=[Mistake("counted", "len(cups)", "That counts them.")],
    also=["1 + 2 + 3"],
)
lesson.writing("why", prompt="Why?", model_answer="modelonly", points=["One.", "Two."])
"""
OWN = "lessons/90_own.html"


def read(path):
    return BeautifulSoup(path.read_bytes(), "html.parser")


def secrets_in(site):
    everything = b"".join(path.read_bytes() for path in site.rglob("*") if path.is_file())
    return set(re.findall(rb"(speaker|worked|right|wrong|model|marks)onl", everything))


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home = tmp_path_factory.mktemp("home")
    own = home / "my-lessons/src/90_own"
    own.mkdir(parents=True)
    (own / "lesson.py").write_text(LESSON, "utf-8")
    (own / "exercises.py").write_text(EXERCISES, "utf-8")
    (own / "marks.txt").write_text("marksonly")
    Image.new("RGB", (900, 40)).save(own / "cup.png")
    subprocess.run([sys.executable, "-m", "course_lib.course.cli", "build"], cwd=home, check=True)
    return home


@pytest.fixture(scope="module")
def course(home):
    with chdir(home):
        return lessons()


@pytest.fixture(scope="module")
def pages(home, course):
    write_pages(home / "pages", course, answers=False)
    return home / "pages"


@pytest.fixture(scope="module")
def visit(browser, pages):
    """Opens a page at the width of a phone, under a sub-path."""
    faults = []
    with hosting(course=pages) as host:
        tab = host.visitor(browser, viewport={"width": 390, "height": 800}).new_page()
        tab.on("pageerror", faults.append)
        tab.on("response", lambda answer: answer.status < 400 or faults.append(answer.url))
        tab.on("request", lambda r: r.url.startswith(f"{host.address}/") or faults.append(r.url))

        def open_page(path):
            tab.goto(f"{host.address}/~teacher/course/{path}")
            tab.evaluate("async () => { await MathJax.startup.promise }")
            assert faults + host.outside == []
            return tab

        yield open_page
        tab.context.close()


def test_every_lesson_is_listed_and_opens_live(pages, course):
    front = read(pages / "index.html")
    listed = sorted(link["href"] for link in front.select(".cards a"))
    assert listed == sorted(f"lessons/{lesson.name}.html" for lesson in course)
    assert [link["href"] for link in front.select(".button")] == [live_link(course[0])]
    assert front.select_one(".showpiece img")["alt"]
    for lesson in course:
        buttons = read(pages / f"lessons/{lesson.name}.html").select(".button")
        expected = filter(None, [live_link(lesson), slides_link(lesson)])
        assert [button["href"] for button in buttons] == [f"../{link}" for link in expected]


def test_the_front_page_quotes_a_lessons_question(pages):
    card = read(pages / "index.html").select_one(f'.cards a[href="{OWN}"]')
    assert card.text == TITLE
    assert card.next_sibling.text == "A cup costs $5 and a pot $10. Is the pot worth it?"


def test_every_link_and_picture_leads_somewhere(pages):
    documents = {path: read(path) for path in pages.rglob("*.html")}
    for path, document in documents.items():
        for tag in document.select("article [href], [src], link[href]"):
            target = urlsplit(tag.get("href") or tag["src"])
            file = (path.parent / unquote(target.path)).resolve() if target.path else path
            if target.scheme:
                assert tag.name == "a"
            elif not file.is_relative_to(pages / "live"):
                assert file.is_file(), (path.name, tag)
                assert not target.fragment or documents[file].find(id=target.fragment), tag


def test_every_picture_is_shown_with_its_words(pages, course):
    for lesson in course:
        cells = nbformat.read(lesson.notebook(), as_version=4).cells
        outputs = [output for cell in cells for output in cell.get("outputs", ())]
        words = {
            o.metadata["image/png"]["alt"] for o in outputs if "image/png" in o.get("data", ())
        }
        shown = {tag["alt"] for tag in read(pages / f"lessons/{lesson.name}.html").select("img")}
        assert words <= shown - {""}


def test_questions_and_exercises_point_to_the_live_page(pages, course):
    article = read(pages / OWN).article
    assert not re.search("Not attempted|Run this cell|cl\\.", article.text)
    question = " ".join(article.select_one(".question").text.split())
    assert re.match(r"Predict\. Which\? A\. The pot B\. The cup", question)
    own = next(lesson for lesson in course if not lesson.is_stock)
    pointers = article.select(".question a, .exercise a")
    assert [link["href"] for link in pointers] == [f"../{live_link(own)}"] * 3


def test_answers_stay_out(pages):
    assert secrets_in(pages) == set()


def test_answers_come_when_asked_for(home, course):
    with chdir(home):
        write_pages(home / "answered", [course[1], *(c for c in course if not c.is_stock)], True)
    assert secrets_in(home / "answered") == {b"worked", b"right", b"model"}
    folds = read(home / f"answered/lessons/{course[1].name}.html").select(".answer")
    exercises = [cell for cell in read_source(course[1].source) if cell.role == "exercise"]
    assert len(folds) == len(exercises) + len(catalogue.lesson_in(course[1]).questions)


def test_a_lessons_text_stays_text(visit):
    tab = visit(OWN)
    assert tab.title().startswith(TITLE)
    assert tab.inner_text(".sidebar-tree .current-page") == TITLE
    text = tab.inner_text("article")
    for words in ("$5 and a pot $10", ".. include:: marks.txt", "<i>printed</i> $1$", "Lost"):
        assert words in text
    assert tab.evaluate("window.ran") is None
    assert tab.locator("article img").evaluate("picture => picture.naturalWidth") == 900
    assert tab.locator("td mjx-assistive-mml").all_text_contents() == ["|e|", "a<b"]


def test_every_page_fits_a_phone_and_sets_its_formulas(visit, course):
    for path in ["index.html", *(f"lessons/{lesson.name}.html" for lesson in course)]:
        tab = visit(path)
        assert tab.evaluate("document.documentElement.scrollWidth") <= 390, path
        assert tab.locator("mjx-merror, .math:not(:has(mjx-container))").count() == 0, path


def test_search_finds_a_word_and_sets_the_formulas_beside_it(visit):
    tab = visit("search.html?q=zymurgy")
    tab.wait_for_selector(".search .context mjx-container")
    assert tab.locator(".search a").all_inner_texts() == [TITLE]


def test_plots_are_dark_on_a_dark_screen_but_not_on_paper(visit):
    tab = visit("index.html")
    filters = []
    for media, scheme in [("screen", "dark"), ("print", "dark"), ("screen", "light")]:
        tab.emulate_media(media=media, color_scheme=scheme)
        filters.append(tab.eval_on_selector(".course-plot", "p => getComputedStyle(p).filter"))
    assert [each.startswith("invert") for each in filters] == [True, False, False]


def test_folds_open_for_printing_and_close_again(visit):
    tab = visit(OWN)
    tab.evaluate("""addEventListener("beforeprint", () => {
        window.printed = document.querySelector("article").innerText })""")
    tab.pdf()
    assert "Folded words" in tab.evaluate("window.printed")
    assert "Folded words" not in tab.inner_text("article")
