- flags: -p tiles 4 -p goal sum -p rows 2 -p shut one-tile -p games 500
  says:
  - counted twice
  - Best moves on a roll of 1 & 2
  - code does without
  never:
  - Fewest tiles, then
- flags: -p tiles 13 -p games 500
  says:
  - tile 13 is above 12, the highest roll of 2d6
  never:
  - The advice
- flags: -p tiles 7 -p one_die high-shut -p goal digits -p games 500
  says:
  - lowest possible mean score
  - to the mean score
  never:
  - of best play's wins
- flags: -p dice 1d6 -p max_tiles 1 -p games 500
  says:
  - every way of playing gives the same
  - the chance stays at 0%
  never:
  - of best play's wins
  - It bears on
  - The advice
