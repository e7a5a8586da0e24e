/* Linked with a student's program. It keeps the size of each allocation, which a pointer does not tell,
   and takes the waiting out of a program that animates itself or ends with "pause". */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define KEPT 4096 /* as in memory.py */
size_t clew_blocks[KEPT][2], clew_block_count;

/* Standard output is the recorder's. */
__attribute__((constructor(101))) static void print_to_standard_error(void) {
    dup2(2, 1);
    setvbuf(stdout, NULL, _IOLBF, BUFSIZ);
}

#ifndef __APPLE__ /* whose linker has no --wrap */
static void *keep(void *block, size_t size) {
    size_t *entry = clew_blocks[clew_block_count++ % KEPT];
    entry[0] = (size_t)block;
    entry[1] = size;
    return block;
}

void *__real_malloc(size_t), *__real_calloc(size_t, size_t), *__real_realloc(void *, size_t);
int __real_system(const char *);

void *__wrap_malloc(size_t size) { return keep(__real_malloc(size), size); }
void *__wrap_calloc(size_t count, size_t size) { return keep(__real_calloc(count, size), count * size); }
void *__wrap_realloc(void *old, size_t size) { return keep(__real_realloc(old, size), size); }
unsigned __wrap_sleep(unsigned seconds) { return 0; }
int __wrap_usleep(unsigned microseconds) { return 0; }
int __wrap_nanosleep(const void *wanted, void *left) { return 0; }

int __wrap_system(const char *command) {
    int is_for_terminal =
        command && (!strncasecmp(command, "pause", 5) || !strcasecmp(command, "cls") || !strcmp(command, "clear"));
    return is_for_terminal ? 0 : __real_system(command);
}

#ifdef CLEW_NEW /* the linker's name for operator new[] */
#define JOIN(prefix, name) prefix##name
#define NAMED(prefix, name) JOIN(prefix, name)
void *NAMED(__real_, CLEW_NEW)(size_t);
void *NAMED(__wrap_, CLEW_NEW)(size_t size) { return keep(NAMED(__real_, CLEW_NEW)(size), size); }
#endif
#endif
