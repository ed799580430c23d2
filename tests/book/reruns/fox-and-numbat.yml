- flags: -p numbat 2 -p home 30 -p landing bounce -p games 500
  says:
  - The fox is the favourite
  - no longest game
  - entries that are not zero
  - code does without landing = bounce
  - That is for the code's own game
  never:
  - numbat is the favourite
  - nothing lies below the diagonal
- flags: -p die "[4]" -p fox_faces "[]" -p landing exact -p games 500
  says:
  - Neither animal can win
  - The fox never moves
  - has no inverse
  never:
  - favourite
- flags: -p fox 6 -p home 8 -p games 500
  says:
  - needs no new idea
  - those counts give the whole answer
  never:
  - Each further roll multiplies
  - code's own game
- flags: -p home 12 -p die 0,2 -p fox_faces "[0]" -p landing exact -p games 500
  says:
  - no start for the numbat gives both animals a chance
  - A game is stopped
  never:
  - fairest start
