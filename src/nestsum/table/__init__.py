"""A table of many documents: a row for each, in which every sentence is the author's own."""
