- flags: -p lanes 10 -p scratches 0 -p horses 1..12 -p games 500
  says:
  - Here the lanes are all the same length
  - More in the book
  - share of the wins is bigger than its share of the rolls
  - Under these rules nobody pays a fee
  - So which horse should you back? Horse 7 wins most often
  never:
  - horse 7 comes last because
  - The simulation was right about horse 7
  - One rule at a time
  - follows the chips
  - Eleven horses line up
  - Yet on this board horse 2 wins more races
  - slow but erratic
- flags: -p lanes 6 -p games 500
  says:
  - Horse 7 runs in 40.81% of races, and wins 53.19% of those
  never:
  - horse 7 comes last because
  - The simulation was right about horse 7
  - The favourite changes
  - slow but erratic
  - How horse 2 beats horse 7
  - share of the wins is bigger than its share of the rolls
- flags: -p scratched 2,7 -p games 500
  says:
  - none is rolled more often than horse 6
  - In the game, horses 2 and 7 are scratched
  - It is the game's own board
  - Here no scratch is left to chance
  never:
  - escape being
  - every order in which the scratches could come
  - so that the scratches are drawn from a hat
- flags: -p scratch_by cards -p cards 1 -p games 500
  says:
  - '{2: 0.0877, 3: 0.0948,'
  - so that the scratches are rolled on the dice
  - Why the favourite flips Let all eleven horses run
  never:
  - Here the lanes are all the same length
  - 'its answers are for another game: Horsies'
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
  - The mean pot
  - first card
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
  - so that the scratches are drawn from a hat
- flags: -p dice 1d2 -p lanes 2 -p scratches 0 -p horses 1,2,3 -p games 500
  says:
  - Horse 3 can never be rolled
  never:
  - so that the scratches are drawn from a hat
- flags: -p dice 1d4 -p lanes 50 -p scratches 0 -p games 500
  says:
  - the book has a lesson plan
  - 'its answers are for another game: Horsies'
  - In the code's race, horse 2's chance falls from 11.88%
  never:
  - Finishing times
  - Here no scratch is left to chance
- flags: -p lanes 3,6,8,11,14,16,14,11,8,6,3 -p scratches 2 -p players 3 -p games 500
  says:
  - The best card is no surprise. No horse wins more often than horses 2 and 12
  - which the parameter longest_lane sets
  - How horse 2 beats horse 7
  - horse 7 takes 96 rolls to finish, and horse 2 takes 108
  never:
  - horse 7 comes last because
