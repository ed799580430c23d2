format: jb-book
root: book/index
parts:
  - caption: The games
    chapters:
      - file: notebooks/fox-and-numbat
        title: Fox and Numbat
        sections:
          - file: notebooks/fox-and-numbat-published
      - file: notebooks/horsies
        title: Horsies
        sections:
          - file: notebooks/horsies-published
          - file: notebooks/classroom-race
          - file: notebooks/shop-sets
      - file: notebooks/shut-the-box
        title: Shut the Box
        sections:
          - file: notebooks/shut-the-box-published
  - caption: Classroom games
    chapters:
      - file: notebooks/is-it-fair
        title: Is it fair?
      - file: notebooks/snakes-and-ladders
        title: Snakes and ladders
      - file: notebooks/pig
        title: Pig
      - file: notebooks/river-crossing
        title: River Crossing
  - caption: Your own game
    chapters:
      - file: notebooks/your-own-game
        sections:
          - file: notebooks/your-own-game-2
  - caption: For teachers
    chapters:
      - file: book/lesson-classroom-race
      - file: book/lesson-fox-and-numbat
      - file: book/lesson-horsies
      - file: book/lesson-shut-the-box
      - file: book/lesson-is-it-fair
      - file: book/lesson-snakes-and-ladders
      - file: book/lesson-pig
      - file: book/lesson-river-crossing
      - file: notebooks/class-results
      - file: book/lecturers
      - file: notebooks/coursework
        title: Coursework
  - caption: Reference
    chapters:
      - file: book/rerun
      - file: book/commands
      - file: book/parameters
      - file: book/api
      - file: book/methods
      - file: book/glossary
      - file: book/references
      - file: book/licences
      - file: book/colophon
