- flags: -p dice 2d6 -p rounds 5 -p games 500
  says:
  - the mean score is 36.29
  - With nothing banked, you should hold at 19
  - This short code cannot take those rules, so its answers are for another game
  never:
  - When both play their best
  - the rule is to hold at 20
- flags: -p target 20 -p players 1 -p games 500
  says:
  - turns on average
  never:
  - When both play their best
- flags: -p target 30 -p games 500
  says:
  - Your chance as your turn begins, in a race to 30
  - "0.567915"
  never:
  - When to hold, in a race to 100
