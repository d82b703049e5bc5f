"""One hand, from the blinds to the payout."""
