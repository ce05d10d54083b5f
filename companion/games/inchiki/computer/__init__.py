"""How a computer plays Inchiki, from its own hand and what the table has seen.

Only the four basic operations are done on fractions, so all machines agree.
"""
