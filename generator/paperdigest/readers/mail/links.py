"""The links that may leave a mail: those made anew from an id, and papers' pages on known hosts."""

import re
from urllib.parse import SplitResult, parse_qsl, unquote, urlsplit

from paperdigest.readers import values

MAX_WRAPPERS = 10
_SEGMENT = r"[\w.()+:-]+"
_DOI = r"10\.\d{4,9}/[\w.()+:/-]+"
_BY_DOI = rf"/doi/(?:[a-z]+/)?{_DOI}"
# The hosts, and the path of a paper there. Whatever follows that path is cut, and other paths may be a reader's own.
_PAPER_PATHS = {
    "aclanthology.org": rf"/{_SEGMENT}/?",
    "openaccess.thecvf.com ecva.net": r"/(?:content|papers)[\w/-]+\.(?:html|php|pdf)",
    "proceedings.mlr.press jmlr.org": r"/(?:papers/)?v(?:olume)?\d+/[\w/-]+\.(?:html|pdf)",
    "proceedings.neurips.cc papers.nips.cc proceedings.iclr.cc": r"/paper[\w/-]+\.(?:html|pdf)",
    "ojs.aaai.org": r"/index\.php/\w+/article/view/\d+",
    "ijcai.org eprint.iacr.org": r"(?:/proceedings)?/\d{4}/\d+(?:\.pdf)?",
    "openreview.net": r"/(?:forum|pdf)\?id=[\w-]+",
    "semanticscholar.org": r"/paper/(?:[\w%-]+/)?[0-9a-f]{40}",
    "pubmed.ncbi.nlm.nih.gov": r"/\d+/?",
    "ncbi.nlm.nih.gov pmc.ncbi.nlm.nih.gov": r"/pubmed/\d+|(?:/pmc)?/articles/PMC\d+/?",
    "europepmc.org": r"/(?:article|abstract)/\w+/\w+",
    "biorxiv.org medrxiv.org": rf"/content/{_DOI}",
    "papers.ssrn.com ssrn.com": r"/sol3/papers\.cfm\?abstract_id=\d+|/abstract=\d+",
    "nber.org": r"/papers/\w+",
    "zenodo.org": r"/records?/\d+",
    "hal.science": r"/[a-z]+-\d+",
    "osf.io": r"/preprints/\w+/\w+",
    "researchgate.net": r"/publication/\d+",
    "jstor.org": r"/stable/\d+",
    "nature.com": rf"/articles/{_SEGMENT}",
    "sciencedirect.com": r"/science/article/(?:abs/)?pii/\w+",
    "cell.com thelancet.com": rf"(?:/[a-z-]+){{1,3}}/(?:fulltext|abstract|article)/(?:PII)?S\d{_SEGMENT}",
    "ieeexplore.ieee.org": r"(?:/abstract)?/document/\d+/?|/stamp/stamp\.jsp\?arnumber=\d+",
    "link.springer.com": rf"/(?:article|chapter|content/pdf)/{_DOI}",
    "journals.plos.org": rf"/\w+/article\?id={_DOI}",
    "elifesciences.org": r"/(?:articles|reviewed-preprints)/\d+",
    "frontiersin.org": rf"(?:/journals/[a-z-]+)?/articles/{_DOI}",
    "mdpi.com": r"/\d{4}-\w{4}/\d+/\d+/\d+",
    "bmj.com": r"/content/\d+/[\w.]+",
    "jamanetwork.com": r"/journals/\w+/(?:fullarticle|article-abstract)/\d+",
    "academic.oup.com": rf"/\w+/(?:advance-)?article(?:-abstract)?(?:{_BY_DOI}|/\d+/\w+/\w+/\d+)",
    "cambridge.org": r"/core/journals/[\w-]+/article/(?:abs/)?[\w-]+/[0-9A-F]{32}",
    "journals.aps.org": rf"/\w+/abstract/{_DOI}",
    "iopscience.iop.org": rf"/article/{_DOI}",
    "pubs.rsc.org": r"/en/content/article\w+/\d{4}/\w+/\w+",
    "dl.acm.org science.org pnas.org nejm.org tandfonline.com journals.sagepub.com pubs.acs.org epubs.siam.org "
    "onlinelibrary.wiley.com royalsocietypublishing.org annualreviews.org": _BY_DOI,
    "github.com gitlab.com": r"/(?!(?:notifications|settings|orgs|users|email|-)/)[\w-]+/[\w.-]+",
    "huggingface.co": r"/(?!(?:papers|settings|organizations|email\w*)/)(?:datasets/|spaces/)?[\w-]+/[\w.-]+",
    "anonymous.4open.science": r"/r/[\w.-]+/?",
    "github.io": r"(?:/[\w.-]+)?/?",
}
_PATH_AT = {host: path for hosts, path in _PAPER_PATHS.items() for host in hosts.split()}
_HAVE_SUBDOMAINS = ("github.io", "onlinelibrary.wiley.com")
_NAMING_PARAMETERS = ("id", "abstract_id", "arnumber")

# Square brackets end an address, and round ones do unless they pair up, as in `S0092-8674(26)00123-4`.
ADDRESS = re.compile(
    r"(?:https?: ?//|mailto:|(?<![\w.@/-])(?:www\.|(?:[\w-]{1,63}\.){1,6}(?:com|org|net|edu|gov|io|co|me|ly|us)/))"
    r"(?:[^\s<>\"(){}\[\]|]|\([^\s<>\"()]{0,40}\))*(?<![.,;:!?*'’”])",
    re.IGNORECASE,
)
MAILBOX = re.compile(r"(?<![\w.+-])[\w.+-]{1,64}(?:@|%40)[\w-]{1,63}(?:\.[\w-]{1,63}){0,6}\.[A-Za-z]{2,}")
_ENCLOSED = re.compile(
    r"\[(?P<text>[^\[\]]{0,600})\]\(\0\)|\\href\{\0\}\{(?P<tex>[^{}]{0,600})\}"
    r"| ?(?:<\0>|\(\s?\0\s?\)|\[\0\]|\\url\{\0\})"
)


def public(address: str) -> str:
    """Where a link leads, with nothing in it of who was sent it, or "" if that is not known."""
    for _ in range(MAX_WRAPPERS):
        try:
            parts = urlsplit(address if "://" in address[:8] else f"https://{address}")
            host = parts.hostname or ""
        except ValueError:
            return ""
        if known := _on_known_host(host, parts):
            return known
        if not (inner := _wrapped_in(parts)):
            return _from_id(host, parts)
        address = inner
    return ""


def with_public_links(text: str) -> str:
    """Any other link goes with its brackets, and so does each mail address."""

    def replaced(found: re.Match[str]) -> str:
        address = "" if found[0].lower().startswith("mailto:") else public(found[0].replace(": //", "://"))
        return found[0] if address == f"https://{found[0]}" else address or "\0"

    if not _may_hold_address(text):
        return text
    text = text.replace("github. com/", "github.com/")  # as listings often break it
    text = _ENCLOSED.sub(r"\g<text>\g<tex>", MAILBOX.sub("\0", ADDRESS.sub(replaced, text)))
    return text.replace(" \0", "").replace("\0", "")


def without_links(text: str) -> str:
    return ADDRESS.sub("", text) if _may_hold_address(text) else text


def _may_hold_address(text: str) -> bool:
    return "/" in text or "@" in text or "%40" in text or "www." in text.lower()


def public_doi(doi: str) -> str:
    """One that was taken from a link may end in its parameters."""
    return re.split(r"[?#&]|;\w+=", doi)[0]


def _on_known_host(host: str, parts: SplitResult) -> str:
    site = next((each for each in _HAVE_SUBDOMAINS if host.endswith(f".{each}")), host.removeprefix("www."))
    if site not in _PATH_AT:
        return ""
    names = [f"?{name}={value}" for name, value in parse_qsl(parts.query) if name in _NAMING_PARAMETERS]
    path = re.match(_PATH_AT[site], unquote(parts.path) + "".join(names[:1]))
    return f"https://{host}{path[0]}" if path else ""


def _wrapped_in(parts: SplitResult) -> str:
    """The address that a redirect carries, where its end is certain."""
    carried = [value for _, value in parse_qsl(parts.query)] + [unquote(each) for each in parts.path.split("/")]
    # Proofpoint's two spellings.
    carried += [unquote(each.replace("-", "%").replace("_", "/")) for each in carried if "-3A__" in each[:10]]
    if parts.path.startswith("/v3/__"):
        carried.insert(0, parts.geturl().partition("/v3/__")[2].partition("__;")[0])
    return next((each for each in carried if each.startswith(("http://", "https://"))), "")


def _from_id(host: str, parts: SplitResult) -> str:
    place = host + unquote(parts.path)
    if arxiv_id := values.arxiv_id(place, may_be_bare=False):
        return f"https://arxiv.org/{'pdf' if 'arxiv.org/pdf/' in place else 'abs'}/{arxiv_id}"
    if host.removeprefix("www.").removeprefix("dx.") == "doi.org":
        doi = public_doi(values.doi(parts.path))
    else:  # after a second slash, a token could not be told from the DOI
        doi = public_doi(values.doi_in_link(parts.path))
        doi = doi if doi.count("/") == 1 else ""
    return f"https://doi.org/{doi}" if doi and "@" not in doi else ""
