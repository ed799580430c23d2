- flags: -p squares 12 -p jumps "[3:9]" -p landing overshoot -p players 1 -p again "[6]" -p games 500
  says:
  - This board has no snake to take off
  - so its answers are for the same board with one roll a turn
  never:
  - long tail
  - With 2 players
  - Add a snake from 29 to 27
- flags: -p landing bounce -p games 500
  says:
  - One player needs 43.32 turns
  - "43.324597"
  never:
  - "39.225122"
