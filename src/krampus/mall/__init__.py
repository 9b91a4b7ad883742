"""Krampus Is Coming to Town: a co-operative fight through a mall."""
