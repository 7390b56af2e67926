"""What depends on a language or a script: words, stems and the ends of sentences."""
