/* The allocations and variables that are alive, in order of address. A pointer is followed only into one of these. */

typedef struct {
    const char *start;
    size_t size;
    unsigned long visit; /* the last walk along a linked list that came here */
} Block;

static Buffer block_list;
static unsigned long heap_changes;
#define BLOCKS ((Block *)block_list.bytes)
#define BLOCK_COUNT (block_list.size / sizeof(Block))

static size_t blocks_up_to(const void *address) {
    size_t low = 0, high = BLOCK_COUNT;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (BLOCKS[middle].start <= (const char *)address) low = middle + 1;
        else high = middle;
    }
    return low;
}

static Block *block_at(const void *address) {
    size_t count = blocks_up_to(address);
    Block *block = BLOCKS + count - 1;
    return count && (const char *)address < block->start + block->size ? block : NULL;
}

static size_t room_at(const void *address) {
    Block *block = block_at(address);
    return block ? block->start + block->size - (const char *)address : 0;
}

static void remove_block(const void *start) {
    Block *block = block_at(start);
    if (block && block->start == start) {
        block_list.size -= sizeof(Block);
        memmove(block, block + 1, (BLOCKS + BLOCK_COUNT - block) * sizeof(Block));
    }
}

static void *add_block(const void *start, size_t size) {
    if (start && size) {
        Block added = {(const char *)start, size, 0};
        size_t index;
        remove_block(start);
        index = blocks_up_to(start);
        extend(&block_list, sizeof(Block));
        memmove(BLOCKS + index + 1, BLOCKS + index, (BLOCK_COUNT - 1 - index) * sizeof(Block));
        BLOCKS[index] = added;
    }
    return (void *)start;
}

void *clew_malloc(size_t size) { return heap_changes++, add_block(malloc(size), size); }
void *clew_calloc(size_t count, size_t size) { return heap_changes++, add_block(calloc(count, size), count * size); }

void *clew_realloc(void *block, size_t size) {
    heap_changes++, remove_block(block);
    return add_block(realloc(block, size), size);
}

void clew_free(const void *block) {
    heap_changes++, remove_block(block);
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
