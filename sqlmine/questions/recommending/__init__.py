"""What to offer with a cart, and how well that works."""
