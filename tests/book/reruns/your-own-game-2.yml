- flags: -p target 10
  says:
  - does not hold on the first turn
  - The rule never holds
  never:
  - the chart is blank
  - less than with best play
