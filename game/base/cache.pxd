cdef extern from *:
    """
    #ifdef __GNUC__
    #define clew_prefetch(view, index) __builtin_prefetch((view).data + (index))
    #else
    #define clew_prefetch(view, index)
    #endif
    """
    void prefetch "clew_prefetch"(unsigned char[::1] buffer, Py_ssize_t index) noexcept
