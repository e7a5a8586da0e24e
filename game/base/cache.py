"""A hint to the processor. Compiled code uses the version in cache.pxd. In plain Python it does nothing."""


def prefetch(buffer: object, index: int) -> None:
    """Start fetching `buffer[index]`, which will be read soon. It reads nothing, so any index is safe."""
