"""What play came to: hands, standings, the league and seasons."""
