- flags: -p squares 10 -p jumps "[2:7]" -p die 1,2
  says:
  - "'Ladders: 1. Snakes: 0."
  - More in the book
  - The snakes and ladders board. From “Solve your own game” (squares = 10;
  never:
  - go straight to the scratch pad
  - watch 1,000 games
  - probability of winning at craps
