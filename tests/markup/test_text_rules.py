import re

import markdown
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paperdigest.markup import as_markdown, safe
from paperdigest.markup.prose import parse
from support import Html

UNCHANGED = [
    "costs $5 to $20",
    "US$5, US$10 or $1-$2",
    "~8x fewer, p < 10^-6, S_n and T_n, f^{*} or f^{*}",
    "[CLS] <eos> #P-hard {{ x }} {% raw %} A* and B*",
    "Qwen-{0.5B, 3B} with --verbose",
    "<script>alert(1)</script> javascript:alert(1) &amp;",
]
TAGS = {"a", "em", "strong", "u", "code", "sub", "sup", "span"}
TEX = st.lists(
    st.sampled_from(
        [
            *"${}\\*`~_^<>&\"' x1",
            "**",
            "\\emph{",
            "\\href{",
            "\\url{",
            "\\frac",
            "\\text{",
            "\\(",
            "\\)",
            "\\[",
            "\\]",
            "\\cite{",
            "javascript:x",
            "https://a.org/",
            "<script>",
            "\\it ",
            "](",
            "[",
            "--",
            "\\begin{equation}",
            "\\footnote{",
        ]
    ),
    max_size=25,
).map("".join)


@pytest.mark.parametrize("text", UNCHANGED)
def test_every_character_stays(text):
    page = Html(safe.to_html(parse(text)))
    assert (page.text, page.tags) == (text, [])


@pytest.mark.parametrize(
    ("source", "html"),
    [
        (
            r"\emph{x} {\it y} \textbf{z} **X** *all*",
            "<em>x</em> <em>y</em> <strong>z</strong> <strong>X</strong> <em>all</em>",
        ),
        (
            r"\underline{Co}mposing $\textbf{Re}$al {S}ymmet{R}y Learn{ING}",
            "<u>Co</u>mposing <strong>Re</strong>al SymmetRy LearnING",
        ),
        (r"95\% B\&B Sz\"olgyenyi a---b ``so'' Frame~(ETF)", "95% B&amp;B Szölgyenyi a—b “so” Frame (ETF)"),
        (r"e.g.\ this\newline that \times 2", "e.g. this that × 2"),
        (r"\(x_t\)", '<math alttext="x_t"><msub><mi>x</mi><mi>t</mi></msub></math>'),
        (r"\[ x \]", '<math alttext="x" display="block"><mi>x</mi></math>'),
        (r"from $5 to $20 for $n$", 'from $5 to $20 for <math alttext="n"><mi>n</mi></math>'),
    ],
)
def test_tex_becomes_what_it_means(source, html):
    assert safe.to_html(parse(source)) == html


def test_formulas_have_a_plain_form():
    assert parse(r"$\mathcal{O}(n^2)$ and $\frac{a+b}{2}$").text == "O(n²) and (a+b)/2"


def test_undefined_macros_and_citations_leave_a_marked_placeholder():
    prose = parse(r"We call it \ours{} or {\method}, after \citep[p.~2]{key}.")
    assert prose.text == "We call it [ours] or [method], after [ref]."
    assert safe.to_html(prose).count('class="pd-gap"') == 3


def test_maths_that_does_not_parse_shows_its_source_and_is_reported():
    prose = parse(r"A bound of $\frac{a}{$ holds.")
    assert prose.text == r"A bound of $\frac{a}{$ holds."
    assert len(prose.problems) == 1


@pytest.mark.parametrize(
    ("source", "address"),
    [
        ("at:https://host.org/x.git.", "https://host.org/x.git"),
        (r"\url{https://host.org/a\_b}", "https://host.org/a_b"),
        (r"\href{https://host.org}{our page}", "https://host.org"),
        ("(see github.com/a/b).", "https://github.com/a/b"),
        ("https://github. com/a/b", "https://github.com/a/b"),
        ("https://github.com/a/b{the code}.", "https://github.com/a/b"),
        ("at someone.github.io/page.", "https://someone.github.io/page"),
        ("[arXiv:2403.05440]", "https://arxiv.org/abs/2403.05440"),
        ("https://host.org/wiki/A_(b), and", "https://host.org/wiki/A_(b)"),
    ],
)
def test_links_lead_to_the_right_address(source, address):
    assert Html(safe.to_html(parse(source))).links == [address]


@settings(max_examples=1500)
@given(TEX)
@pytest.mark.slow
def test_any_mix_of_markup_is_inert(source):
    html = safe.to_html(parse(source))
    page = Html(html)
    assert all(tag in TAGS or re.fullmatch(r"m[a-z]+", tag) for tag in page.tags)
    assert all(re.match("https?://", link) for link in page.links)
    assert "<script" not in html


@given(st.lists(st.sampled_from(["alpha", r"\emph{beta}", "**gamma**", r"{\bf delta}", "{Eps}", "$x$", r"\foo{zeta}"])))
def test_no_word_is_lost(pieces):
    assert parse(" ".join(pieces)).text.split() == [re.sub(r"\\\w+ ?|\W", "", piece) for piece in pieces]


@settings(max_examples=500)
@given(st.text("ab1 *_`[](){}<>&#!|\\-+.:~^$=", min_size=1).filter(str.strip))
def test_text_stays_text_in_markdown(text):
    page = Html(markdown.markdown(f"- [{as_markdown.text(text)}](x)", extensions=["extra"]))
    assert (page.text, page.tags) == (" ".join(text.split()), ["ul", "li", "a"])


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        (r"1{,}890 runs are {remarkably} fast on {0, 1}", "1,890 runs are remarkably fast on {0, 1}"),
        (r"see \hyperlink{https://host.org/x}{our page}", "see our page"),
        ("a 6.4times gain in R^{n times d}", "a 6.4× gain in R^(n×d)"),
        ("the ell_{2,1} norm", "the ℓ_(2,1) norm"),
        ("a space mathcal H of maps", "a space ℋ of maps"),
        ("it ran 3 times and is many times faster", "it ran 3 times and is many times faster"),
        ("the alpha and beta releases", "the alpha and beta releases"),
    ],
)
def test_stray_and_stripped_tex_is_repaired_only_beyond_doubt(source, shown):
    assert parse(source).text == shown


def test_a_font_without_braces_is_kept():
    assert safe.to_html(parse(r"$\mathcal H$")) == safe.to_html(parse(r"$\mathcal{H}$")) != safe.to_html(parse("$H$"))


@settings(max_examples=400)
@given(
    st.lists(
        st.sampled_from(
            [
                *"*_`#|<>&!-+:~^= ",
                "word",
                "[x](y)",
                "{: .a }",
                "{#b}",
                "1. ",
                "$x_1^*$",
                "\\emph{so}",
                "**it**",
                "https://a.org/b_c_d",
                "\\_",
                "<b>",
                "&amp;",
            ]
        ),
        max_size=14,
    )
)
def test_an_abstract_reads_the_same_through_markdown_as_in_html(pieces):
    prose = parse(" ".join(("".join(pieces) + " end").split()))
    through = Html(markdown.markdown(as_markdown.prose(prose) + "\n{: .abstract }", extensions=["extra"]))
    direct = Html(safe.to_html(prose))
    assert (through.text, through.links) == (
        direct.text,
        [as_markdown.address(link).replace("&amp;", "&") for link in direct.links],
    )
    assert [tag for tag in through.tags if tag not in ("p", "span")] == [tag for tag in direct.tags if tag != "span"]


def test_an_accent_saved_apart_from_its_letter_is_joined():
    assert parse("Poincare\u0301 maps").text == "Poincaré maps"


@pytest.mark.parametrize(
    ("source", "shown"),
    [(r"$k\!\times\!k$", "k×k"), (r"$\nicefrac{1}{2}$", "1/2"), (r"$a \text{ for $x$ } b$", "a for x b")],
)
def test_a_formula_keeps_its_letters(source, shown):
    assert parse(source).text.replace(" ", "") == shown.replace(" ", "")


def test_a_link_ends_where_the_next_sentence_was_glued_on():
    assert [run.href for run in parse("See github.com/a/b.Our code is there.").runs if run.href] == [
        "https://github.com/a/b"
    ]
