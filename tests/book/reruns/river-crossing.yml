- flags: -p dice d6 -p counters 1,7 -p rival "[9]"
  says:
  - Nobody can win
  - since 7 cannot be rolled
  - This short code cannot take a counter that never leaves
  - No total is likelier than 1
  - "Quickest: 1, 2. In proportion: 1, 2. First player: 1, 7. Second player: 9."
  never:
  - Check it by playing
  - Why not all on 7?
  - With 12 counters
