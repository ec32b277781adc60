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
    "biosis.txt": f"FN Clarivate Analytics Web of Science\nVR 1.0\nPT J\nUT BCI:1\nTI Tea Leaves\n   and Tides.\nAU Fable, Zoë (zoe@tea.example)\n   Myth, Bo\nSO Harbour Letters\nPS 5-9\nPD MAR 2019\nPY 2019\nDI {DOI}\nAB {START}\n   {END}\nER\n\nEF\n",
    "refworks.txt": f"RT Journal Article\nID 7\nA1 Fable,Zoë\nA1 Myth,Bo\nT1 {TITLE}\nJF Harbour Letters\nYR 2019\nFD Mar 4\nVO 3\nSP 5\nOP 9\nK1 tea; tides\nAB {START}\n{END}\nDO {DOI}\n",
    "anthology.xml": f"""<?xml version='1.0' encoding='UTF-8'?>
<collection id="2019.tea"><volume id="1"><meta><booktitle>Harbour Letters</booktitle><editor><first>Ed</first><last>Itor</last></editor>
<month>March</month><year>2019</year><doi>10.5555/volume</doi></meta><frontmatter><url>2019.tea-1.0</url></frontmatter>
<paper id="7"><title><fixed-case>T</fixed-case>ea Leaves and Tides</title>
<author><first>Zoë</first><last>Fable</last><affiliation>Kettles</affiliation></author><author><first>Bo</first><last>Myth</last></author>
<abstract>{START}<par/>{END}</abstract><pages>5–9</pages><url hash="0">2019.tea-1.7</url><doi>{DOI}</doi></paper></volume></collection>
""",
    "openalex.csv": f"id,display_name,authorships.author.display_name,authorships.institutions.display_name,primary_location.source.display_name,publication_year,doi,abstract\nW1,{TITLE},Zoë Fable|Bo Myth,Kettles,Harbour Letters,2019,https://doi.org/{DOI},{TEXT}\n",
    "lens.csv": f"Lens ID,Title,Date Published,Source Title,Author/s,Abstract,External URL\n1,{TITLE},2019-03-04,Harbour Letters,Zoë Fable; Bo Myth,{TEXT},http://dx.doi.org/{DOI}\n",
    "sorted-tags.ris": f"AB  - {TEXT}\nAU  - Fable, Zoë\nAU  - Myth, Bo\nPY  - 2019\nSO  - Harbour Letters\nTI  - {TITLE}\nTY  - JOUR\nUR  - https://doi.org/{DOI}\nER  - \n",
    "pubmed.rss": f"""<rss version="2.0" xmlns:dc="http://purl.org/dc/elements/1.1/"><channel><item><title>{TITLE}</title>
<link>https://pubmed.ncbi.nlm.nih.gov/99000001/?utm_source=Other&amp;fc=2019&amp;v=2</link><description>{TEXT}</description>
<dc:creator>Zoë Fable</dc:creator><dc:creator>Bo Myth</dc:creator><dc:date>2019-03-04</dc:date><dc:source>Harbour Letters</dc:source>
<dc:identifier>pmid:99000001</dc:identifier><dc:identifier>doi:{DOI}</dc:identifier></item></channel></rss>
""",
    "zotero.rdf": f"""<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:z="http://www.zotero.org/namespaces/export#"
 xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:dcterms="http://purl.org/dc/terms/" xmlns:bib="http://purl.org/net/biblio#" xmlns:foaf="http://xmlns.com/foaf/0.1/">
<rdf:Description><z:itemType>conferencePaper</z:itemType><dcterms:isPartOf><bib:Journal>
<dcterms:isPartOf><bib:Series><dc:title>Notes in Brewing</dc:title></bib:Series></dcterms:isPartOf>
<dc:title>Harbour Letters</dc:title><dc:identifier>DOI {DOI}</dc:identifier></bib:Journal></dcterms:isPartOf>
<bib:authors><rdf:Seq><rdf:li><foaf:Person><foaf:surname>Fable</foaf:surname><foaf:givenName>Zoë</foaf:givenName></foaf:Person></rdf:li>
<rdf:li><foaf:Person><foaf:surname>Myth</foaf:surname><foaf:givenName>Bo</foaf:givenName></foaf:Person></rdf:li></rdf:Seq></bib:authors>
<dc:subject>tea</dc:subject><dc:subject> <z:AutomaticTag><rdf:value>tides</rdf:value></z:AutomaticTag></dc:subject>
<dc:subject><dcterms:LCC><rdf:value>TX415 .F3</rdf:value></dcterms:LCC></dc:subject>
<dc:title>{TITLE}</dc:title><dc:date>2019</dc:date><dcterms:abstract>{TEXT}</dcterms:abstract></rdf:Description></rdf:RDF>
""",
    "zotero.csv": f'Key,Author,Title,Publication Title,Date,DOI,Abstract Note,Manual Tags,Automatic Tags\nK,"Fable, Zoë; Myth, Bo",{TITLE},Harbour Letters,2019,{DOI},{TEXT},tea,tides\n',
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
