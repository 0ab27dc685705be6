"""The NoGOA paper's study: scores held against what a later release removed."""
