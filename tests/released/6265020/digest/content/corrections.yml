stories:
  Zorbl: All about Zorbl
  Quibble: false

6c1b07af13e9:
  story: All about Zorbl
fcbfcb571fd0:
  story: false
202cc7e6be20:
  note: Mind the duvet.
