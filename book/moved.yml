# Anchors that people may have cited, whose passages have been retitled or merged.
# Under each page, an old anchor names the one that it now lands on.

book/api:
  pictures-of-a-chain: parts-of-a-chapter

book/index: {}

notebooks/fox-and-numbat: {}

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
