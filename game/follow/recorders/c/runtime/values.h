/* Types, and the numbers in a value of each. */

#define MOST_FIELDS 8
#define DEEPEST 4
#define TYPE_BUCKETS 256
#define IS_NUMBER(type) ((type)->kind >= CLEW_SIGNED && (type)->kind <= CLEW_BOOL)

typedef struct {
    long long values[MOST_FIELDS];
    char is_char[MOST_FIELDS];
    long long count;
} Numbers;

typedef struct KnownType {
    ClewType type;
    struct KnownType *next;
} KnownType;

/* Equal types of C are one object, so that its address can stand for the type. */
const ClewType *clew_type(int kind, size_t size, const ClewType *item) {
    static KnownType *buckets[TYPE_BUCKETS];
    KnownType **link = &buckets[(kind * 31 + size + (size_t)item / 16) % TYPE_BUCKETS];
    for (; *link; link = &(*link)->next)
        if ((*link)->type.kind == kind && (*link)->type.size == size && (*link)->type.item == item)
            return &(*link)->type;
    *link = (KnownType *)calloc(1, sizeof(KnownType));
    (*link)->type.kind = kind, (*link)->type.size = size, (*link)->type.item = item;
    return &(*link)->type;
}

/* The file that defines a struct fills this in, so other files can follow a pointer to it. */
ClewType *clew_struct(int number) {
    static ClewType structs[STRUCT_COUNT + 1];
    structs[number].kind = CLEW_STRUCT;
    return &structs[number];
}

void clew_define(ClewType *type, size_t size) { type->size = size; }

void clew_field(ClewType *owner, const char *name, size_t offset, const ClewType *type) {
    ClewField field = {name, offset, type};
    int index;
    for (index = 0; index < owner->field_count; index++)
        if (owner->fields[index].offset == offset) return;
    owner->fields = (ClewField *)realloc(owner->fields, (owner->field_count + 1) * sizeof field);
    owner->fields[owner->field_count++] = field;
}

static long long number_at(const void *at, const ClewType *type) {
    int is_signed = type->kind == CLEW_SIGNED;
    switch (type->size) {
    case 1: return is_signed ? *(const signed char *)at : *(const unsigned char *)at;
    case 2: return is_signed ? *(const short *)at : *(const unsigned short *)at;
    case 4: return is_signed ? (long long)*(const int *)at : (long long)*(const unsigned *)at;
    default: return *(const long long *)at;
    }
}

static const char *pointer_at(const void *at, const ClewType *type) {
    return (const char *)(type->data ? type->data(at) : *(const void *const *)at);
}

static void add_number(Numbers *numbers, long long value, int is_char) {
    if (numbers->count < MOST_FIELDS) {
        numbers->is_char[numbers->count] = is_char;
        numbers->values[numbers->count++] = value;
    }
}

static void each_item(const void *at, const ClewType *type, ClewVisit *visit, void *context) {
    const char *item = (const char *)(type->data ? type->data(at) : at);
    size_t count;
    if (type->each) return type->each(at, visit, context);
    for (count = type->count ? type->count(at) : type->size / type->item->size; count--; item += type->item->size)
        visit(item, context);
}

typedef struct {
    Numbers *numbers;
    const ClewType *type;
    int depth;
} Flattening;

static void flatten(Numbers *numbers, const char *at, const ClewType *type, int depth);

static void flatten_item(const void *item, void *context) {
    Flattening *job = (Flattening *)context;
    flatten(job->numbers, (const char *)item, job->type, job->depth);
}

/* The first few numbers in a value. A path stands for its last cell. */
static void flatten(Numbers *numbers, const char *at, const ClewType *type, int depth) {
    Flattening items = {numbers, type->item, depth + 1};
    int index;
    if (IS_NUMBER(type)) return add_number(numbers, number_at(at, type), type->kind == CLEW_CHAR);
    if (depth > DEEPEST) return;
    if (type->kind == CLEW_STRUCT) {
        for (index = 0; index < type->field_count; index++)
            flatten(numbers, at + type->fields[index].offset, type->fields[index].type, depth + 1);
    } else if (type->kind == CLEW_POINTER) {
        if (!depth && type->item && (at = pointer_at(at, type)) && holds(block_at(at), at, type->item->size))
            flatten(numbers, at, type->item, depth + 1);
    } else if (type->kind == CLEW_ARRAY) {
        if (IS_NUMBER(type->item) && type->size <= 16) each_item(at, type, flatten_item, &items);
    } else if (type->kind == CLEW_LIST && type->data && type->count(at)) {
        if (!IS_NUMBER(type->item))
            flatten_item((const char *)type->data(at) + (type->count(at) - 1) * type->item->size, &items);
        else if (type->count(at) <= 4)
            each_item(at, type, flatten_item, &items);
    }
}

/* Whether its own bytes are all there is to it. Pointers inside a struct are not followed. */
static int is_plain(const ClewType *type, int depth) {
    int index;
    if (type->kind == CLEW_ARRAY) return is_plain(type->item, depth + 1);
    for (index = 0; index < type->field_count; index++)
        if (!is_plain(type->fields[index].type, depth + 1)) return 0;
    return type->kind == CLEW_POINTER ? depth > 0 : type->kind != CLEW_LIST;
}

static int is_printable(long long value) { return value >= 32 && value < 127; }

static void put_value(long long value, int is_char) {
    char text[] = {'\\', (char)value, 0};
    if (is_char && is_printable(value)) put_text(text + (value != '"' && value != '\\'));
    else put_number(value);
}

static void put_numbers(const Numbers *numbers) {
    int index;
    put("[");
    for (index = 0; index < numbers->count; index++) put_value(numbers->values[index], numbers->is_char[index]);
    close_list();
}
