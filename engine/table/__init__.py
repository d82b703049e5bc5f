"""Seats, blinds, the clock and hand after hand: what ring games and tournaments share."""
