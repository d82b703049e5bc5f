"""What becomes of games when their server or channel goes."""
