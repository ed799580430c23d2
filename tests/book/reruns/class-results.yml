- flags: -p game shut-the-box -p counts "won=3,lost=0" -p tiles 13
  says:
  - Impossible under these rules
  - with best play
  never:
  - Not surprising. Playing
