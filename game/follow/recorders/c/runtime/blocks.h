/* The allocations and variables that are alive. A pointer is followed only into one of these. */

typedef struct {
    const char *start;
    size_t size;
    const char *name;    /* of a variable */
    unsigned long visit; /* the last walk along a linked list that came here */
    int is_resized;      /* by realloc, so it is an array even while it has one item */
} Block;

/* Both are in order of address. The stack's is in falling order, so that a deep recursion only adds to its end. */
static Buffer heap_blocks, stack_blocks;
static unsigned long heap_changes;

/* The place in the list that divides the blocks which start above the address from the others. */
static Block *divide(const Buffer *list, const void *address) {
    Block *low = (Block *)list->bytes, *high = (Block *)(list->bytes + list->size);
    while (low < high) {
        Block *middle = low + (high - low) / 2;
        if ((middle->start > (const char *)address) == (list == &stack_blocks)) low = middle + 1;
        else high = middle;
    }
    return low;
}

static Block *block_in(const Buffer *list, const void *address) {
    Block *block = divide(list, address);
    if (list == &stack_blocks ? (char *)block == list->bytes + list->size : (char *)block-- == list->bytes) return NULL;
    return (const char *)address < block->start + block->size ? block : NULL;
}

static Block *block_at(const void *address) {
    Block *block = block_in(&heap_blocks, address);
    return block ? block : block_in(&stack_blocks, address);
}

static size_t room_at(const void *address) {
    Block *block = block_at(address);
    return block ? block->start + block->size - (const char *)address : 0;
}

/* Students often allocate a pointer's size for a struct, and their programs work. */
static int holds(const Block *block, const char *address, size_t size) {
    return block && (address + size <= block->start + block->size || (address == block->start && !block->name));
}

static void remove_block(Buffer *list, const void *start) {
    Block *block = block_in(list, start);
    if (block && block->start == start) {
        list->size -= sizeof(Block);
        memmove(block, block + 1, list->bytes + list->size - (char *)block);
    }
}

static void *add_block(Buffer *list, const void *start, size_t size, const char *name) {
    if (start && size) {
        Block added = {(const char *)start, size, name, 0, 0};
        size_t place;
        remove_block(list, start);
        place = (char *)divide(list, start) - list->bytes;
        extend(list, sizeof added);
        memmove(list->bytes + place + sizeof added, list->bytes + place, list->size - sizeof added - place);
        memcpy(list->bytes + place, &added, sizeof added);
    }
    return (void *)start;
}

static void *allocated(void *block, size_t size) { return heap_changes++, add_block(&heap_blocks, block, size, NULL); }
void *clew_malloc(size_t size) { return allocated(malloc(size), size); }
void *clew_calloc(size_t count, size_t size) { return allocated(calloc(count, size), count * size); }

static void move_records(size_t from, const void *to);

void *clew_realloc(void *block, size_t size) {
    size_t from = (size_t)block;
    /* A stack that shrinks at each pop keeps its room, and so is reported as any other array with an index. */
    if (size && size < room_at(block)) return block;
    remove_block(&heap_blocks, block);
    if (!(block = allocated(realloc(block, size), size)) || !size) return block;
    block_at(block)->is_resized = 1;
    if (from != (size_t)block) move_records(from, block);
    return block;
}

void clew_free(const void *block) {
    heap_changes++, remove_block(&heap_blocks, block);
    free((void *)block);
}

#if defined __cplusplus && !defined CLEW_HAS_OWN_NEW
void *operator new(size_t size) {
    if (void *block = clew_malloc(size ? size : 1)) return block;
    throw std::bad_alloc();
}
void *operator new[](size_t size) { return operator new(size); }
void operator delete(void *block) noexcept { clew_free(block); }
void operator delete[](void *block) noexcept { clew_free(block); }
void operator delete(void *block, size_t) noexcept { clew_free(block); }
void operator delete[](void *block, size_t) noexcept { clew_free(block); }
#endif
