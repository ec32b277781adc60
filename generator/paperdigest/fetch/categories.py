"""arXiv's categories. Its API answers a mistyped one with an empty list, as on a quiet day."""

import difflib

_BY_ARCHIVE = {
    "cs": "AI AR CC CE CG CL CR CV CY DB DC DL DM DS ET FL GL GR GT HC IR IT LG LO MA MM MS NA NE NI OH OS PF PL RO "
    "SC SD SE SI SY",
    "econ": "EM GN TH",
    "eess": "AS IV SP SY",
    "math": "AC AG AP AT CA CO CT CV DG DS FA GM GN GR GT HO IT KT LO MG MP NA NT OA OC PR QA RA RT SG SP ST",
    "astro-ph": "CO EP GA HE IM SR",
    "cond-mat": "dis-nn mes-hall mtrl-sci other quant-gas soft stat-mech str-el supr-con",
    "nlin": "AO CD CG PS SI",
    "physics": "acc-ph ao-ph app-ph atm-clus atom-ph bio-ph chem-ph class-ph comp-ph data-an ed-ph flu-dyn "
    "gen-ph geo-ph hist-ph ins-det med-ph optics plasm-ph pop-ph soc-ph space-ph",
    "q-bio": "BM CB GN MN NC OT PE QM SC TO",
    "q-fin": "CP EC GN MF PM PR RM ST TR",
    "stat": "AP CO ME ML OT TH",
} | dict.fromkeys("gr-qc hep-ex hep-lat hep-ph hep-th math-ph nucl-ex nucl-th quant-ph".split(), "")
_KNOWN = {
    name.lower(): name
    for archive, parts in _BY_ARCHIVE.items()
    for name in (archive, *(f"{archive}.{part}" for part in parts.split()))
}
_COMMON_SLIPS = {"cs.nlp": "cs.CL", "cs.ml": "cs.LG", "cs.hci": "cs.HC"}


def spelled(category: str) -> str:
    return _KNOWN.get(category.lower(), category)


def is_known(category: str) -> bool:
    return category.lower().rstrip(".*") in _KNOWN


def suggestion(category: str) -> str:
    close = difflib.get_close_matches(category.lower(), _KNOWN, n=1)
    meant = _COMMON_SLIPS.get(category.lower()) or (_KNOWN[close[0]] if close else "")
    return (f"Did you mean {meant}? " if meant else "") + "https://arxiv.org/category_taxonomy lists them."


def covers(wanted: str, category: str) -> bool:
    return category == wanted or (("." not in wanted or "*" in wanted) and category.startswith(wanted.rstrip("*")))
