"""A model for people to look at: charts, and one HTML page that holds them."""
