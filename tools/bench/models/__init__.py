"""Times whole networks with and without poolgen."""
