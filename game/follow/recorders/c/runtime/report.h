/* Writes events, as recorders/report.py describes them. */

#define FLUSH_BYTES 32768

typedef struct {
    char *bytes;
    size_t size, room;
} Buffer;

static Buffer report;
static size_t whole_bytes; /* A crash may come in the middle of an event. */
static long event_count, most_events;
static int report_file;

static char *extend(Buffer *buffer, size_t size) {
    if (buffer->size + size > buffer->room) {
        buffer->room = 2 * (buffer->size + size);
        if (!(buffer->bytes = (char *)realloc(buffer->bytes, buffer->room))) _exit(1);
    }
    buffer->size += size;
    return buffer->bytes + buffer->size - size;
}

static void append(Buffer *buffer, const void *bytes, size_t size) { memcpy(extend(buffer, size), bytes, size); }
static void put(const char *text) { append(&report, text, strlen(text)); }

static void append_number(Buffer *buffer, long long number) {
    char digits[24], *first = digits + sizeof digits;
    unsigned long long rest = number < 0 ? -(unsigned long long)number : number;
    do *--first = '0' + rest % 10; while (rest /= 10);
    if (number < 0) *--first = '-';
    append(buffer, first, digits + sizeof digits - first);
}

/* Each value is followed by a comma, and closing a list takes the last comma back. */
static void put_number(long long number) {
    append_number(&report, number);
    *extend(&report, 1) = ',';
}

static void put_text(const char *text) { put("\""), put(text), put("\","); }

static void close_list(void) {
    report.size -= report.bytes[report.size - 1] == ',';
    put("],");
}

static void write_all(const char *bytes, size_t size) {
    long written;
    for (; size; bytes += written, size -= written)
        if ((written = write(report_file, bytes, size)) < 0) _exit(1);
}

static void flush(void) {
    if (whole_bytes) {
        write_all("\n@[", 3);
        write_all(report.bytes, whole_bytes - 1);
        write_all("]\n", 2);
    }
    report.size = whole_bytes = 0;
}

static void open_event(const char *kind) {
    report.size = whole_bytes;
    put("["), put_text(kind);
}

static void close_event(void) {
    close_list();
    whole_bytes = report.size;
    if (++event_count == most_events) {
        open_event("cut"), close_event(), flush();
        fflush(stdout);
        _exit(0);
    }
    if (whole_bytes > FLUSH_BYTES) flush();
}

/* Standard output is the report's, so the program prints to standard error. */
static void open_report(void) {
    const char *most = getenv("CLEW_MOST_EVENTS");
    most_events = most ? atol(most) : 0;
    report_file = dup(1);
    dup2(2, 1);
#ifdef _WIN32
    setvbuf(stdout, NULL, _IONBF, 0);
#else
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
#endif
    write_all("\n@" GAPS "\n", sizeof GAPS + 2);
}
