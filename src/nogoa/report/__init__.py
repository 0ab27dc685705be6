"""What every feature uses to show its results: declared tables, a style of figures, and the report's page."""
