/* Looks into a variable for the numbers and the tables that it holds or points to. */

#define MOST_SHOWN 12
#define FEW_ITEMS 64
/* A pointer that often gains many nodes at once only visits a list. Reporting it would take quadratic time. */
#define LEAP 16
#define MOST_LEAPS 4

static Buffer shown; /* the variables of the next "at" */
static int shown_count;
static int may_have_changed = 1; /* whether anything but a number was assigned since the last look */

static void probe(const Name *name, const char *at, const ClewType *type, int depth);

static void show(const Name *name, long long value, int kind) {
    char letter[] = {'\'', (char)value, '\''};
    append(&shown, "[\"", 2), append_name(&shown, name), append(&shown, "\",\"", 3);
    if (kind == CLEW_BOOL) append(&shown, value ? "true" : "false", value ? 4 : 5);
    else if (kind == CLEW_CHAR && is_printable(value) && value != '"' && value != '\\') append(&shown, letter, 3);
    else append_number(&shown, value);
    append(&shown, "\"],", 3);
}

static void probe_number(const Name *name, const char *at, const ClewType *type) {
    long long value = number_at(at, type);
    Record *record = record_of(at, name->tag);
    if (!is_first_look(record)) return;
    if (shown_count++ < MOST_SHOWN) show(name, value, type->kind);
    if (type->kind == CLEW_BOOL || (record->is_known && record->number == value)) return;
    record->is_known = 1, record->number = value;
    open_change("number", record, name), put_number(value), close_event();
}

static void probe_array(const Name *name, const char *at, size_t size, const ClewType *item) {
    Record *record;
    if (may_have_changed && item->size && is_first_look(record = record_of(at, item)))
        report_table(record, name, "array", at, size / item->size, item, NULL);
}

static void probe_container(const Name *name, const char *at, const ClewType *type) {
    Record *record;
    size_t count;
    if (!may_have_changed || !is_first_look(record = record_of(at, type))) return;
    count = type->count(at);
    if (type->data) return report_table(record, name, "list", (const char *)type->data(at), count, type->item, NULL);
    /* Walking a long container is slow, and adding or taking an item changes its own bytes. Bits are the exception. */
    if (count > FEW_ITEMS && type->item->kind != CLEW_BOOL && record->own.size &&
        !memcmp(record->own.bytes, at, type->size))
        return;
    record->own.size = 0, append(&record->own, at, type->size);
    report_table(record, name, "list", at, count, type->item, type);
}

static int is_link(const ClewField *field, const ClewType *node) {
    return field->type->kind == CLEW_POINTER && field->type->item == node;
}

static int is_node(const ClewType *type) {
    int index;
    for (index = 0; index < type->field_count; index++)
        if (is_link(type->fields + index, type)) return 1;
    return 0;
}

static int is_same_chain(const Record *record, const char *node, const ClewType *type, const ClewField *link) {
    const char *kept = record->own.bytes, *end = kept + record->own.size;
    if (!record->is_known || record->heap_changes != heap_changes || record->number != (long long)(size_t)node)
        return 0;
    for (; kept < end; kept += type->size, node = pointer_at(node + link->offset, link->type))
        if (memcmp(kept, node, type->size)) return 0;
    return 1;
}

/* A linked list, both with its first node and without: that may be a header with no data. */
static void probe_chain(const Name *name, const char *at, const char *node, const ClewType *type,
                        const ClewField *link) {
    static unsigned long walk;
    const char *tag = (const char *)record_of(link, name->tag), *first = node;
    Record *whole = record_of(at, tag), *rest = record_of(at, tag + 1);
    Gathering job = {whole, type};
    size_t count = 0;
    Block *block;
    if (whole->leaps > MOST_LEAPS || !is_first_look(whole) || is_same_chain(whole, node, type, link)) return;
    whole->is_known = 1, whole->heap_changes = heap_changes, whole->number = (long long)(size_t)node;
    fresh.size = whole->own.size = 0;
    for (walk++; holds(block = block_at(node), node, type->size); count++) {
        if (block->visit == walk && (node == first || count >= block->size / type->size)) break;
        block->visit = walk;
        append(&whole->own, node, type->size), gather_numbers(node, &job);
        node = pointer_at(node + link->offset, link->type);
    }
    whole->leaps += count > whole->rows.size / sizeof(Numbers) + LEAP;
    whole->stride = rest->stride = sizeof(Numbers);
    report_rows(whole, name, "list", fresh.bytes, count, AS_NUMBERS, type);
    report_rows(rest, name, "list", fresh.bytes + sizeof(Numbers), count - !!count, AS_NUMBERS, type);
}

/* When its items have a destructor, new[] puts their count before them. */
static int begins_array(const Block *block, const char *address, size_t count) {
    size_t offset = address - block->start;
    if (!offset) return 1;
    return !block->name && offset >= sizeof count && offset <= 16 && ((const size_t *)address)[-1] == count;
}

static void probe_pointer(const Name *name, const char *at, const ClewType *type, int depth) {
    const ClewType *item = type->item;
    const char *target = pointer_at(at, type);
    Block *block;
    Name pointed = *name;
    size_t room;
    int index, links = 0;
    if (!item || !item->size) return;
    for (index = 0; index < item->field_count; index++)
        if (is_link(item->fields + index, item) && links++ < 2 && may_have_changed)
            probe_chain(name, at, target, item, item->fields + index);
    if (links || !(block = block_at(target))) return;
    room = block->start + block->size - target;
    if (room >= (block->is_resized ? 1 : 2) * item->size && room % item->size == 0 && begins_array(block, target, room / item->size))
        probe_array(name, target, room, item);
    else if (record_of(target, item)->rows.size) /* an array that is a field of a struct */
        probe_array(name, target, record_of(target, item)->number, item);
    else if (holds(block, target, item->size) && item->kind != CLEW_ARRAY)
        pointed.tag = block->name ? block->name : name->tag, probe(&pointed, target, item, depth + 1);
}

/* A stack that is two pointers, `base` and `top`. */
static void probe_span(const Name *name, const char *at, const ClewType *type) {
    const ClewField *ends[2], *field;
    const char *one, *other, *base;
    const ClewType *item;
    size_t count = 0, size;
    Record *record;
    for (field = type->fields; field < type->fields + type->field_count; field++)
        if (field->type->kind == CLEW_POINTER && count++ < 2) ends[count - 1] = field;
    if (count != 2 || !(item = ends[0]->type->item) || item != ends[1]->type->item || !item->size || is_node(item))
        return;
    one = pointer_at(at + ends[0]->offset, ends[0]->type), other = pointer_at(at + ends[1]->offset, ends[1]->type);
    base = one < other ? one : other, size = one < other ? other - one : one - other;
    if (size <= room_at(base) && is_first_look(record = record_of(at, ends[0])))
        report_table(record, name, "list", base, size / item->size, item, NULL);
}

static void probe(const Name *name, const char *at, const ClewType *type, int depth) {
    int index;
    if (IS_NUMBER(type)) return probe_number(name, at, type);
    if (depth > DEEPEST) return;
    switch (type->kind) {
    case CLEW_POINTER: return probe_pointer(name, at, type, depth);
    case CLEW_LIST: case CLEW_SET: return probe_container(name, at, type);
    case CLEW_ARRAY:
        if (may_have_changed) record_of(at, type->item)->number = type->size;
        return probe_array(name, at, type->size, type->item);
    case CLEW_STRUCT:
        for (index = 0; index < type->field_count; index++) {
            const ClewField *field = type->fields + index;
            Name inner = {name, field->name, field->name};
            probe(*field->name ? &inner : name, at + field->offset, field->type, depth + 1);
        }
        if (may_have_changed) probe_span(name, at, type);
    }
}
