"""What a server keeps of finished matches: results, boards, statistics and replays."""
