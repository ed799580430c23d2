- flags: -p combine sum -p first odd -p target 5 -p games 500
  says:
  - "It is fair: each player wins 50.00% (1/2)"
  - Here is the proof
  - The 36 ways, with each sum in its player's colour
  - A match of 3 rolls would give
  never:
  - It is not fair
  - A race to 10 would give
  - Here are three dice
- flags: -p dice d6+d8 -p games 500
  says:
  - The 48 ways, with each difference in its player's colour
  - Ways, out of 48
  - Fraction(9, 16)
  never:
  - Ways, out of 36
  - A difference of 5 takes a 1 and a 6
  - Here are three dice
  - Multiply two dice
