"""Playing together: a host that serves one match, and the guests who join it."""
