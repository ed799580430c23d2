- flags: -p tiles 4 -p goal sum -p rows 2 -p shut one-tile -p games 500
  says:
  - counted twice
  - Best moves on a roll of 1 & 2
  - a plainer game, with one row of your tiles
  - a position's value is its lowest possible mean score
  never:
  - went looking for the perfect way to play
  - Fewest tiles
- flags: -p goal count -p shut one-tile -p games 500
  says:
  - More in the book
  - so we do not print a table for each roll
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
  - We do not compare habits or goals under these rules, because it would take too long
  - To save time, this table is for a box with only the tiles [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12]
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
  - In the code's game, the chance stays at 0%
  never:
  - of best play's wins
  - It bears on
  - Of the habits that we tried
- flags: -p tiles 10 -p max_tiles 2 -p games 500
  says:
  - with that rule and none of the others
  - Think before you shut a tile equal to the total
  never:
  - No other move is ever better
  - no move ever beats shutting the roll
- flags: -p tiles 6 -p dice 1d6 -p goal digits -p games 500
  says:
  - We do not compare house rules with these dice
  never:
  - it is kindest to the player
  - is never worse than
