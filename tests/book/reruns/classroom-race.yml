- flags: -p track 1 -p longest_lane 3
  says:
  - On a track of 1 square, horse 7 wins 16.67%
  - 'with rules of its own: lanes in proportion'
  - '{2: 2.78, 3: 5.56,'
  never:
  - add one square to each
  - play the race on screen
  - play this race too
- flags: -p track 1 -p difference_track 1 -p longest_lane 1
  says:
  - takes just one roll
  - For the race on totals, with no lane longer than 1 square,
  never:
  - on average. If you are here
