"""Reading a class's results from a spreadsheet: read what is certain, and ask about the rest.

`files` turns bytes into cells, `meanings` learns the user's own words, and `shapes` finds the
tables. Only then is anything counted: `games` reads a list of winners, `counts` a table of counts,
and `pooling` settles which tables to add up. They write in a `Ledger` what became of each row and
column, and why.
"""

from dicebook.classroom.reader.files import sheets_in
from dicebook.classroom.reader.reading import Reading, Results

__all__ = ["Reading", "Results", "sheets_in"]
