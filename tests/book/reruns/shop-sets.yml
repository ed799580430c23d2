- flags: -p lanes 1 -p players 44
  says:
  - No, it helps
  - Rolls cost seat 5 the most
  never:
  - round the table
  - type in your own lanes
  - Choose a box to play it
