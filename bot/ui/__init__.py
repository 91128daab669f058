"""What screens are made of, in Japanese and English."""
