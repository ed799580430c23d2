# Anchors that people may have cited, whose passages have been retitled or merged.
# Under each page, an old anchor names the one that it now lands on.

book/parameters:
  the-set-that-you-bought: shop-bought-horse-races-and-shut-the-box

book/rerun:
  rerun-the-book: use-the-site

book/api:
  pictures-of-a-chain: parts-of-a-chapter

book/lesson-classroom-race:
  lesson-the-classroom-horse-race: lesson-plan-the-classroom-horse-race

book/lesson-fox-and-numbat:
  lesson-fox-and-numbat: lesson-plan-fox-and-numbat

book/lesson-horsies:
  lesson-horsies: lesson-plan-horsies

book/lesson-shut-the-box:
  lesson-shut-the-box: lesson-plan-shut-the-box

notebooks/fox-and-numbat:
  fox-and-numbat: fox-and-numbat-who-wins-the-chase
  every-position-and-every-length: figure-heat-map

notebooks/fox-and-numbat-published:
  the-1999-letter-four-answers: fox-and-numbat-the-1999-letter

notebooks/horsies:
  horsies: horsies-which-horse-should-you-back
  how-to-solve-a-race: part-2-with-python
  any-pot: the-pot

notebooks/horsies-published:
  the-simulated-race-checked: horsies-checking-a-simulation

notebooks/classroom-race:
  why-not-1-in-6: why-the-length-of-the-track-matters

notebooks/shop-sets:
  the-set-that-you-bought: shop-bought-horse-races-and-shut-the-box

notebooks/shut-the-box:
  shut-the-box: shut-the-box-finding-the-best-move
  the-first-roll: table-first-roll
  every-position: figure-strategy
  try-a-habit-of-your-own: code-habit
  two-maxims-tested: result-two-maxims
  a-strategy-on-a-card: result-the-card

notebooks/shut-the-box-published:
  the-blog-s-strategy-audited: shut-the-box-checking-a-blog-s-strategy
