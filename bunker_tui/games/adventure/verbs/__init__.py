"""The usual result of each verb. A verb checks, then says what happens: it never mutates."""
