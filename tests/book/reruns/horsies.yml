- flags: -p lanes 10 -p scratches 0 -p horses 1..12 -p games 500
  says:
  - 'rules of its own: the standard game. Eleven horses line up'
  - 'Why the favourite flips Example, with rules of its own: the standard board'
  - share of the wins is bigger than its share of the rolls
  - is left out here, because nobody pays a fee
  - So which horse should you back? Horse 7 wins most often
  never:
  - horse 7 comes last because
  - The simulation was right about horse 7
  - One rule at a time
  - Averaging over the scratches
  - follows the chips
- flags: -p lanes 6 -p games 500
  says:
  - 'Why the favourite flips Example, with rules of its own: the standard board'
  - Horse 7 runs in 40.81% of races, and wins 53.19% of those
  never:
  - horse 7 comes last because
  - The simulation was right about horse 7
  - The favourite changes
  - share of the wins is bigger than its share of the rolls
- flags: -p scratched 2,7 -p games 500
  says:
  - none is rolled more often than horse 6
  - In the game, horses 2 and 7 are scratched
  - It is the game's own board
  never:
  - escape being
  - Averaging over the scratches
  - every order in which the scratches could come
  - drawn from a hat
- flags: -p scratch_by cards -p cards 1 -p games 500
  says:
  - 'The whole race Example, with rules of its own: the same race, with its scratches rolled'
  - The short code does not cover
  never:
  - the same dice choose who is scratched
  - The cards add a little more
  - A second card
- flags: -p dice 1d6 -p lanes 3 -p scratches 0 -p games 500
  says:
  - Every runner has the same chance
  never:
  - Yes. Seat 1
  - 'most often:'
  - share of the wins is bigger than its share of the rolls
  - ' pot'
  - card
  - seat
  - Seat
- flags: -p lanes 3 -p scratches 2 -p players 5 -p cards all -p combine difference -p betting shop -p games 500
  says:
  - the odd cards go to seats 1, 2, 3 and 4
  - round the table
  - difference of each
  - because the hands are not all the same size
  never:
  - The dice pass on after each move
  - only your first card
  - hope to be dealt
- flags: -p scratched 2,3,4,5,6,8,9,10,11,12 -p unclaimed stays -p games 500
  says:
  - Horse 7 always wins
  - stays on the table
  - no difference
  never:
  - 'Horses 2 and 12 win most often: 11'
  - without the scratches and with
  - drawn from a hat
- flags: -p dice 1d2 -p lanes 2 -p scratches 0 -p horses 1,2,3 -p games 500
  says:
  - Horse 3 can never be rolled
  never:
  - with and without the scratches
- flags: -p lanes 4 -p scratches 0 -p horses 1..12 -p games 500
  says:
  - the book has a lesson plan
  - Finishing times, with lanes 2 to 7 long and every horse running
  never:
  - and no scratches
- flags: -p lanes 3,6,8,11,14,16,14,11,8,6,3 -p scratches 2 -p players 3 -p games 500
  says:
  - The best card is no surprise. No horse wins more often than horses 2 and 12
  - which the parameter longest_lane sets
  never:
  - horse 7 comes last because
