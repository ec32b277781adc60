"""PubMed's XML, as its E-utilities give it."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from paperdigest.model import Name, Notice, Record
from paperdigest.readers import fields, names, values
from paperdigest.readers.xml_records import elements, root_of, text_of, texts_at


def recognises(text: str) -> bool:
    return root_of(text) in ("PubmedArticleSet", "PubmedArticle")


def read(text: str) -> Iterator[Record | Notice]:
    for article, line in elements(text, "PubmedArticle", "PubmedBookArticle"):
        found = {
            "title": " ".join(texts_at(article, ".//ArticleTitle", ".//BookTitle")[:1]).removesuffix("."),
            "abstract": " ".join(map(_section, article.iterfind(".//Abstract/AbstractText"))),
            "authors": list(map(_name, article.iterfind("./*//AuthorList/Author"))),
            "has_more_authors": article.find("./*//AuthorList[@CompleteYN='N']") is not None,
            "keywords": texts_at(article, ".//Keyword") or texts_at(article, ".//DescriptorName"),
            "date": _date(texts_at(article, ".//PubDate/*")),
            "journal": texts_at(article, ".//Journal/Title"),
            "volume": texts_at(article, ".//JournalIssue/Volume"),
            "issue": texts_at(article, ".//JournalIssue/Issue"),
            "pages": texts_at(article, ".//MedlinePgn"),
            # Not at any depth, since its references have ids too.
            "doi": texts_at(article, "./*/ArticleIdList/ArticleId[@IdType='doi']", ".//ELocationID[@EIdType='doi']"),
            "url": values.pubmed_address(article.findtext("./*/PMID") or ""),
        }
        yield fields.record(found, line)


def _section(part: Element) -> str:
    label = part.get("Label", "")
    return f"{label}: {text_of(part)}" if label and label != "UNLABELLED" else text_of(part)


def _name(author: Element) -> Name:
    family = " ".join(texts_at(author, "LastName", "CollectiveName"))
    given = author.findtext("ForeName") or author.findtext("Initials", "")
    return names.from_parts(family, given, author.findtext("Suffix", ""))


def _date(parts: list[str]) -> str:
    return ("-" if "".join(parts).isdigit() else " ").join(parts)
