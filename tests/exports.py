"""One invented paper, in the shape of each vendor's export."""

import io
import json

import openpyxl

TITLE, AUTHORS, DOI = "Tea Leaves and Tides", ("Zoë Fable", "Bo Myth"), "10.5555/tea.7"
START = "We weigh tea leaves at thirty harbours and compare their weight with the height of the tide."
END = "Leaves are a tenth heavier at high water than at low."
TEXT = f"{START} {END}"


def workbook(*rows):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.append(["Notes on this export"])
    sheet = book.create_sheet("Papers")
    for row in rows:
        sheet.append(row)
    book.save(file)
    return file.getvalue()


WORDS = TEXT.split()
EXPORTS = {
    "pubmed.nbib": f"""PMID- 99000001
OWN - NLM
DP  - 2019 Mar 4
TI  - Tea Leaves
      and Tides
LID - S0000-0000(19)1 [pii]
LID - {DOI} [doi]
AB  - {START}
      {END}
CI  - Copyright 2019 Harbour Press.
FAU - Fable, Zoë
AU  - Fable Z
AD  - Institute of Kettles.
FAU - Myth, Bo
AU  - Myth B
JT  - Harbour Letters
""",
    "pubmed.xml": f"""<?xml version="1.0"?>
<!DOCTYPE PubmedArticleSet PUBLIC "-//NLM//DTD PubMedArticle//EN" "pubmed.dtd">
<PubmedArticleSet><PubmedArticle><MedlineCitation><PMID>99000001</PMID><Article>
<Journal><JournalIssue><PubDate><Year>2019</Year><Month>Mar</Month></PubDate></JournalIssue><Title>Harbour Letters</Title></Journal>
<ArticleTitle>Tea Leaves and <i>Tides</i>.</ArticleTitle>
<Abstract><AbstractText>{START}</AbstractText><AbstractText>{END}</AbstractText><CopyrightInformation>© 2019</CopyrightInformation></Abstract>
<AuthorList><Author><LastName>Fable</LastName><ForeName>Zoë</ForeName></Author><Author><LastName>Myth</LastName><ForeName>Bo</ForeName></Author></AuthorList>
</Article></MedlineCitation><PubmedData><ArticleIdList><ArticleId IdType="doi">{DOI}</ArticleId></ArticleIdList>
<ReferenceList><Reference><ArticleIdList><ArticleId IdType="doi">10.5555/other</ArticleId></ArticleIdList></Reference></ReferenceList>
</PubmedData></PubmedArticle></PubmedArticleSet>
""",
    "endnote.enw": f"%T {TITLE}\n%0 Journal Article\n%A Fable, Zoë\n%A Myth, Bo\n%J Harbour Letters\n%D 2019\n%R {DOI}\n%X {START}\n{END}\n",
    "endnote.xml": f"""<?xml version="1.0" encoding="UTF-8"?><xml><records><record><ref-type name="Journal Article">17</ref-type>
<contributors><authors><author><style face="normal">Fable, Zoë</style></author><author>Myth, Bo</author></authors></contributors>
<titles><title><style>{TITLE}</style></title><secondary-title>Harbour Letters</secondary-title></titles><dates><year>2019</year></dates>
<abstract><style>{TEXT}</style></abstract><electronic-resource-num>{DOI}</electronic-resource-num></record></records></xml>
""",
    "savedrecs.txt": f"FN Web of Science\nVR 1.0\nPT J\nAU Fable, Z\n   Myth, B\nAF Fable, Zoë\n   Myth, Bo\nTI Tea Leaves\n   and Tides\nSO Harbour Letters\nAB {START}\n   {END}\nPY 2019\nDI {DOI}\nER\n\nEF\n",
    "savedrecs-tabs.txt": f"PT\tAU\tAF\tTI\tSO\tAB\tPY\tDI\nJ\tFable, Z; Myth, B\tFable, Zoë; Myth, Bo\t{TITLE}\tHarbour Letters\t{TEXT}\t2019\t{DOI}\t\n",
    "savedrecs.bib": "@article{ WOS:1,\nAuthor = {Fable, Zoë and Myth, Bo},\n"
    + "".join(
        f"{name} = {{{{{value}}}}},\n"
        for name, value in {
            "Title": TITLE,
            "Journal": "Harbour Letters",
            "Year": 2019,
            "Abstract": TEXT,
            "DOI": DOI,
        }.items()
    )
    + "}\n",
    "openalex.json": json.dumps(
        {
            "meta": {},
            "results": [
                {
                    "doi": f"https://doi.org/{DOI}",
                    "display_name": TITLE,
                    "publication_year": 2019,
                    "primary_location": {"source": {"display_name": "Harbour Letters"}},
                    "authorships": [{"author": {"display_name": name}} for name in AUTHORS],
                    "abstract_inverted_index": {
                        word: [n for n, each in enumerate(WORDS) if each == word] for word in sorted(WORDS)
                    },
                }
            ],
        }
    ),
    "ovid.ris": f"1.\nTY  - JOUR\nT1  - {TITLE}\nA1  - Fable, Zoë\nA1  - Myth, Bo\nY1  - 2019//\nN2  - {TEXT}\nJF  - Harbour Letters\nDO  - https://dx.doi.org/{DOI}\nER  -\nNL  - Harb Lett\n\nLink to the full text: https://example.org/1\n",
    "ebsco.ris": f"TY  - CONF\nTI  - {TITLE}\nAU  - Fable, Zoë\nAU  - Myth, Bo\nPY  - 2019\nY1  - 27-29 March 2019\nC3  - Harbour Letters\nAB  - {TEXT}\nAB  - Copyright of Harbour Letters is the property of Kettle Press and may not be copied.\nL3  - {DOI}\nER  - \n",
    "scopus.csv": f'Authors,Title,Year,Source title,DOI,Abstract,Funding,EID\n"Fable, Zoë; Myth, Bo",{TITLE},2019,Harbour Letters,{DOI},"{TEXT} © 2019 Kettle Press",One grant,Another,e1\n',
    "scraped.jsonl": json.dumps(
        {
            "title": TITLE,
            "authors": AUTHORS,
            "abs": "https://example.org/abs/1",
            "summary": TEXT,
            "journal": "Harbour Letters",
            "year": 2019,
            "link": f"https://example.org/doi/full/{DOI}?af=R",
        }
    ),
    "journal.rss": f"""<rss version="2.0" xmlns:content="http://purl.org/rss/1.0/modules/content/" xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:prism="http://prismstandard.org/namespaces/basic/2.0/"><channel>
<item><title>{TITLE}</title><link>https://example.org/doi/{DOI}?af=R</link><dc:creator>Zoë Fable, Bo Myth</dc:creator><dc:date>2019-03-04</dc:date>
<prism:publicationName>Harbour Letters</prism:publicationName><description>Harbour Letters, EarlyView.</description>
<content:encoded><![CDATA[<p><cite>Harbour Letters</cite>, Volume 3, Issue 2, March 2019.</p><p>{TEXT}</p>]]></content:encoded></item>
</channel></rss>
""",
}
PUBMED_TEXT = f"""1. Harb Lett. 2019 Mar 4;3(2):5-9. doi: {DOI}.

{TITLE}.

Fable Z(1), Myth B(2).

Author information:
(1)Institute of Kettles, Porttown.
(2)School of Tides.

{START}
{END}

Copyright © 2019 Kettle Press.

DOI: {DOI}
PMID: 99000001


2. Harb Lett. 2020;4:1.

A letter with no abstract.

Myth B.

PMID: 99000002
"""
