"""Markdown and TeX become HTML in Python."""

import re
import subprocess
import sys
import time
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from explorer.ui.typesetting import markdown as typesetting_markdown
from explorer.ui.typesetting.formulas import MAX_FORMULA_LENGTH, typeset
from explorer.ui.typesetting.markdown import MAX_TEXT_LENGTH, render_markdown

THIN, MEDIUM, THICK = "0.167em", "0.222em", "0.278em"
SAFE_TAGS = {
    "span", "code", "wbr", "math", "mi", "mn", "mo", "mtext", "mspace", "mrow", "mstyle", "mpadded",
    "mphantom", "mfrac", "msqrt", "mroot", "msub", "msup", "msubsup", "munder", "mover", "munderover",
    "mtable", "mtr", "mtd",
}  # fmt: skip
SAFE_ATTRIBUTES = {
    "class", "title", "data-tex", "displaystyle", "scriptlevel", "mathvariant", "mathcolor", "mathsize",
    "lspace", "rspace", "stretchy", "symmetric", "minsize", "maxsize", "movablelimits", "accent",
    "accentunder", "linethickness", "columnalign", "width", "height", "depth", "voffset",
}  # fmt: skip


def tree(tex, is_display=False):
    formula = typeset(tex, is_display)
    assert formula.mistakes == ()
    return ElementTree.fromstring(formula.html.replace("<wbr>", ""))


def symbols(tex):
    return "".join(tree(tex).itertext()).replace("\u00a0", " ")


class MarkupCheck(HTMLParser):
    """Fails on any element or attribute that could run a script, fetch something or restyle the page."""

    def handle_starttag(self, tag, attributes):
        assert tag in SAFE_TAGS
        for name, value in attributes:
            assert name in SAFE_ATTRIBUTES or (name == "style" and value.startswith("margin-left: -"))


@pytest.mark.parametrize(
    ("tex", "expected"),
    [
        (r"\tfrac12\lVert w\rVert^2 \le a^\top b", "12‖w‖2≤a⊤b"),
        (r"\mathbf{w} \boldsymbol\alpha \mathbb R \mathbb{E} \mathcal{H} \mathbf 1", "𝐰𝜶ℝ𝔼ℋ𝟏"),
        (r"\text{50\% of {all}, if $x<0$}", "50% of all, if x<0"),
        (r"\text{Привет}\text{}", "Привет"),
        (r"\operatorname{sign}(x) \operatorname*{arg\,min}_w", "sign(x)arg\u2009minw"),
        (r"\left\langle x \middle| y \right. \bigl\{ \Big\rVert", "⟨x|y{‖"),
        (r"\underbrace{a}_{\text{b}}", "a⏟b"),
        (r"a \not= b", "a=\u0338b"),
        (r"\binom{n}{k}^2", "(nk)2"),
        (r"\begin{pmatrix} a \\[2pt] b \end{pmatrix}^\top", "(ab)⊤"),
        (r"\begin{cases} 1 & \text{if} \\ -1 & x \end{cases}", "{1if−1x"),
        (r"\begin{align} a &= b \label{x} \nonumber \end{align}", "a=b"),
        (r"a\,b\!c\quad d\hspace{.5em}e\mkern3mu f", "abcdef"),
        ("x % a remark\n + y", "x+y"),
        (r"\text{5% of} = 5%", "5% of=5%"),
        (r"x \sim y \setminus z", "x∼y∖z"),
        (r"\not{=} \not p", "=\u0338p\u0338"),
        (r"x_1 + \dots + x_n, \dots, y", "x1+⋯+xn,…,y"),
        (r"2ex - 3mm", "2ex−3mm"),
        (r"\left[ a \middle] b \middle. \right\gt", "[a]b⟩"),
        (r"\tag{1} x", "x(1)"),
        (r"x \tag*{A}", "xA"),
        (r"\text{a \textbf{b} {\it c} \(d\)}", "a b c d"),
        (r"{\bf 1 x} y \mathbf{a \mathcal H} \mathbfit v \boldsymbol{\Sigma \mathcal X}", "𝟏𝐱y𝐚ℋ𝒗𝚺𝓧"),
        (r"\begin{matrix} {c} & b \\ d & \end{matrix}", "cbd"),
        (r"\begin{bmatrix} [a] & \bf b & c \end{bmatrix}", "[[a]𝐛c]"),
        (r"\begin{aligned}[t] a &= b \\[.5 em] \end{aligned}", "a=b"),
        (r"\pmatrix{a & b \cr c & d} e", "(abcd)e"),
        (r"\cases{1 & if $x$ \cr 0 & else} e", "{1if x 0elsee"),
        (r"\genfrac[]{0pt}{}{a}{b} + {c \choose d}", "[ab]+(cd)"),
        (r"\buildrel a \over = \root 3 \of x \pmod{n}^2", "=ax3(modn)2"),
        (r"a\kern-.5em b\lower.5ex\hbox{c}\rlap{\alpha}\rule{0pt}{2ex}", "abcα"),
        ("a\\\nb", "a b"),
    ],
)
def test_common_tex_shows_its_symbols(tex, expected):
    assert symbols(tex) == expected


@pytest.mark.parametrize(
    ("tex", "widths"),
    [
        ("a - b", [MEDIUM, MEDIUM]),
        ("a = -b", [THICK, THICK]),
        (r"\lVert -b\rVert", []),
        ("{} + b", [MEDIUM, MEDIUM]),
        (r"\log x", [THIN]),
        (r"\exp(x)", []),
        ("x_{i = 1}", []),
        ("1{,}000", []),
        (r"1/\left\lVert w\right\rVert/2", []),
        (r"2\left(w\right)", [THIN]),
        (r"a \overset{!}{=} b", [THICK, THICK]),
    ],
)
def test_spaces_follow_the_rules_of_tex(tex, widths):
    assert [space.get("width") for space in tree(tex).iter("mspace")] == widths


@pytest.mark.parametrize("operator", [r"\sum", r"\min", r"\max", r"\operatorname*{argmin}"])
def test_limits_stand_below_their_operator_only_in_a_displayed_formula(operator):
    assert tree(operator + "_i", is_display=True).find(".//munder") is not None
    assert tree(operator + "_i").find(".//munder") is None
    assert tree(operator + r"\limits_i").find(".//munder") is not None


def test_an_argument_without_braces_is_one_digit():
    assert "".join(tree(r"\sqrt23").find(".//msqrt").itertext()) == "2"


def test_a_switch_holds_to_the_end_of_its_cell():
    first, second = tree(r"\begin{matrix} \displaystyle \sum_i & \sum_j \end{matrix}").iter("mtd")
    assert first.find(".//munder") is not None
    assert second.find(".//munder") is None


@pytest.mark.parametrize(
    ("tex", "written_out"),
    [
        (r"\newcommand{\R}{\mathbb{R}} \R^2", r"\mathbb{R}^2"),
        (r"\newcommand*\ip[2]{\langle #1, #2\rangle} \ip{a+b}c", r"\langle a+b, c\rangle"),
        (r"\newcommand{\n}[2][2]{\|#2\|_{#1}} \n{w} \n[1]{w}", r"\|w\|_2 \|w\|_1"),
        (r"\renewcommand{\vec}[1]{\mathbf{#1}} \vec x", r"\mathbf x"),
        (r"\def\a{\alpha} \def\b{\a x} \b", r"\alpha x"),
        (r"\def\pair(#1,#2){#2^#1} \pair(a,{b,c})", "{b,c}^a"),
        (r"\def\xy{xy} \frac\xy\xy \hat\xy", r"\frac{xy}{xy} \hat{xy}"),
        (r"\let\old\vec \renewcommand\vec[1]{\old{\mathbf #1}} \vec x", r"\vec{\mathbf x}"),
        (r"\DeclareMathOperator{\sgn}{sgn} \sgn x", r"\operatorname{sgn} x"),
        (r"\DeclareMathOperator*{\amin}{arg\,min} \amin_w", r"\operatorname*{arg\,min}_w"),
        (r"\newenvironment{v}{\begin{pmatrix}}{\end{pmatrix}} \begin{v}a\end{v}", r"\pmatrix{a}"),
        (r"\def\red#1{\textcolor{#ff0000}{#1}} \red x", r"\textcolor{#ff0000}{x}"),
        ("\\def\\a{x % remark\n} \\a", "x"),
    ],
)
def test_a_macro_looks_as_if_it_were_written_out(tex, written_out):
    def mathml(formula):
        return ElementTree.tostring(tree(formula, is_display=True)[0])

    assert mathml(tex) == mathml(written_out)


def test_a_macro_holds_in_the_rest_of_its_text_and_in_no_other():
    assert render_markdown(r"$\def\R{\mathbb R}$ In $\R$.").mistakes == ()
    assert render_markdown(r"In $\R$.").mistakes == (r"A formula has the unknown command \R.",)


def test_the_same_formula_follows_each_texts_own_macro():
    assert "<mi>x</mi>" in render_markdown(r"$\def\a{x}$ $\a$").html
    assert "<mi>y</mi>" in render_markdown(r"$\def\a{y}$ $\a$").html


def test_a_paragraph_of_definitions_leaves_no_gap():
    assert render_markdown("$\\def\\a{x}$\n\nWords").html == "<p>Words</p>\n"


def test_a_reference_shows_the_tag_of_its_labels_row():
    rows = r"$$\begin{align} a \tag{1}\label{a} \\ \label{b} b \tag{2} \end{align}$$"
    reference = render_markdown(rows + r" $\eqref{b}\ref{a}$").html.rpartition("data-tex")[2]
    assert re.findall("<mtext>(.*?)</mtext>", reference) == ["(2)", "1"]


@pytest.mark.parametrize(
    "markdown",
    [
        r"$\def\a{\a}$" + r"$\a$ " * 2000,
        r"$\def\a#1{\a{#1#1}}\a x$",
        r"$\def\a#1{" + "#1" * 2000 + r"}\a{" + "x" * 5000 + "}$",
        "$$a\n\n" * 5000,
        "[a] " * 5000 + "\n\n[a]: https://example.org/" + "x" * 25_000,
        "|a" * 200 + "\n" + "|-" * 200 + "\n" + "a\n" * 300,
    ],
    ids=["endless", "doubling", "repeated argument", "unclosed", "repeated address", "empty cells"],
)
def test_a_short_text_takes_little_time_and_gives_little_html(markdown):
    start = time.process_time()
    html = render_markdown(markdown).html
    assert time.process_time() - start < 2
    assert len(html) < 50 * len(markdown)


@pytest.mark.slow
def test_texts_that_show_nothing_cannot_fill_the_cache():
    for number in range(100):
        render_markdown(f"[{number}]: " + "x" * 49_000)
    cached = sum(map(len, typesetting_markdown._RENDERED._store))
    assert cached <= typesetting_markdown.CACHE_CHARACTERS


def test_nolimits_keeps_the_limits_beside_their_operator():
    assert tree(r"\sum\nolimits_i", is_display=True).find(".//munder") is None


def test_only_brackets_after_left_and_right_grow():
    brackets = tree(r"(a) \left[ b \right]").iter("mo")
    assert [bracket.get("stretchy") for bracket in brackets] == ["false", "false", "true", "true"]


def test_an_alignment_has_columns_that_meet():
    table = tree(r"\begin{aligned} a &= b \\ &\le c \end{aligned}").find(".//mtable")
    assert table.get("class") == "aligned"
    assert [cell.get("columnalign") for cell in table.iter("mtd")] == ["right", "left", "right", "left"]


def test_an_array_has_its_rules_where_they_were_written():
    table = tree(r"\begin{array}{|cc|c} \hline 1&2&3 \\ 4&5&6 \\ \hline 7&8&9 \end{array}").find(".//mtable")
    assert table.get("class") == "ruled-left ruled-top"
    assert [row.get("class") for row in table] == [None, "ruled", None]
    assert [cell.get("class") for cell in table[0]] == [None, "ruled", None]


@pytest.mark.parametrize(
    ("tex", "colour"),
    [
        (r"\mathbf{w}", "symbol-normal"),
        (r"\beta_1", "symbol-normal"),
        (r"\beta_0", None),
        ("w", None),
        ("M", "symbol-margin"),
        (r"\mathrm{M}", None),
        (r"\xi_i", "symbol-slack"),
        (r"\boldsymbol{\alpha}", "symbol-alpha"),
    ],
)
def test_a_symbol_has_the_colour_of_its_mark(tex, colour):
    assert tree(tex).find(".//mi").get("class") == colour


def test_a_highlight_holds_its_term():
    assert "".join(tree(r"a + \hl{C \xi}").find(".//*[@class='highlight']").itertext()) == "Cξ"


def test_only_a_long_formula_can_be_broken_over_lines():
    assert len(tree("a + b = c").findall("math")) == 1
    pieces = tree("(aaaaaa) + bbbbbb = -cccccc").findall("math")
    assert ["".join(piece.itertext()) for piece in pieces] == ["(aaaaaa)", "+bbbbbb", "=−cccccc"]


def test_a_line_breaks_neither_after_an_empty_group_nor_between_two_relations():
    pieces = tree("{} - aaaaaaaaa := bbbbbbbbb").findall("math")
    assert ["".join(piece.itertext()) for piece in pieces] == ["−aaaaaaaaa", ":=bbbbbbbbb"]


def test_the_tags_of_an_alignment_share_its_last_column():
    table = tree(r"\begin{align} a &= \textstyle b \tag{1} \\ \tag{2} c \\ d &= e \end{align}")
    rows = [["".join(cell.itertext()) for cell in row] for row in table.iter("mtr")]
    assert rows == [["a", "=b", "(1)"], ["c", "", "(2)"], ["d", "=e"]]


@pytest.mark.parametrize(("environment", "count"), [("bmatrix", 2), ("cases", 2), ("smallmatrix", 0)])
def test_each_row_of_a_full_size_matrix_has_a_strut(environment, count):
    matrix = tree(rf"\begin{{{environment}}} a & b \\ c & d \end{{{environment}}}")
    assert len(matrix.findall(".//*[@class='strut']")) == count


@pytest.mark.parametrize(
    ("tex", "reason"),
    [
        (r"\frac{1}", r"\frac lacks an argument"),
        (r"{\sqrt}", "lacks an argument"),
        ("x^^2", "^ lacks an argument"),
        ("x_", "_ lacks an argument"),
        ("x^2^3", "two superscripts"),
        ("{x", "braces do not pair up"),
        ("}x{", "braces do not pair up"),
        (r"\left( x", r"\left and \right do not pair up"),
        ("a & b", "& is allowed only"),
        (r"\begin{tabular} a \end{tabular}", "no environment tabular"),
        (r"\begin{cases} a", "do not pair up"),
        (r"\end{cases} a", "do not pair up"),
        (r"\begin{cases} a \end{aligned}", "do not pair up"),
        (r"\hspace{wide}", "needs a width"),
        (r"\alhpa", r"unknown command \alhpa."),
        (r"\mathbff{w}", r"unknown command \mathbff."),
        (r"\def\a{\a\a}\a", "expand too far"),
        (r"\newcommand{\a}[1]{#1}\a", r"\a lacks an argument"),
        (r"\newcommand{a}{b}", "needs a name"),
        (r"\newcommand{\a}[x]{b}", "number of arguments"),
        (r"\def\a#2{b}", "must be #1, #2"),
        (r"\def\a(#1){b}\a(c", r"\a lacks its )"),
        (r"\eqref{dual}", r"no formula has both a \tag and \label{dual}"),
        (r"\not{ab}", "single symbol"),
        (r"\color{#12} x", "needs a colour"),
        (r"\text{\alhpa}", r"unknown command \alhpa."),
        (r"\mathchoice{a}{b}{c}{d}", r"unknown command \mathchoice."),
        (r"\Space{1em}{1em}{0em}", r"unknown command \Space."),
    ],
)
def test_a_faulty_formula_shows_as_its_tex_and_is_reported(tex, reason):
    formula = typeset(tex)
    (mistake,) = formula.mistakes
    assert reason in mistake
    error = ElementTree.fromstring(formula.html)
    assert error.get("class") == "math-error"
    assert error.text == tex


def test_each_unknown_command_is_named_once():
    assert len(typeset(r"\alhpa + \btea + \alhpa").mistakes) == 2


@pytest.mark.parametrize(
    "tex",
    [
        "x" * (MAX_FORMULA_LENGTH + 1),
        "{" * 2000 + "x" + "}" * 2000,
        r"\sqrt" * 1500 + " x",
        r"\left(" * 700 + "x" + r"\right)" * 700,
        r"\frac" * 1500 + "11",
        r"\text{$" * 1000 + "x" + "$}" * 1000,
    ],
    ids=["long", "braces", "roots", "brackets", "fractions", "texts"],
)
def test_a_huge_or_deeply_nested_formula_is_refused_quickly(tex):
    start = time.process_time()
    formula = typeset(tex)
    assert time.process_time() - start < 1
    assert formula.mistakes
    assert len(formula.html) < 2000


def test_a_huge_text_is_refused():
    assert "50,000 characters at most" in render_markdown("$x$ " * MAX_TEXT_LENGTH).html


@pytest.mark.parametrize(
    "tex",
    [
        r"\text{<img src=x onerror=alert(1)>}",
        r"\text{&lt;b&gt; &#x3c;b&#x3e;}",
        r'\operatorname{<b>} <i> " onclick="x',
        r"\href{javascript:alert(1)}{x}",
        r'\color{red" onclick="x} y',
        r"\textcolor{url(x)}{y}",
        r"\style{position:fixed}{x}",
        r"\class{problem}{x}",
        r"\cl\label{}ass{problem}{x}",
        r"\left\style{position:fixed} x \right)",
        r"\unicode{3c}b\unicode{3e}",
        r"\hspace{-1em;position:fixed}",
        r"\def\c{\class}\c{problem}{x}",
        r"\let\c\class \c{problem}{x}",
        r"x\tag{<b>}\label{<i>}",
        r"\nonsense</code><script>",
    ],
)
def test_tex_cannot_become_markup(tex):
    html = typeset(tex).html
    MarkupCheck().feed(html)
    assert 'class="problem"' not in html


FRAGMENTS = [
    *"{}^_&$%#~'<>\"[]()|.,-+x1 \n\\", "\\\\", "&#x110000;", "&#xd800;",
    *(rf"\{name} " for name in ["frac", "sqrt", "left", "right", "middle", "big", "text", "hl", "not"]),
    *(rf"\{name} " for name in ["color", "kern", "limits", "sum", "hat", "mathop", "mathbf", "over"]),
    r"\begin{array}", r"\end{array}", r"\begin{aligned}", r"\end{aligned}", r"\operatorname", r"\rlap{",
    r"\hline ", r"\def\a", r"\a ", r"\let", r"\newcommand", "#1", r"\tag", r"\label", r"\ref", r"\bf ",
]  # fmt: skip


@settings(max_examples=500, deadline=None)
@given(st.lists(st.sampled_from(FRAGMENTS), max_size=8).map("".join))
def test_any_tex_gives_safe_html_and_no_exception(tex):
    html = typeset(tex).html
    MarkupCheck().feed(html)
    html.encode()  # This fails on a lone surrogate.


def test_html_in_markdown_stays_text_and_a_script_link_is_dead():
    html = render_markdown("<img src=x> [a](javascript:alert(1)) <javascript:alert(1)>").html
    assert "<img" not in html
    assert "href" not in html


@pytest.mark.parametrize("markdown", ["[a](https://example.org)", "See https://example.org."])
def test_a_link_opens_in_a_new_tab(markdown):
    assert '<a href="https://example.org" target="_blank" rel="noopener">' in render_markdown(markdown).html


def test_a_table_holds_formulas():
    assert '<td><span class="math"' in render_markdown("| a |\n|---|\n| $x$ |").html


def test_a_norm_keeps_its_double_bars_in_a_table():
    assert render_markdown("| a |\n|---|\n| $\\|w\\|$ |").html.count("‖") == 2


def test_one_tilde_or_two_strike_words_through():
    assert render_markdown("~a~ ~~b~~").html == "<p><s>a</s> <s>b</s></p>\n"


def test_two_displayed_formulas_can_share_a_line():
    assert re.findall('data-tex="(.*?)"', render_markdown("$$a$$ and $$b$$").html) == ["a", "b"]


def test_a_displayed_formula_can_interrupt_a_quotation():
    assert "<li>" not in render_markdown("> Then\n> $$\n> a\n> + b\n> $$").html


def test_dollar_signs_in_a_block_of_code_stay_as_they_are():
    assert render_markdown("```\n$$\na\n$$\n```").html == "<pre><code>$$\na\n$$\n</code></pre>\n"


def test_a_footnote_has_no_link_that_would_change_the_address():
    html = render_markdown("a[^1]\n\n[^1]: note").html
    assert "a<sup>1</sup>" in html
    assert "href" not in html


def test_a_picture_has_its_name_but_no_address():
    assert '<img alt="b" data-picture="a.png">' in render_markdown("![b](a.png)").html
    assert "src=" not in render_markdown("![b](data:image/png;base64,AAAA)").html


def test_two_dollar_signs_display_a_formula_whose_rows_may_begin_with_a_plus():
    html = render_markdown("Then\n$$\na\n+ b\n$$\nholds.").html
    assert 'class="math display"' in html
    assert "<li>" not in html


def test_code_and_escaped_dollar_signs_are_no_formulas():
    assert render_markdown(r"`$x$` costs \$5 or \$6").html == "<p><code>$x$</code> costs $5 or $6</p>\n"


def test_the_apps_start_does_not_import_the_libraries():
    script = "import sys; from explorer.server.app import create_app; create_app(); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert not {"latex2mathml", "markdown_it"} & set(modules.stdout.split())
