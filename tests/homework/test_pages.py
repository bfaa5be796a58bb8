"""Answers, rubrics and comments look as they do in JupyterLab, each alone, and run nothing."""

import pytest
from bs4 import BeautifulSoup

from books import ROOT
from courses import Course, Marker, find, picture, two_proofs
from learnbounds_tools.homework.masters.master import read_master
from learnbounds_tools.homework.reports.rendering import as_mathml, literal, rendered


def soup(html):
    return BeautifulSoup(html, "html.parser")


def test_markdown_is_rendered_and_leaves_mathematics_and_code_alone():
    formulas = [
        r"$a_1 * b_1 * c<d$",
        "$$x\n- y_i \\\\ z_i$$",
        r"\begin{align*}a&*b*\\c\end{align*}",
    ]
    text = "# Step\n\n| a | b |\n|-|-|\n| $|x|$ | *so* |\n\n`$a*b*c$` costs \\$5\n\n"
    page = soup(rendered(text + "\n\n".join(formulas)))
    assert page.h1.text == "Step" and [x.text for x in page("td")] == ["$|x|$", "so"]
    assert page.code.text == "$a*b*c$" and len(page("em")) == 1
    assert [x.text for x in page("p")[1:]] == formulas


@pytest.mark.parametrize("typeset", [{}, {"typeset": as_mathml}])
def test_nothing_that_could_run_or_fetch_is_left(typeset):
    text = (
        "<script>a()</script><img src=x onerror=a()><style>*{}</style></section><input>\n\n"
        '<a href="javascript:a()" id="x">a</a> ![](http://example.org/a.png) <p style="top:0">\n\n'
        r'![$"><img onerror=a()>$](x) $\text{<img src=x onerror=a()>}$ $\href{javascript:a()}{x}$'
    )
    page = soup(rendered(text, **typeset))
    assert not page.select("script, style, input, img, section, [href], [style], [id], [onerror]")


def test_inequalities_are_not_taken_for_tags():
    text = "you need a<b and c>d <see above>"
    page = soup(rendered(f"{text} <b>now</b>"))
    assert page.text.strip() == f"{text} now" and page.b.text == "now"


def test_plain_text_stays_text():
    text = r"O_Neil_ <b> *a* [b](c) $1 and $2 \(x\) &amp; # |"
    assert soup(rendered(literal(text), as_mathml)).text.strip() == text


def test_each_answer_is_typeset_alone_with_its_pictures_in_place(tmp_path, browser):
    master = two_proofs()
    find(master, "p1-text").source = r"$\newcommand{\E}{\mathrm{Mean}}$ " + "Prove it.\n\n" * 60
    course = Course(tmp_path, master=master)
    course.release()
    labelled = r"\begin{equation}\label{eq1} \E x\end{equation} By $\eqref{eq1}$."
    answers = {
        "a": rf"$\renewcommand{{\E}}{{\mathrm{{Mine}}}}$ {labelled}",
        "b": f"{labelled} ![](attachment:a%20b.png) After it.",
        "c": r'$\mmlToken{mi}[href="javascript:a()"]{x}$ <img src=x onerror="document.title=1">',
    }
    for student, words in answers.items():
        notebook = course.written("", p1=words)
        if student == "b":
            find(notebook, "p1").attachments = {"a b.png": {"image/png": picture()}}
        course.hand_in(student, notebook)
    course.grade()
    marker = Marker(course, browser)
    marker.page.set_viewport_size({"width": 1280, "height": 800})
    marker.section("b").scroll_into_view_if_needed()
    marker.section("c").locator("mjx-container").first.wait_for(state="attached")
    shown = {x: soup(marker.section(x).locator(".text").first.inner_html()) for x in answers}
    for student, word in ("a", "Mine"), ("b", "Mean"):
        assert word in shown[student].select_one("[display=block]").text
        assert not shown[student].select("merror") and "???" not in shown[student].text
    assert shown["b"].img.next_sibling == " After it." and len(shown["b"]("img")) == 1
    assert not shown["c"].select("[href], [onerror]") and marker.page.title() != "1"
    assert marker.page.get_by_text("RUBRIC", exact=True).bounding_box()["y"] < 400


def test_feedback_typesets_a_comment_and_names_questions_by_title(tmp_path):
    master = two_proofs()
    find(master, "p1-text").source = "## Question 1: a bound (4 points)\n\nProve it."
    find(master, "p2-text").source = "## Question 2: a rate (4 points)\n\nProve it."
    course = Course(tmp_path, master=master)
    course.release()
    course.hand_in("student_7_100_hw1", course.written("", p1="One.", p2="Two."))
    course.grade()
    course.mark('id,p1,p2,p2 comment\n7,3,1,"Mind $\\mu$:\n\n- this\n- that"\n')
    page = soup(course.feedback("7"))
    assert page.math.mi.text == "μ" and [x.text for x in page("li")] == ["this", "that"]
    assert [x.text for x in page("h2")] == ["Question 1: a bound", "Question 2: a rate"]
    assert "p1" not in page.main.text and not page.script
    summary = soup((course.folder / "grades/hw1-summary.html").read_bytes())
    ranked = [[x.text for x in row("td")][:3] for row in summary.table("tr")[1:]]
    assert ranked == [["Question 2: a rate", "p2", "25%"], ["Question 1: a bound", "p1", "75%"]]


@pytest.mark.slow
def test_every_public_question_has_a_title_of_its_own():
    for path in (ROOT / "homework").glob("*.ipynb"):
        titles = [x.title for x in read_master(path).questions]
        assert len(set(titles)) == len(titles)
        assert all(x.startswith("Question ") and "points" not in x[-9:] for x in titles), titles
