"""What each passage is: a heading, running text, a caption, a reference."""
