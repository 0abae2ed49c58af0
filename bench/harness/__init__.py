"""What every suite shares: the programs under test, and the table of results."""
