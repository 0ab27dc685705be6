"""The ranker that learns, from earlier releases, which annotations get added."""
