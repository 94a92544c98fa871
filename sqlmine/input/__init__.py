"""From a source, as people have it, to order lines."""
