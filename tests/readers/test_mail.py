"""Saved mail: its papers are published, and nothing else of it is."""

import base64
import json
import textwrap
from dataclasses import replace
from email.message import EmailMessage
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paperdigest.errors import DigestError
from paperdigest.readers import read_dump, read_mail
from paperdigest.readers.identity import own_id, text_id
from paperdigest.readers.mail import bodies, links
from support import SHARED, corpus, files_of, git

KETTLES = (
    "Water seems slow to boil when a kettle is watched, but the effect has never been measured. We record 400 kettles "
    "in an invented village, with and without an observer. Watched kettles boil 3% sooner, and a simple model of "
    "draughts explains most of the difference."
)
SHEEP = (
    "Sleepers count imaginary sheep, yet nobody knows how large the flocks grow. We introduce Fold, a method that "
    "estimates their size from breathing alone. In a trial with ninety volunteers it lowers the error by 41% and runs "
    "on a bedside clock."
)
TITLES = "Watched Kettles Boil Sooner", "Estimating Flocks of Imaginary Sheep"
FIRST, SECOND = (f"{title}\n{abstract}" for title, abstract in zip(TITLES, (KETTLES, SHEEP), strict=True))
BOTH = [(TITLES[0], KETTLES), (TITLES[1], SHEEP)]
HEADERS = (
    "From: Olga Hushsender <olga@lab.example>\nTo: Petra Hushreader <petra@uni.example>\nSubject: Hush subject\n"
    "Date: Fri, 02 Jan 2026 23:30:00 -0800\n"
)
NOTE = "Petra, these are the two that I meant. Keep it quiet, but the hush grant will be turned down, so call me."
LETTERS = [
    NOTE,
    "The appointment at the hush clinic is confirmed for the ninth. Patients should bring an insurance card, a list of medicines and the results of the last blood test, and should arrive ten minutes early at the second floor.",
    "I finally read the kettle paper. They propose a simple model and the results show a 3% effect, but honestly the evaluation looks weak to me and I suspect that the hush data was made up. Tom reviewed it and wanted it rejected.",
    "We regret that the hush proposal was not accepted. We received a record number of applications this year, and the reviewers found the evaluation of the method insufficient. The decision of the committee is final and will not be discussed.",
    "This message and any attachments are intended solely for the hush addressee. Any use, disclosure or copying is prohibited. The university accepts no liability for damage caused by viruses, and processes data as the law requires it to.",
    "Liebe Petra, anbei die Studie, von der ich erzählt habe. Die Ergebnisse sind spannend, aber bitte behalte das hush für dich, bis der Antrag durch ist. Viele Grüße aus Bonn und bis bald.",
    "Storage for the hush account has reached 95% of its quota. Files older than ninety days are removed from the system, and data that is needed for experiments should be moved to the archive. Requests for an increase can be made at the service desk.",
    "The hush house on the corner has been sold at last, and the new owners move in before the winter. The old lady who lived there has gone to a home by the sea, close to a niece. The garden is to be dug up for a garage, which the whole street dislikes, and a petition is going round.",
    "We measured the rooms of the hush flat near the station at the viewing. The piano fits, just, but the landlord asks for three months of rent as a deposit, and the bank has refused to lend any more.",
    "Hush is off.",
    "Hush Project Weekly",
    "Hi Hushreader,",
    "Olga Hushsender\nRoom 4, Hush Building\n+44 20 7946 0958",
]


def mail(body, kind="text/plain", more=""):
    return f"{HEADERS}{more}Content-Type: {kind}; charset=utf-8\n\n{body}\n".encode()


def multipart(subtype, *parts, boundary="cut"):
    body = "".join(f"--{boundary}\n{part}\n" for part in parts)
    return f"Content-Type: multipart/{subtype}; boundary={boundary}\n\n{body}--{boundary}--\n"


def part(body, kind="text/plain", name=""):
    return (
        f"Content-Type: {kind}\n"
        + (f"Content-Disposition: attachment; filename={name}\n" if name else "")
        + f"\n{body}"
    )


def mailbox(*mails):
    return b"".join(b"From olga@lab.example Fri Jan  2 10:00:00 2026\n" + each + b"\n" for each in mails)


def wrapped(text, width=72):
    return "\n".join(textwrap.fill(line, width, break_on_hyphens=False) for line in text.split("\n"))


def quoted(text):
    return textwrap.indent(wrapped(text), "> ", lambda line: True)


def records(data):
    dump = read_dump("a.eml", data)
    assert "hush" not in repr(dump).lower()
    return dump.records


def papers(data):
    return [(record.title, record.abstract) for record in records(data)]


def stored(digest):
    return sorted(path.name for path in (digest.folder / "content/dumps").iterdir())


RIS = f"TY  - JOUR\nTI  - {TITLES[1]}\nAU  - García López, José\nAB  - {SHEEP}\nUR  - https://doi.org/10.5555/sheep?u=hush\nER  -"
FORWARD = "From: Hush List <list@x.example>\nSent: Friday\nTo: Olga Hushsender\nSubject: Hush sheep and flocks"
SHAPES = {
    "two dashes": mail(f"{FIRST}\n--\n{SECOND}"),
    "signature": mail(f"{FIRST}\n\n{SECOND}\n-- \nHush lab. {KETTLES.replace('kettle', 'pot')}"),
    "forward under a signature": mail(f"{FIRST}\n\n-- \nHush\n\n---------- Forwarded message ---------\n{FORWARD}\n\n{SECOND}"),
    "forward with headers alone": mail(f"{FIRST}\n\n-- \nHush\n________________\n{FORWARD}\n\n{SECOND}"),
    "forward in German": mail(f"{FIRST}\n\n-- \nHush\n\nVon: Hush\nBetreff: Hush sheep\n{SECOND}"),
    "reply": mail(f"{FIRST}\n-- \nHush\n\nAm Freitag schrieb Hush:\n" + quoted(f"{NOTE}\n\n{SECOND}\n\nBest,\nHush")),
    "no blank lines": mail(wrapped(f"Hi Petra,\n{FIRST}\n{SECOND}\nThe hush lab is closing.\nOlga Hushsender")),
    "note in the abstract's line": mail(f"{FIRST} Call me about hush tonight.\n\n{SECOND}"),
    "note that leads in": mail(f"{TITLES[0]}\nPetra, the hush one is: {KETTLES} Olga\n\n{SECOND}"),
    "lines of a newsletter": mail(f'<div style="display: none">Hush: watched kettles</div><p><a href="https://arxiv.org/abs/2601.00001">{TITLES[0]}</a>: {KETTLES}<p>Share hush<h3>{TITLES[1]}</h3><p>Picked by Hush<p>{SHEEP}<p>Olga<br>https://hushsender.github.io &#{"9" * 5000};', "text/html"),
    "short fields": mail(f"Title: {TITLES[0]}\nAbstract: {KETTLES}\nComments: hush\n\n{SECOND}\n\nSummary: hush is off"),
    "words under an export": mail(f"PMID- 1\nTI  - {TITLES[0]}\nFAU - Fable, Ada\nAB  - {KETTLES}\n\nPMID- 2\nTI  - {TITLES[1]}\nFAU - Fable, Ada\nAB  - {SHEEP}\n\nBest,\nHush"),
    "a meeting's fields": mail(f"Venue: Hush room\nDate: 9 March 2026\n{FIRST}\n\n{SECOND}\nSubject: hush\n\nBye!\nVenue: Hush house"),
    "comment under a title": mail(f"{TITLES[0]}\n\nI hate this hush one.\n\n{KETTLES}\n\n{SECOND}"),
    "labels": mail(f"Title: {TITLES[0]}\nAbstract: {KETTLES}\nSent from hush\n\nTitle: {TITLES[1]}\nAbstract:\n{SHEEP}\n\n{NOTE}"),
    "later inline part": HEADERS + multipart("mixed", part(FIRST), part("GIF89a", "image/gif", "hush.gif"), part(SECOND)),
    "attached export": HEADERS + multipart("mixed", part(FIRST), part(RIS, "application/octet-stream", "hush.ris")),
    "attached mail": HEADERS + multipart("mixed", part(FIRST), part(mail(SECOND).decode(), "message/rfc822")),
    "mail as a file": HEADERS + multipart("mixed", part(FIRST), part(mail(SECOND).decode(), "application/x-any", "a.eml")),
    "other attachments": HEADERS + multipart("mixed", part(f"{FIRST}\n\n{SECOND}"), part("%PDF-1.4", "application/pdf", "hush.pdf"), part('[{"a": ', "application/json", "hush.json"), part(f"name,description\nHush,{LETTERS[4].replace(',', '')}", "text/csv", "hush.csv")),
    "digest": HEADERS + multipart("digest", f"\n{HEADERS}\n{FIRST}\n-- \nHush", f"\n{HEADERS}\n{SECOND}"),
    "empty alternative": HEADERS + multipart("alternative", part("Open hush in a browser."), part(f"<h2>{TITLES[0]}</h2>{KETTLES}<h2>{TITLES[1]}</h2>{SHEEP}", "text/html")),
    "equal alternatives": HEADERS + multipart("alternative", part(f"{FIRST}\n\n{SECOND}"), part(f"<pre>{FIRST}\n\n{SECOND}</pre>", "text/html")),
    "odd HTML": mail(f"<![foo]><title>Hush</title><div>{TITLES[0]}<br>{KETTLES}</div>-- <br>Hush<blockquote><b>{TITLES[1]}</b><p>{SHEEP}</blockquote><a <!-- hush", "text/html"),
    "brackets in a header": mail(f"{FIRST}\n\n{SECOND}", "text/plain; " + "(" * 500),
    "mailbox": mailbox(mail(FIRST), mail(LETTERS[1]), mail(SECOND)),
    "Apple's": b"1234\n" + mail(f"{FIRST}\n\n{SECOND}\n\n<plist><string>hush</string></plist>"),
    "UTF-16": mail(f"{NOTE}\n\n{FIRST}\n\n{SECOND}").decode().encode("utf-16"),
}  # fmt: skip


@pytest.mark.parametrize("name", SHAPES)
def test_each_shape_of_mail_gives_its_papers_alone(name):
    data = SHAPES[name]
    assert papers(data if isinstance(data, bytes) else data.encode()) == BOTH


@given(
    st.lists(st.sampled_from(["", *LETTERS]), min_size=3, max_size=3), st.sampled_from([60, 72, 9999]), st.booleans()
)
def test_no_letter_around_the_papers_is_published(letters, width, has_titles):
    first, second = (FIRST, SECOND) if has_titles else (KETTLES, SHEEP)
    body = wrapped("\n\n".join([letters[0], first, letters[1], second, letters[2]]), width)
    assert papers(mail(body)) == (BOTH if has_titles else [("", KETTLES), ("", SHEEP)])


@pytest.mark.parametrize(
    "abstract",
    [
        KETTLES.replace("We record", "We ask whether you get the same in rain. We record"),
        "Background: Kettles are watched.\n\nMethods: We timed 400 of them in a village.\n\nResults: Watched ones boiled 3% sooner than the others did.\n\nConclusions: Patience is not needed.",
        "I show that watched kettles boil sooner. Using data on 400 households, I estimate the causal effect of attention on temperature, and I find evidence of a significant increase. A simple theoretical model predicts the same distribution of outcomes.",
        "Diese Studie untersucht, ob beobachtete Kessel langsamer kochen. Mit einer neuen Methode wurden Daten aus 400 Küchen eines erfundenen Dorfes erhoben. Die Ergebnisse zeigen, dass ein einfaches Modell der Zugluft den größten Teil des Unterschieds erklärt.",
        "本文研究被注视的水壶是否烧得更慢。我们提出一种新的测量方法，并在一个虚构村庄的四百个厨房中进行实验。结果表明，被注视的水壶反而更早沸腾，一个简单的气流模型可以解释大部分差异。",
    ],
)  # fmt: skip
def test_abstracts_in_other_styles_are_kept(abstract):
    assert papers(mail(f"{NOTE}\n\n{abstract}\n\n{LETTERS[4]}")) == [("", " ".join(abstract.split()))]


@pytest.mark.parametrize("letter", LETTERS, ids=range(len(LETTERS)))
def test_a_letter_alone_holds_no_paper(letter):
    assert papers(mail(wrapped(letter))) == []


def test_a_record_vouches_for_a_text_that_could_not_stand_alone():
    short = "A simple theoretical model of draughts explains why watched kettles boil sooner in the cold kitchens of one village."
    assert papers(mail(short)) == []
    for body in (f"{TITLES[0]}\nhttps://arxiv.org/abs/2601.00001\n{short}", f"Title: {TITLES[0]}\nAbstract: {short}"):
        assert papers(mail(body)) == [(TITLES[0], short)]


def test_the_link_and_title_of_what_is_left_out_go_to_no_other_paper():
    doubtful = (
        "Maybe the hush model of pots is pretty good, as the data and the analysis suggest, but nobody has tried it."
    )
    body = f"Pots and Their Model\n{doubtful}\n\nhttps://arxiv.org/abs/2601.00001\n\n{SHEEP}\n\nhttps://arxiv.org/abs/2601.00002"
    assert [(r.title, r.arxiv_id) for r in records(mail(body))] == [("", "2601.00002")]


def test_a_title_with_a_colon_is_not_one_more_header_of_a_forward():
    assert papers(mail(f"{FORWARD}\nFold: {SECOND}")) == [(f"Fold: {TITLES[1]}", SHEEP)]


@pytest.mark.parametrize(
    "header",
    [
        "Content-Type: text/plain; charset=idna",
        "Content-Type: text/plain; charset=hex",
        "Content-Type: text/plain; charset*=a\0b''x",
        "Content-Type: text/plain; name*=a\0b''x; format*=idna''%ff",
        "Content-Type: text/plain; name*=a; name*0=b",
        "Content-Type: text/plain; name*" + "9" * 5000 + "=a",
        "Content-Type: multipart/mixed",
        "Content-Type: multipart/mixed; boundary*=a; boundary*0=b",
        "Content-Transfer-Encoding: x-unknown é",
        "Cc: =?nothing?q?=ff?= =?utf-8?b?a?= é",
    ],
    ids=range(10),
)
def test_a_damaged_header_does_not_stop_the_reading(header):
    assert papers(f"{HEADERS}{header}\n\n{FIRST}\n".encode()) == BOTH[:1]


def test_a_note_between_two_abstracts_does_not_join_them():
    assert papers(mail(f"{FIRST}\n\nAnd this hush one:\n\n{SHEEP}")) == [BOTH[0], ("", SHEEP)]


@pytest.mark.parametrize("line_end", [b"\r", b"\r\n", b" \n"])
def test_a_mail_is_read_whatever_ends_its_lines(line_end):
    message = EmailMessage()
    message.set_content(KETTLES, cte="quoted-printable")
    assert papers((HEADERS.encode() + message.as_bytes()).replace(b"\n", line_end)) == [("", KETTLES)]


def test_flowed_text_is_joined_as_its_header_says():
    body = "\n".join(f"> {KETTLES[start : start + 50]} " for start in range(0, len(KETTLES), 50)).rstrip()
    assert papers(mail(f"{body}\n-- \n{SHEEP}", "text/plain; format=Flowed; DelSp=yes")) == [("", KETTLES)]


@given(
    st.lists(st.tuples(st.integers(0, 2), st.text("ab >-", min_size=1).filter(lambda text: text[-1] != " "))),
    st.integers(4, 9),
)
def test_flowing_can_be_undone(paragraphs, width):
    lines = []
    for quotes, text in paragraphs:
        pieces = [text[start : start + width] for start in range(0, len(text), width)]
        lines += [">" * quotes + " " + piece + " " for piece in pieces[:-1]] + [">" * quotes + " " + pieces[-1]]
    assert bodies.flowed_lines("\n".join(lines), deletes_space=True) == (paragraphs or [(0, "")])


@pytest.mark.parametrize("quote_mark", ["", "> "])
def test_a_mailbox_gives_back_a_line_that_starts_with_from(quote_mark):
    lines = [*textwrap.wrap(f"{KETTLES} We call the model Far", 70), "From Boiling."]
    body = textwrap.indent("\n".join(lines), quote_mark).replace("\nFrom", "\n>From")
    assert papers(mailbox(mail(body))) == [("", " ".join(lines))]


def test_a_mailbox_gives_back_such_a_line_in_an_attachment():
    export = RIS.replace("\nUR", "\n>From sheep to goats.\nUR")
    data = (HEADERS + multipart("mixed", part(export, name="a.ris"))).encode()
    assert papers(mailbox(data)) == [(TITLES[1], f"{SHEEP} From sheep to goats.")]


ARXIV, DOI = "https://arxiv.org/abs/2601.00001", "https://doi.org/10.5555/kettle.1"
LINKS = {
    f"{ARXIV}v2?utm_source=hush#hush": ARXIV,
    "http://hush:hush@arxiv.org/abs/2601.00001": ARXIV,
    "https://arxiv.org/pdf/2601.00001v1.pdf": "https://arxiv.org/pdf/2601.00001",
    "https://huggingface.co/papers/2601.00001?utm=hush": ARXIV,
    "https://dx.doi.org/10.5555/kettle.1?hush": DOI,
    "https://doi.org/10.5555/kettle.1&u=hush": DOI,
    "https://doi.org/10.5555/kettle.1;jsessionid=hush": DOI,
    "https://hush.proxy.example/doi/full/10.5555/kettle.1": DOI,
    "https://click.example/doi/10.5555/kettle.1/hush": "",
    f"https://r.awstrack.me/L0/{quote(DOI, safe=':')}/1/hush/hush=391": DOI,
    f"https://click.example/hush/{ARXIV}/hush": ARXIV,
    f"https://click.example/hush/{DOI}/hush": "",
    f"https://eur01.safelinks.protection.outlook.com/?url={quote(DOI, safe='')}&data=hush": DOI,
    f"https://www.google.com/url?q={DOI}&usg=hush": DOI,
    f"https://urldefense.com/v3/__{DOI}__;!!hush$": DOI,
    "https://urldefense.proofpoint.com/v2/url?u=https-3A__doi.org_10.5555_kettle.1&d=hush": DOI,
    "https://www.cell.com/cell/fulltext/S0092-8674(26)00001-1?dgcid=hush": "https://www.cell.com/cell/fulltext/S0092-8674(26)00001-1",
    "https://www.nature.com/articles/s41586-026-1/hush": "https://www.nature.com/articles/s41586-026-1",
    "https://www.sciencedirect.com/science/article/pii/S01;jsessionid=hush": "https://www.sciencedirect.com/science/article/pii/S01",
    "https://openreview.net/forum?referrer=hush&id=aB3": "https://openreview.net/forum?id=aB3",
    "https://github.com/kettle/code/invitations/hush": "https://github.com/kettle/code",
    "https://github.com/notifications/hush": "",
    "https://www.nature.com/unsubscribe/hush": "",
    "https://links.nature.com/articles/hush": "",
    "https://nature.com.hush.example/articles/s1": "",
    "https://substack.com/redirect/hush?j=hush": "",
    "https://hush.list-manage.com/track/click?u=hush": "",
    "https://bit.ly/hush": "",
    "https://docs.google.com/document/d/hush/edit": "",
    "https://example.org/papers/hush": "",
    "https://[hush/": "",
    "https://r.example/?u=" * 1200 + "https://example.org/hush": "",
}  # fmt: skip


@pytest.mark.parametrize(("link", "kept"), LINKS.items(), ids=range(len(LINKS)))
def test_a_link_is_made_anew_or_dropped(link, kept):
    assert links.public(link) == kept
    for data in (mail(f'<h2><a href="{link}">{TITLES[0]}</a></h2><p>{KETTLES}', "text/html"), mail(f"{TITLES[0]} <{link}>\n{KETTLES}"), mail(f"{FIRST}\n{link}")):  # fmt: skip
        if "[" not in link:
            [record] = records(data)
            assert (record.title, record.abstract, record.url or record.pdf_url or record.code_url) == (*BOTH[0], kept)


def test_an_abstract_keeps_only_public_links():
    sentence = "Code is at github.com/kettle/code, data at www.hush.example/d or from olga.hush@lab.example (https://t.co/hush)."
    assert papers(mail(f"{KETTLES} {sentence}")) == [
        ("", f"{KETTLES} Code is at github.com/kettle/code, data at or from.")
    ]


@given(
    st.lists(st.sampled_from(["?u=", "&x=", "/", "%2F", "#", "https://", "a.example", ARXIV, "hush", "(", ")", "@"]))
)
def test_no_token_survives_in_a_link(pieces):
    assert "hush" not in links.public("https://r.example/" + "".join(pieces))


def test_add_stores_the_papers_and_nothing_private_reaches_any_file(digest, tmp_path):
    file = tmp_path / "Hush subject.eml"
    file.write_text(HEADERS + multipart("mixed", part(f"{NOTE}\n\n{FIRST}\n{ARXIV}?u=hush\n\n{LETTERS[3]}"), part(RIS, name="hush.ris")))  # fmt: skip
    told = digest.run("add", file).stderr
    assert "left out “Petra, these are the two" in told and "2 new papers, 0 repeats, 2 blocks set aside" in told
    assert stored(digest) == ["2026-01-02-mail.json"]
    dump = read_dump("a.json", (digest.folder / "content/dumps/2026-01-02-mail.json").read_bytes())
    assert [replace(r, line=None, former_ids=()) for r in dump.records] == [
        replace(r, former_ids=()) for r in records(file.read_bytes())
    ]
    assert [(p["id"], p["authors"], p["doi"]) for p in digest.export()] == [
        ("2601.00001", [], None),
        (own_id(dump.records[1]), ["José García López"], "10.5555/sheep"),
    ]
    assert "Nothing was added" in digest.run("add", file).stderr and len(stored(digest)) == 1
    assert "warning" not in digest.run("build", "--strict").stderr
    assert not [name for name, data in files_of(digest.folder).items() if b"hush" in (name.encode() + data).lower()]


def test_a_paper_of_no_known_kind_is_stored_as_one(digest):
    table = f"title,authors,journal,volume,type,abstract\n{TITLES[1]},Ada Fable,Flocks,3,note,{SHEEP.replace(',', '')}"
    digest.run("add", digest.write("a.eml", HEADERS + multipart("mixed", part(table, "text/csv", "a.csv"))))
    assert "@misc{" in digest.run("export", "--format", "bibtex").stdout


def test_add_shows_the_text_that_it_is_unsure_of(digest):
    doubtful = "Maybe the model of pots is good, as the data and the analysis suggest, but nobody has ever tried it on the hush."
    told = " ".join(digest.run("add", digest.write("a.eml", mail(f"{doubtful}\n\n{KETTLES}"))).stderr.split())
    assert f"put its paper in a text file and add that. {doubtful}" in told
    assert f"delete it from the dump. {KETTLES}" in told


def test_the_same_papers_in_another_day_s_mail_are_that_day_s_too(digest):
    for day in (b"02 Jan", b"05 Jan"):
        digest.run("add", digest.write("a.eml", mail(FIRST).replace(b"02 Jan", day)))
    assert stored(digest) == ["2026-01-02-mail.json", "2026-01-05-mail.json"]


def test_add_refuses_a_mail_without_papers(digest):
    told = digest.run("add", digest.write("a.eml", mail(LETTERS[1])), status=1).stderr
    assert "The appointment at" in told and "a.eml: the file holds no abstract" in told and not stored(digest)


def test_a_scholar_alert_is_never_stored_even_as_a_page(digest):
    link = f"https://scholar.google.com/scholar_url?url={ARXIV}&amp;scisig=hush"
    page = f'<html><![foo]><h3><a href="{link}" class="gse_alrt_title">{TITLES[0]}</a></h3><div>A Fable - Pots, 2026</div><div class="gse_alrt_sni">Water seems slow to boil …</div><p>Sent to hush.'
    digest.run("add", digest.write("2026-01-03 hush.html", page))
    [text] = files_of(digest.folder / "content/dumps").values()
    assert [(row["title"], row["authors"], row["arxiv_id"]) for row in json.loads(text)] == [(TITLES[0], ["A Fable"], "2601.00001")]  # fmt: skip
    assert b"hush" not in text and stored(digest) == ["2026-01-03-mail.json"]


# With the text that a release took for each paper's abstract, whose id was its address.
TRACKED = "https://news.example/articles/hush"
ENCODED = base64.encodebytes("\n\n".join([SHEEP, *LETTERS]).encode()).decode()
EARLIER = {
    "a footer joined to it": (mail(f"{FIRST}\n\n{SECOND}\n\n{LETTERS[4]}"), f"{SHEEP} {LETTERS[4]}"),
    "a link that is now dropped": (mail(f"{SHEEP} See {TRACKED}?u=1234 for data."), f"{SHEEP} See {TRACKED} for data."),
    "in base64": (mail(base64.encodebytes(f"{SHEEP} See {TRACKED}.".encode()).decode(), more="Content-Transfer-Encoding: base64\n"), f"{SHEEP} See {TRACKED}."),
    "as base64": (mail(ENCODED, more="Content-Transfer-Encoding: base64\n"), ENCODED),
    "undecoded": (mail(SHEEP.replace("Fold", "F=C3=B6ld"), more="Content-Transfer-Encoding: quoted-printable\n"), SHEEP.replace("Fold", "F=C3=B6ld")),
    "with its tags": (mail(f"<p>{SHEEP}</p> Bye.", "text/html"), f"<p>{SHEEP}</p> Bye."),
}  # fmt: skip


@pytest.mark.parametrize("name", EARLIER)
def test_a_paper_keeps_the_id_that_a_release_gave_it(name):
    data, abstract = EARLIER[name]
    assert text_id(abstract) in records(data)[-1].former_ids


@pytest.mark.parametrize("builds_first", [True, False])
def test_a_mail_among_the_dumps_is_warned_of_and_its_cure_keeps_addresses_and_date(digest, builds_first):
    data, abstract = EARLIER["a footer joined to it"]
    path = digest.write("content/dumps/old.eml", data.replace(b"Date:", b"X-Date:"))
    digest.write("content/dumps/2026-01-01-none.eml", mail(LETTERS[1]))
    git(digest.folder, "init")
    git(digest.folder, "add", ".")
    git(digest.folder, "commit", "-m", "Add mail", day="2026-02-03")
    told = digest.run(*(["build", "--strict"] if builds_first else ["export"])).stderr
    assert "warning: content/dumps/old.eml: a mail is private" in told and "hush" not in told.lower()
    assert "`paperdigest add content/dumps/old.eml`" in told
    for _ in range(2):
        assert "Now delete that mail" in digest.run("add", "content/dumps/old.eml").stderr
    assert stored(digest) == ["2026-01-01-none.eml", "2026-02-03-mail.json", "old.eml"]
    path.unlink()
    digest.run("build", "--strict")
    assert text_id(SHEEP) in digest.page(f"papers/{text_id(abstract)}").source
    assert TITLES[1] in digest.page("issues/2026-02-03").text
    assert not [
        name for name, data in files_of(digest.site).items() if b"hush" in data.lower() or b"is private" in data
    ]


def test_an_abstract_that_is_held_back_has_its_address_again_once_added_as_text(digest):
    terse = (
        "The pressure distribution on a slender cone at small incidence is given in tables, for Mach numbers from two "
        "to five, together with the lift and the drag of the cone and the position of its centre of pressure."
    )
    digest.write("content/dumps/2026-01-02-old.eml", mail(f"{KETTLES}\n\n{terse}"))
    assert [paper["id"] for paper in digest.export()] == [text_id(KETTLES)]
    assert terse in " ".join(digest.run("add", "content/dumps/2026-01-02-old.eml").stderr.split())
    digest.run("add", str(digest.write("terse.txt", terse)))
    assert {paper["id"] for paper in digest.export()} == {text_id(KETTLES), text_id(terse)}


NESTED = "".join(f"Content-Type: multipart/mixed; boundary=b{n}\n\n--b{n}\n" for n in range(2000))
PAST_LIMITS = {
    "over the limit of 1,000 parts": multipart("digest", *[""] * 1001),
    "nested over 100 levels": NESTED,
    "over the limit of 20,000 characters": "Content-Type: text/plain" + '; a="' * 5000 + "\n\n",
}


@pytest.mark.parametrize("problem", PAST_LIMITS)
def test_a_mail_past_a_limit_is_refused_with_its_line(digest, problem):
    file = digest.write("a.mbox", mailbox(mail(KETTLES), (HEADERS + PAST_LIMITS[problem]).encode()))
    told = digest.run("add", file, status=1).stderr
    assert "a.mbox:10: " in told and problem in told and "Save its papers as a text file" in told


def test_a_text_past_its_limit_is_named_and_the_other_parts_are_read(digest):
    file = digest.write("a.eml", HEADERS + multipart("mixed", part(KETTLES), part("a " * 2_500_001, name="log.txt")))
    assert "“log.txt”: its text is over the limit of 5,000,000 characters" in digest.run("add", file).stderr


@given(st.sampled_from([each for each in SHAPES.values() if isinstance(each, str)]), st.data())
def test_any_damage_to_a_mail_is_read_or_refused(source, data):
    odd = ["", "-- ", ">", "<![", "Content-Type: text/html; charset*=x''%00", "Content-Transfer-Encoding: base64", "To: =?x?b?=?=", "\0", "é"]  # fmt: skip
    lines = source.split("\n")
    for _ in range(4):
        lines.insert(data.draw(st.integers(2, len(lines))), data.draw(st.sampled_from([*odd, *lines])))
    try:
        read_dump("a.eml", "\n".join(lines).encode())
    except DigestError as error:
        assert error.cure


@pytest.mark.shared
def test_the_shared_mails():
    for file in (SHARED / "cases/mail").iterdir():
        dump = read_dump(file.name, file.read_bytes())
        assert [(r.abstract[:7], r.abstract[-8:]) for r in dump.records] == [("Harbour", " laptop."), ("Light t", "species.")]  # fmt: skip
        assert not [word for word in ("secret", "zzyzx", "qqsender") if word in repr(dump).lower()], file


@pytest.mark.shared
def test_few_real_abstracts_are_held_back():
    abstracts = [paper["abstract"] for paper in corpus()[::100]]
    assert sum(not read_mail("a.eml", mail(abstract)).records for abstract in abstracts) <= 2


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_title_may_end_in_a_full_stop(gap):
    assert papers(mail(f"{TITLES[0]}.{gap}{KETTLES}\n\n{TITLES[1]}.{gap}{SHEEP}")) == BOTH


def test_a_linked_title_with_a_full_stop_keeps_its_link_and_authors():
    head = f'<a href="https://doi.org/10.5555/tea?u=hush">{TITLES[0]}.</a><br>Ada Fable, Bo Mythwick'
    (record,) = records(mail(f"{head}<p>{KETTLES}", "text/html"))
    assert (record.title, record.doi, record.authors) == (TITLES[0], "10.5555/tea", ("Ada Fable", "Bo Mythwick"))


def test_a_remark_beside_a_title_is_no_title():
    assert papers(mail(f"Hush kettles to boil.\n\n{FIRST}")) == BOTH[:1]


def test_a_title_may_be_wider_than_its_wrapped_abstract():
    title = (
        "Watched Kettles Boil Sooner: A Simple Model of Draughts and Observers in an Invented Village with 400 Kettles"
    )
    abstract = f"Tea has long been a concern of those who study Domestic Water Heating (DWH) at home. {KETTLES}"
    assert papers(mail(f"{title}\n{wrapped(abstract)}")) == [(title, abstract)]


def test_an_aside_at_the_end_of_an_abstract_is_left_out():
    assert papers(mail(f"{FIRST} (Hush: can you check all of their numbers before then?)\n\n{SECOND}")) == BOTH


@pytest.mark.parametrize(("words", "is_kept"), [("Our draft: ", False), ("Source code ", True), ("", True)])
def test_a_repository_is_the_papers_unless_other_words_lead_to_it(words, is_kept):
    (record,) = records(mail(f"{FIRST}\n\n{words}https://github.com/fable/tea"))
    assert bool(record.code_url) == is_kept


def test_a_memo_that_is_written_like_an_abstract_is_shown_whole():
    memo = (
        "The committee evaluated the performance of Tom over two review periods. The analysis shows that targets were "
        "missed in three of four quarters. We found no evidence of improvement after the written warning. We propose "
        "to end the contract in June, subject to approval."
    )
    found = read_mail("a.eml", mail(f"Performance review of Tom\n{memo}"))
    assert any(remark.is_unsure and remark.text == memo for remark in found.remarks)
