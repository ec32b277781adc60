import re
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paperdigest.markup import safe
from paperdigest.markup.prose import parse
from support import EXAMPLES, Html

CHILDREN = {"msub": 2, "msup": 2, "mfrac": 2, "mroot": 2, "munder": 2, "mover": 2, "msubsup": 3, "munderover": 3}


def html_of(source):
    return safe.to_html(parse(source))


def drawn(source):
    return "".join(Html(html_of(source)).text.split())


def test_a_page_shows_formulas_and_links_as_their_authors_meant(digest):
    added = (
        r"It costs \$5 per run and reaches $10^{-3}$ error in $O(n^{2})$ time. We show \begin{align*} R_T &\le "
        r"\sqrt{T \log K} \end{align*} for $\arg\max \mathscr{L}$ if $a \not= \mathbb{1}$, at github.com/k/l.Source code follows."
    )
    digest.dump("2026-01-01.jsonl", [{"id": "2601.00001", "abstract": f"{EXAMPLES[0]} {added}"}])
    digest.run("build", "--strict")
    page = digest.page("papers/2601.00001")
    assert "\\" not in page.text and "[arg]" not in page.text
    assert all(shown in page.text for shown in ("It costs $5 per run", "argmaxℒ", "a≠𝟙"))
    assert {"msqrt", "mtable"} <= set(page.tags)
    assert {link for link in page.links if "/k/" in link} == {"https://github.com/k/l"}
    assert digest.export()[0]["links"][-1] == "https://github.com/k/l"


@given(
    st.lists(
        st.sampled_from(
            [
                (r"\$5", "$5"),
                ("$10^{-3}$", "10⁻³"),
                ("$$a^{2}$$", "a²"),
                (r"\(x_{1}\)", "x₁"),
                (r"\[ y_{2} \]", "y₂"),
                (r"\begin{gather} z^{3} \end{gather}", "z³"),
                ("R^{n times d}", "R^(n×d)"),
                ("6times", "6×"),
                ("`b_{1}`", "b_{1}"),
                ("https://a.org/2times", "https://a.org/2times"),
            ]
        )
    )
)
def test_each_piece_reads_the_same_whatever_stands_before_it(pieces):
    assert parse(" and ".join(source for source, _ in pieces)).text == " and ".join(shown for _, shown in pieces)


@pytest.mark.parametrize("star", ["", "*"])
@pytest.mark.parametrize("name", ["align", "aligned", "flalign", "alignat", "eqnarray", "split", "gather", "multline"])
@pytest.mark.parametrize("around", ["%s", "$$%s$$", r"\begin{equation}%s\end{equation}"])
def test_display_environments_keep_their_rows_and_nothing_else(name, star, around):
    tab, columns = "" if name in ("gather", "multline") else "&", "{1}" if name == "alignat" else ""
    rows = rf"a {tab}\le \sqrt{{b}} \label{{one}} \\[2pt] c {tab}= d \nonumber"
    source = around % rf"\begin{{{name}{star}}}{columns} {rows} \end{{{name}{star}}}"
    assert drawn(source) == "a≤bc=d"
    assert html_of(source).count("<mtr>") == 2 and ' display="block">' in html_of(source)
    assert parse(source).text.replace(" ", "") == "a≤√b;c=d"


@pytest.mark.parametrize(
    ("formula", "plain"),
    [
        (r"\arg\max_x f(x)", "arg max_x f(x)"),
        (r"O(n\log^2 n \log(1/x))", "O(n log² n log(1/x))"),
        (r"\operatorname*{arg\,min} L", "argmin L"),
        (r"\operatorname{Top-k}(x)", "Top-k(x)"),
        (r"\tr A", "tr A"),
        (r"a \not= b \not\in C \not\equiv d \not\subset E \not\to f \not| g \not{<} h", "a≠b∉C≢d⊄E↛f∤g≮h"),
        (r"a \not\le_1 b", "a≰₁b"),
        (r"\sqrt[3]{x}", "³√x"),
        (r"\binom{n}{k}^2", "(n choose k)²"),
        (r"\mathbb{1}[x]", "𝟙[x]"),
        (r"\textbf{H$^3$DP}", "H³DP"),
        (r"x \text{ is \emph{not} y}", "x is not y"),
    ],
)
def test_a_formula_has_a_plain_form_that_says_the_same(formula, plain):
    assert parse(f"${formula}$").text == plain


@pytest.mark.parametrize(
    ("formula", "letters"),
    [
        (r"\mathscr{L}\mathscr{A}\mathcal{NP}{\cal O}", "ℒ𝒜𝒩𝒫𝒪"),
        (r"\mathbb{1}\mathbbm{1}\mathds{E}\mathbb{RP}", "𝟙𝟙𝔼ℝℙ"),
        (r"\mathfrak{su}\mathfrak{CA}", "𝔰𝔲ℭ𝔄"),
        (r"\mathbf{Wx1}\mathbf{\Theta}{\bf v}", "𝐖𝐱𝟏𝚯𝐯"),
        (r"\boldsymbol{\theta\epsilon\nabla}\bm{x}\bm{\mathcal{X}}", "𝜽𝝐𝛁𝒙𝓧"),
        (r"\mathsf{NP}\mathtt{a1}\mathit{ab}", "𝖭𝖯𝚊𝟷𝑎𝑏"),
    ],
)
def test_alphabets_need_no_attribute_that_chromium_ignores(formula, letters):
    assert drawn(f"${formula}$") == letters
    assert "mathvariant" not in html_of(f"${formula}$")


def test_upright_letters_and_styled_words_keep_their_look():
    assert html_of(r"$\mathrm{d}$") == '<math alttext="d"><mi mathvariant="normal">d</mi></math>'
    assert 'style="font-style:italic">all<' in html_of(r"$x \textit{all}$")


@pytest.mark.parametrize("formula", [r"\begin{pmatrix} a \\ b \end{pmatrix}^T", r"\binom{n}{k}_i^2"])
def test_a_script_has_one_base(formula):
    tree = ElementTree.fromstring(html_of(f"${formula}$"))
    assert all(len(node) == CHILDREN[node.tag] for node in tree.iter() if node.tag in CHILDREN)


@pytest.mark.parametrize("source", [r"$\begin{tikzcd} a & b \end{tikzcd}$", r"$\def\a{\a\a} \a$"])
def test_unknown_environments_and_definitions_are_shown_as_typed(source):
    assert (parse(source).text, len(parse(source).problems)) == (source, 1)


@pytest.mark.parametrize(
    ("source", "address"),
    [
        ("github.com/k/l.Source code follows", "github.com/k/l"),
        ("github.com/k/l.Warning: rude words", "github.com/k/l"),
        ("https://a.org/b/.We thank all", "a.org/b/"),
        ("https://me.github.io.Large-scale tests agree", "me.github.io"),
        ("https://a.org/b,and more", "a.org/b"),
        ("github.com/w/x(accessed 2026)", "github.com/w/x"),
        ("github.com/w/x(MIT)", "github.com/w/x"),
        ("https://a.org/x[last seen 2026]", "a.org/x"),
        ("github.com/w/x获取代码", "github.com/w/x"),
        ("https://a.org/x—a tool", "a.org/x"),
        ("github.com/w/Moth.jl has it", "github.com/w/Moth.jl"),
        ("github.com/w/Moth.Wpf has it", "github.com/w/Moth.Wpf"),
        ("github.com/w/Moth.Net.", "github.com/w/Moth.Net"),
        ("github.com/w/x/blob/main/README.md#use now", "github.com/w/x/blob/main/README.md#use"),
        ("(https://doi.org/10.5555/a(20)3-5).", "doi.org/10.5555/a(20)3-5"),
        ("[it](https://doi.org/10.5555/a(20)3-5)", "doi.org/10.5555/a(20)3-5"),
    ],
)
def test_a_link_ends_where_its_address_does(source, address):
    assert Html(html_of(source)).links == [f"https://{address}"]
    assert re.sub(r"\[it.*", "it", source) == parse(source).text
