- flags: -p squares 10 -p jumps 5:1,6:1 -p die 1,2
  says:
  - nobody can reach the last square
  - '39.2251223'
  never:
  - On this board the mean
