"""What each page draws, as PDFium gives it: words, lines and shapes."""
