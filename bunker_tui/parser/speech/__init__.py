"""Reads what a line of speech means, from the example sentences of a world's intents."""

import os

# Set before numpy loads. Its threads spin while they wait for each other, which on a busy machine
# makes a fit far slower than one thread does.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
