- flags: -p track 1 -p longest_lane 3
  says:
  - only because one roll ends this race
  never:
  - No, more often
  - add one square to each
- flags: -p track 1 -p difference_track 1 -p longest_lane 1
  says:
  - the usual guess
  - takes just one roll
  - For totals, with no lane over 1
  never:
  - on average. There is
