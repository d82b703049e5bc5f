"""What the club allows and does. It knows nothing of Discord, and speaks no words."""
