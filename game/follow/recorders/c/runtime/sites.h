/* Subscripts, comparisons and look-ups. Each reports its parts as they are computed, and then its outcome. */

#define MOST_PARTS 6

typedef struct {
    int site;
    size_t depth; /* of calls */
    const void *base;
    Numbers parts[MOST_PARTS];
    int is_void;      /* A part was not made of numbers. */
    const void *item; /* that is about to be written */
    const ClewType *type;
    ClewReadBit *read_bit;
    void *proxy[4];
} Visit;

static Buffer visit_list;
#define VISITS ((Visit *)visit_list.bytes)
#define VISIT_COUNT (visit_list.size / sizeof(Visit))

static Visit *find_visit(int site) {
    size_t index;
    for (index = VISIT_COUNT; index-- && VISITS[index].depth == DEPTH;)
        if (VISITS[index].site == site && !VISITS[index].type) return VISITS + index;
    return NULL;
}

static Visit *begin_visit(int site) {
    Visit *visit = find_visit(site);
    if (visit) return visit;
    visit = (Visit *)memset(extend(&visit_list, sizeof(Visit)), 0, sizeof(Visit));
    visit->site = site, visit->depth = DEPTH;
    return visit;
}

static void end_visit(Visit *visit) {
    visit_list.size -= sizeof(Visit);
    memmove(visit, visit + 1, (VISITS + VISIT_COUNT - visit) * sizeof(Visit));
}

void clew_part(int site, int position, const void *base, const void *value, const ClewType *type) {
    Visit *visit;
    if (quiet_depth || position >= MOST_PARTS) return;
    visit = begin_visit(site);
    if (base) visit->base = base;
    visit->parts[position].count = 0;
    if (type->kind == CLEW_TEXT && type->count(value) == 1) value = type->data(value), type = type->item;
    if (type->kind != CLEW_POINTER && type->kind != CLEW_ARRAY)
        flatten(visit->parts + position, (const char *)value, type, 0);
    visit->is_void |= !visit->parts[position].count;
}

static Numbers joined(const Visit *visit) {
    Numbers all = {{0}};
    int part, index;
    for (part = 0; part < MOST_PARTS; part++)
        for (index = 0; index < visit->parts[part].count; index++)
            add_number(&all, visit->parts[part].values[index], 0);
    return all;
}

static void open_visit(const char *kind, const Visit *visit) {
    Numbers indexes = joined(visit);
    open_event(kind);
    if (visit->base) put_number((long long)(size_t)visit->base);
    else put_text(SITES[visit->site].text);
    put_text(SITES[visit->site].text), put_numbers(&indexes);
}

static void report_item(const char *kind, const Visit *visit) {
    open_visit(kind, visit);
    if (visit->read_bit) put_number(visit->read_bit(visit->proxy));
    else if (IS_NUMBER(visit->type)) put_value(number_at(visit->item, visit->type), visit->type->kind == CLEW_CHAR);
    else put("null,");
    close_event();
}

/* The items whose addresses were taken lately, as in `p = &maze[i][j]`. A use of `*p` is then a use of that item. */
#define MOST_TARGETS 4093
static struct {
    const void *item, *base;
    Numbers indexes;
} targets[MOST_TARGETS];
#define TARGET(item) (targets + (size_t)(item) % MOST_TARGETS)

void clew_point(int site, const void *pointer) {
    Visit *visit;
    if (quiet_depth || !pointer || TARGET(pointer)->item != pointer) return;
    visit = begin_visit(site);
    visit->base = TARGET(pointer)->base, visit->parts[0] = TARGET(pointer)->indexes;
}

void clew_access(int site, const void *item, const ClewType *type, ClewReadBit *read_bit) {
    Visit *visit = quiet_depth ? NULL : find_visit(site);
    int use = SITES[site].use;
    Numbers indexes;
    if (!visit) return;
    if (visit->is_void) return end_visit(visit);
    indexes = joined(visit);
    reach(visit->base, &indexes);
    if (!use) TARGET(item)->item = item, TARGET(item)->base = visit->base, TARGET(item)->indexes = indexes;
    visit->item = item, visit->type = type;
    if (read_bit && type->size <= sizeof visit->proxy)
        visit->read_bit = read_bit, memcpy(visit->proxy, item, type->size);
    if (use & READ) report_item("read", visit);
    if (!(use & WRITE)) end_visit(visit);
}

/* A write is reported once it is surely done: when its statement ends, or calls something that it does not wait for. */
static void report_writes(int is_statement_over) {
    size_t index = VISIT_COUNT;
    while (index && VISITS[index - 1].depth >= DEPTH) index--;
    while (index < VISIT_COUNT) {
        Visit *visit = VISITS + index;
        int is_done = visit->type && (is_statement_over || !(SITES[visit->site].use & AFTER_CALL));
        if (is_done) report_item("write", visit);
        if (is_done || is_statement_over) end_visit(visit);
        else index++;
    }
}

/* The subscript that a crash interrupted. */
static void report_unfinished(void) {
    Visit *visit = VISITS + VISIT_COUNT - 1;
    if (VISIT_COUNT && visit->depth == DEPTH && !visit->is_void && SITES[visit->site].use & (READ | WRITE))
        open_visit(SITES[visit->site].use & READ ? "read" : "write", visit), put("null,"), close_event();
}

int clew_answer(int site, int answer) {
    Visit *visit = quiet_depth ? NULL : find_visit(site);
    int use = SITES[site].use;
    const char *truth = !answer == !!(use & NEGATED) ? "true," : "false,";
    if (!visit) return answer;
    if (!visit->is_void && use & HAS) {
        open_visit("has", visit), put(truth), close_event();
    } else if (!visit->is_void) {
        Numbers *left = visit->parts, *right = left + 1;
        int part;
        for (part = 2; part < MOST_PARTS && visit->parts[part].count; part++)
            add_number(right, visit->parts[part].values[0], 0);
        left->is_char[0] = right->is_char[0] |= left->is_char[0]; /* In C, '#' is an int. */
        open_event("test"), put_numbers(left), put_numbers(right), put(truth);
        put_text(SITES[site].text), close_event();
    }
    end_visit(visit);
    return answer;
}
