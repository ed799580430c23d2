# Anchors that people may have cited, whose passages have been retitled or merged.
# Under each page, an old anchor names the one that it now lands on.

book/api:
  pictures-of-a-chain: parts-of-a-chapter

book/index: {}

book/lesson-classroom-race:
  lesson-the-classroom-horse-race: lesson-plan-the-classroom-horse-race

book/lesson-fox-and-numbat:
  lesson-fox-and-numbat: lesson-plan-fox-and-numbat

book/lesson-horsies:
  lesson-horsies: lesson-plan-horsies

book/lesson-shut-the-box:
  lesson-shut-the-box: lesson-plan-shut-the-box

notebooks/fox-and-numbat:
  every-position-and-every-length: figure-heat-map

notebooks/fox-and-numbat-published: {}

notebooks/horsies: {}

notebooks/horsies-published: {}

notebooks/classroom-race: {}

notebooks/shop-sets: {}

notebooks/shut-the-box: {}

notebooks/shut-the-box-published: {}

notebooks/your-own-game: {}

notebooks/your-own-game-2: {}

notebooks/class-results: {}
