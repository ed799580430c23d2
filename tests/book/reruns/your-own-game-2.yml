- flags: -p target 10
  says:
  - as good as best play
  - Decimal('0.709424')
  - More in the book
  never:
  - When to hold, in a race
  - less than with best play
  - a race to 30
  - Jail is busiest
