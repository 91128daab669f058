"""Makes `engine/words/data/open_dictionaries.tsv.xz` from Mozc's dictionary and JMdict."""
