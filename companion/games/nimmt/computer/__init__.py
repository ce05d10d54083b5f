"""How a computer plays 6 nimmt!, from its own hand and what the table has seen."""
