- flags: -p dice 1d6 -p lanes 3 -p scratches 0 -p games 500
  says:
  - Every runner has the same chance
  - is equally likely
  - adds no other rule
  never:
  - Yes. Seat 1
  - 'most often:'
  - ' pot'
  - card
  - seat
  - Seat
- flags: -p lanes 3 -p scratches 2 -p players 5 -p cards all -p combine difference -p betting shop -p games 500
  says:
  - the odd cards go to seats 1, 2, 3 and 4
  - round the table
  - difference of each
  never:
  - Three facts did the work
  - first card before
- flags: -p scratched 2,3,4,5,6,8,9,10,11,12 -p unclaimed stays -p games 500
  says:
  - Horse 7 always wins
  - only one race to solve
  - stays on the table
  - no difference
  never:
  - 'Horses 2 and 12 win most often: 11'
  - without the scratches and with
  - by lot
- flags: -p dice 1d2 -p lanes 2 -p scratches 0 -p horses 1,2,3 -p games 500
  says:
  - the fewest is 0 (horse 3)
  never:
  - is equally likely
  - What the scratches do
