"""What one file shows about each of its annotations: how well it is supported, and how well it fits its gene."""
