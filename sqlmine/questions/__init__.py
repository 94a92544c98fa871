"""What can be asked of a stored model."""
