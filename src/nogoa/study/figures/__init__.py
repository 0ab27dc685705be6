"""The study's figures. Each is drawn from result tables alone."""
