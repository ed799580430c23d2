- flags: -p numbat 2 -p home 30 -p landing bounce -p games 500
  says:
  - The fox is the favourite
  - no longest game
  - entries that are not zero
  - These rules may loop
  - "Example, with rules of its own: the tiny board"
  - More in the book
  - fairest start is square 12
  never:
  - numbat is the favourite
  - works in just the same way
  - a game that may never end, so its answers
  - Ask Dr. Math
  - Doctor Anthony
  - two games in three
- flags: -p die "[4]" -p fox_faces "[]" -p landing exact -p games 500
  says:
  - Neither animal can win
  - The fox never moves
  - has no inverse
  - a game that may never end, so its answers
  - That is for the standard game
  - There is none here
  never:
  - favourite
  - How much does the first roll matter
- flags: -p fox 6 -p home 8 -p games 500
  says:
  - works in just the same way
  - those counts give the whole answer
  - How much does the first roll matter
  never:
  - This is the method that both experts used
  - more branches for the third roll
- flags: -p home 12 -p die 0,2 -p fox_faces "[0]" -p landing exact -p games 500
  says:
  - no start for the numbat gives both animals a chance
  - stopped after 20 rolls
  never:
  - fairest start is square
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
