"""From blocks to a Document: sentences, sections, matter and omissions."""
