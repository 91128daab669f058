"""Japanese words: the referee, and the words that CPUs know."""
