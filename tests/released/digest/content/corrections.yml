fa92e01b93a7:
  title: The Interrupting Cow
  topic: committees
  add_tags: [jokes]
2b52a9adcfa3:
  hide: true
9e2bb6b9363d:
  same_as: [6c1b07af13e9]
