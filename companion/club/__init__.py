"""A club: many tables, heard through a broker, and one set of standings."""
