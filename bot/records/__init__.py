"""What a server keeps of finished matches, and the commands that show it."""
