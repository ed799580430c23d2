- flags: -p tiles 4 -p goal sum -p rows 2 -p shut one-tile -p games 500
  says:
  - counted twice
  - Best moves on a roll of 1 & 2
  - The short code does not cover
  - "Part 2: with Python Example, with rules of its own: you have tiles 1, 2, 3 and 4 and two dice"
  never:
  - Fewest tiles
- flags: -p goal count -p shut one-tile -p games 500
  says:
  - is left out here, because it is about playing only to win
  - Three tiles, by hand Example, with rules of its own
  - Say that a win scores 0, and a loss scores the number of open tiles
  - Think before you shut a tile equal to the total
  never:
  - Small change can pay for more rolls
  - With only tile 1 open
  - No other move is ever better
  - Fewest tiles
- flags: -p tiles 13 -p games 500
  says:
  - tile 13 is above 12, the highest roll of 2d6
  - Why small tiles are worth keeping Example, with rules of its own
  - is left out here, because it would take too long
  never:
  - Here are the habits that we try
  - Of the habits that we tried
- flags: -p tiles 7 -p one_die high-shut -p goal digits -p games 500
  says:
  - lowest possible mean score
  - to the mean score
  - That player is aiming for a low score
  never:
  - of best play's wins
- flags: -p dice 1d6 -p max_tiles 1 -p games 500
  says:
  - every way of playing gives the same
  - The chance stays at 0%
  never:
  - of best play's wins
  - It bears on
  - Of the habits that we tried
- flags: -p tiles 10 -p max_tiles 2 -p games 500
  says:
  - So long as a move may shut any number of tiles
  - with that rule and none of the others
  - Think before you shut a tile equal to the total
  never:
  - No other move is ever better
- flags: -p tiles 6 -p dice 1d6 -p goal digits -p games 500
  says:
  - is left out here, because it needs two or more dice
  never:
  - it is kindest to the player
  - is never worse than
