- flags: -p target 10
  says:
  - does not hold on the first turn
  - as good as best play
  - 'with rules of its own: a ring of twelve squares'
  - squares with a jail. From “Solve your own game, part 2” in
  never:
  - the chart is blank
  - less than with best play
