"""Game nights: several rounds at ordinary tables, reseated by points."""
