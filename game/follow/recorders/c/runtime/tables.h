/* Keeps a copy of what was last reported of each variable, and reports the difference. */

#define RECORD_BUCKETS 16384
#define MOST_ROWS 1000000 /* More than this is a container that has not been made yet. */
#define LARGE 16384       /* Of an array with more numbers than this, only a window is reported. */
#define FIRST_SIDE 64
#define FIRST_ITEMS 1024
#define MARGIN 8

typedef struct Name {
    const struct Name *owner;
    const char *text;
    const char *tag; /* Variables take turns at one address. This tells them apart, under whatever name. */
} Name;

/* A row is kept as an item's own bytes, as a length and that many numbers of a grid, or as Numbers. */
typedef enum { AS_BYTES, AS_LINE, AS_NUMBERS } RowForm;

typedef struct Record {
    const void *address, *tag;
    struct Record *next;
    int key, is_known, leaps;
    long long number;
    unsigned long look, heap_changes;
    Buffer rows;
    Buffer own; /* a container's own bytes, or a linked list's nodes */
    size_t stride, width, window[2];
} Record;

static unsigned long look_count;
static Buffer fresh; /* the rows as they are now */

static Record *buckets[RECORD_BUCKETS];
#define BUCKET(address) (buckets + (size_t)(address) / 4 % RECORD_BUCKETS)

static Record *record_of(const void *address, const void *tag) {
    static int key_count;
    Record **link = BUCKET(address);
    for (; *link; link = &(*link)->next)
        if ((*link)->address == address && (*link)->tag == tag) return *link;
    *link = (Record *)calloc(1, sizeof(Record));
    (*link)->address = address, (*link)->tag = tag, (*link)->key = key_count++;
    return *link;
}

/* An array that realloc has moved is still the same table. What was at its new address before is forgotten. */
static void move_records(size_t from, const void *to) {
    Record **link, *record;
    for (link = BUCKET(to); (record = *link);)
        if (record->address == to) *link = record->next;
        else link = &record->next;
    for (link = BUCKET(from); from && (record = *link);)
        if ((size_t)record->address != from) link = &record->next;
        else *link = record->next, record->address = to, record->next = *BUCKET(to), *BUCKET(to) = record;
}

static int is_first_look(Record *record) {
    int is_first = record->look != look_count;
    record->look = look_count;
    return is_first;
}

static int append_name(Buffer *buffer, const Name *name) {
    int has_owner = name->owner && append_name(buffer, name->owner);
    if (has_owner && *name->text) append(buffer, ".", 1);
    append(buffer, name->text, strlen(name->text));
    return has_owner || *name->text;
}

static void open_change(const char *kind, const Record *record, const Name *name) {
    open_event(kind), put_number(record->key);
    put("\""), append_name(&report, name), put("\",");
}

static void put_row(const char *row, RowForm form, const ClewType *item) {
    Numbers numbers = {{0}};
    size_t index;
    if (form == AS_NUMBERS) return put_numbers((const Numbers *)row);
    if (form == AS_BYTES) return flatten(&numbers, row, item, 0), put_numbers(&numbers);
    put("[");
    for (index = 0; index < *(const size_t *)row; index++)
        put_value(number_at(row + 8 + index * item->item->size, item->item), item->item->kind == CLEW_CHAR);
    close_list();
}

/* How many rows are the same at the beginning of both, or at the end. */
static size_t shared_rows(const char *one, size_t ones, const char *other, size_t others, size_t stride, int at_end) {
    size_t same = 0, most = ones < others ? ones : others, step;
    for (step = 4096; step; step /= 8)
        while (same + step <= most && !memcmp(one + (at_end ? ones - same - step : same) * stride,
                                              other + (at_end ? others - same - step : same) * stride, step * stride))
            same += step;
    return same;
}

static void keep_rows(Record *record, const char *rows, size_t size) {
    record->rows.size = 0;
    append(&record->rows, rows, size);
}

/* A change at either end is preferred to one in the middle. */
static void report_rows(Record *record, const Name *name, const char *kind, const char *rows, size_t count,
                        RowForm form, const ClewType *item) {
    size_t stride = record->stride, old = record->rows.size / stride, shorter = old < count ? old : count;
    size_t first = shared_rows(record->rows.bytes, old, rows, count, stride, 0), last, index;
    if (first == old && old == count) return;
    last = shared_rows(record->rows.bytes, old, rows, count, stride, 1);
    if (first < shorter && last == shorter) first = 0;
    else if (last > shorter - first) last = shorter - first;
    open_change("rows", record, name), put_text(kind), put_number(first), put_number(old - first - last), put("[");
    for (index = first; index < count - last; index++) put_row(rows + index * stride, form, item);
    close_list(), close_event();
    keep_rows(record, rows, count * stride);
}

static int compare_numbers(const void *one, const void *other) { return memcmp(one, other, sizeof(Numbers)); }

static void put_missing(const Buffer *sorted, const Buffer *from) {
    size_t at, other = 0;
    put("[");
    for (at = 0; at < sorted->size; at += sizeof(Numbers)) {
        int order = 1;
        while (other < from->size && (order = compare_numbers(from->bytes + other, sorted->bytes + at)) < 0)
            other += sizeof(Numbers);
        if (order) put_numbers((const Numbers *)(sorted->bytes + at));
        else other += sizeof(Numbers);
    }
    close_list();
}

static void report_members(Record *record, const Name *name) {
    qsort(fresh.bytes, fresh.size / sizeof(Numbers), sizeof(Numbers), compare_numbers);
    if (fresh.size == record->rows.size && !memcmp(fresh.bytes, record->rows.bytes, fresh.size)) return;
    open_change("set", record, name), put_missing(&record->rows, &fresh), put_missing(&fresh, &record->rows);
    close_event();
    keep_rows(record, fresh.bytes, fresh.size);
}

typedef struct {
    Record *record;
    const ClewType *item;
    size_t widest, most_width;
    char *next;
    const ClewField *field;
} Gathering;

static void gather_numbers(const void *item, void *context) {
    if (fresh.size > MOST_ROWS * sizeof(Numbers)) give_up_looking();
    flatten((Numbers *)memset(extend(&fresh, sizeof(Numbers)), 0, sizeof(Numbers)), (const char *)item,
            ((Gathering *)context)->item, 0);
}

static void gather_cell(const void *cell, void *context) {
    Gathering *job = (Gathering *)context;
    memcpy(job->next, cell, job->item->item->size);
    job->next += job->item->item->size;
}

static void gather_line(const void *item, void *context) {
    Gathering *job = (Gathering *)context;
    const ClewType *type = job->item;
    const char *cells = (const char *)item;
    char *row = (char *)memset(extend(&fresh, job->record->stride), 0, job->record->stride);
    size_t count = type->size / type->item->size;
    if (type->kind == CLEW_POINTER) {
        count = room_at(cells = pointer_at(item, type)) / type->item->size;
        if (!count && cells && type->item->kind == CLEW_CHAR && job->most_width == MOST_ROWS) count = strlen(cells);
    } else if (type->count) {
        count = type->count(item);
        cells = type->data ? (const char *)type->data(item) : NULL;
    }
    if (count > MOST_ROWS) give_up_looking();
    if (count > job->most_width && cells) count = job->most_width;
    if (count > job->widest) job->widest = count;
    if (count > job->record->width) return;
    *(size_t *)row = count;
    job->next = row + 8;
    if (cells) memcpy(job->next, cells, count * type->item->size);
    else if (count) type->each(item, gather_cell, job);
}

static void widen(Record *record, size_t width, size_t cell_size) {
    size_t stride = 8 + (width * cell_size + 7) / 8 * 8, at;
    fresh.size = 0;
    for (at = 0; at < record->rows.size; at += record->stride)
        memcpy(memset(extend(&fresh, stride), 0, stride), record->rows.bytes + at, record->stride);
    keep_rows(record, fresh.bytes, fresh.size);
    record->stride = stride, record->width = width;
}

static int is_line(const ClewType *type) {
    return type->item && IS_NUMBER(type->item) && type->kind != CLEW_SET;
}

static int varies_before(const char *end, size_t size) {
    return memcmp(end - MARGIN * size, end - (MARGIN - 1) * size, (MARGIN - 1) * size) != 0;
}

static size_t line_length(const char *line, const ClewType *type) {
    if (type->kind == CLEW_POINTER) return room_at(pointer_at(line, type)) / type->item->size;
    return type->count ? type->count(line) : type->size / type->item->size;
}

/* A window doubles when its edge is in use, or when a subscript goes past it. Returns how many rows it has. */
static size_t fit_window(Gathering *job, const char *items, size_t count, const void *base) {
    const ClewType *item = job->item;
    size_t *window, length = is_line(item) && count ? line_length(items, item) : 1;
    int is_grid = length > MARGIN;
    if (is_grid ? count * length <= LARGE : count <= FIRST_ITEMS) return count;
    window = record_of(base, NULL)->window;
    if (!window[0]) window[0] = is_grid ? FIRST_SIDE : FIRST_ITEMS, window[1] = FIRST_SIDE;
    if (is_plain(item, 0)) {
        while (window[0] < count && varies_before(items + window[0] * item->size, item->size)) window[0] *= 2;
        while (is_grid && count > 1 && window[1] < length &&
               varies_before(items + item->size + window[1] * item->item->size, item->item->size))
            window[1] *= 2;
    }
    job->most_width = window[1];
    return window[0] < count ? window[0] : count;
}

static void reach(const void *base, const Numbers *indexes) {
    size_t *window = record_of(base, NULL)->window;
    int axis;
    for (axis = 0; axis < 2 && axis < indexes->count && window[0]; axis++)
        while (indexes->values[axis] >= (long long)window[axis] && indexes->values[axis] < MOST_ROWS) window[axis] *= 2;
}

static void gather_field(const void *cell, void *context) {
    Gathering *job = (Gathering *)context;
    memcpy(job->next, (const char *)cell + job->field->offset, job->field->type->size);
    job->next += job->field->type->size;
}

static int is_grid_of_structs(const char *items, size_t count, const ClewType *line) {
    size_t width, index;
    if (count < 2 || !line->item || !line->item->field_count || line->kind == CLEW_SET) return 0;
    if ((width = line_length(items, line)) < 2 || count * width > LARGE) return 0;
    for (index = 1; index < count && line->kind != CLEW_ARRAY; index++)
        if (line_length(items + index * line->size, line) != width) return 0;
    return 1;
}

/* A grid of structs is a table for each field that is a number, such as `grid.wall`. */
static void report_fields(Record *whole, const Name *name, const char *kind, const char *items, size_t count,
                          const ClewType *line) {
    size_t width = line_length(items, line), index;
    const ClewType *row =
        line->kind == CLEW_POINTER ? clew_type(CLEW_ARRAY, width * line->item->size, line->item) : line;
    const ClewField *field;
    Gathering job = {NULL};
    if (line->kind == CLEW_ARRAY) {
        if (whole->own.size == count * line->size && !memcmp(whole->own.bytes, items, whole->own.size)) return;
        whole->own.size = 0, append(&whole->own, items, count * line->size);
    }
    for (field = line->item->fields; field < line->item->fields + line->item->field_count; field++) {
        Name inner = {name, field->name, field->name};
        Record *record = record_of(whole, job.field = field);
        if (!IS_NUMBER(field->type)) continue;
        if (width > record->width) widen(record, width, field->type->size);
        fresh.size = 0;
        for (index = 0; index < count; index++) {
            const char *item = items + index * line->size;
            job.next = (char *)memset(extend(&fresh, record->stride), 0, record->stride) + 8;
            *(size_t *)(job.next - 8) = width;
            each_item(row == line ? item : pointer_at(item, line), row, gather_field, &job);
        }
        report_rows(record, &inner, kind, fresh.bytes, count, AS_LINE, clew_type(CLEW_ARRAY, 0, field->type));
    }
}

/* The items are in `container` if there is one, or else end to end from `items`. */
static void report_table(Record *record, const Name *name, const char *kind, const char *items, size_t count,
                         const ClewType *item, const ClewType *container) {
    Gathering job = {record, item, 0, MOST_ROWS, NULL};
    int is_set = container && container->kind == CLEW_SET;
    RowForm form = is_line(item) && !is_set ? AS_LINE : !container && is_plain(item, 0) ? AS_BYTES : AS_NUMBERS;
    ClewVisit *gather = form == AS_LINE ? gather_line : gather_numbers;
    size_t index;
    if (!container && is_grid_of_structs(items, count, item))
        report_fields(record, name, kind, items, count, item);
    if (!item->size || (item->kind == CLEW_ARRAY && form != AS_LINE)) return;
    if (!container && (*kind == 'a' || count > LARGE || (form == AS_LINE && count > 2 * FIRST_SIDE &&
                                                          line_length(items, item) > 2 * FIRST_SIDE)))
        count = fit_window(&job, items, count, record->address);
    if (count > MOST_ROWS) return;
    if (form != AS_LINE) record->stride = form == AS_BYTES ? item->size : sizeof(Numbers);
    if (form == AS_BYTES) return report_rows(record, name, kind, items, count, form, item);
    do {
        if (form == AS_LINE && (!record->stride || job.widest > record->width))
            widen(record, job.widest, item->item->size);
        fresh.size = 0;
        if (container) container->each(items, gather, &job);
        else for (index = 0; index < count; index++) gather(items + index * item->size, &job);
    } while (job.widest > record->width);
    if (is_set) report_members(record, name);
    else report_rows(record, name, kind, fresh.bytes, fresh.size / record->stride, form, item);
}
