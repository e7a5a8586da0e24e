"""A hint to the processor. Compiled loops get the one in cache.pxd; plain Python is too slow to gain by it."""


def prefetch(buffer: object, index: int) -> None:
    """Start fetching `buffer[index]`, which will be read soon. It reads nothing, so any index is safe."""
