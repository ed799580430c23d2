- flags: -p numbat 2 -p home 30 -p landing bounce -p games 500
  says:
  - The fox is the favourite
  - no longest game
  - entries that are not zero
  - These rules need the matrices of part 3
  - "Example, with rules of its own: the game in the 1999 letter"
  never:
  - numbat is the favourite
  - works in just the same way
  - is left out here
- flags: -p die "[4]" -p fox_faces "[]" -p landing exact -p games 500
  says:
  - Neither animal can win
  - The fox never moves
  - has no inverse
  - is left out here
  never:
  - favourite
  - Working backwards in Python
- flags: -p fox 6 -p home 8 -p games 500
  says:
  - works in just the same way
  - those counts give the whole answer
  never:
  - more branches for the third roll
- flags: -p home 12 -p die 0,2 -p fox_faces "[0]" -p landing exact -p games 500
  says:
  - no start for the numbat gives both animals a chance
  - stopped after 20 rolls
  never:
  - fairest start
- flags: -p landing exact -p games 500
  says:
  - No power of
  - If the game has no loops, we can start at the end
  never:
  - works in just the same way
  - This is the method that both experts used
- flags: -p home 20 -p die 1..8 -p fox_faces 7,8 -p catch pass -p games 500
  says:
  - The tree as a table
  - Rolling 8 ends it, so the chance is 1 in 8
  never:
  - None ends it
