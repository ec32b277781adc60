# Corrections, by the id in a paper's address. Every line under an id is optional.
#
# 2403.05440:
#   pick: true                    # put it among the top picks
#   note: Read this one first.
#   title: The paper's real title # also authors, published, arxiv_id, doi, url and summary
#   topic: representation learning
#   add_tags: [cosine similarity]
#   remove_tags: [matrix factorization]
#   story: Muon                   # move it to that story, or with false out of its own
#   hide: true
#   same_as: [0123456789ab]       # force a merge
#   not_same_as: [ba9876543210]   # forbid one
#
# stories:
#   Muon: The Muon optimizer      # rename one
#   fairness: false               # drop one
