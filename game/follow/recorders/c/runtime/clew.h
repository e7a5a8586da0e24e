/* What the instrumented copy of a program calls. It includes no header, so that it takes no name from the student. */
#pragma once

typedef __SIZE_TYPE__ ClewSize;
typedef int ClewInt; /* A program may define `int` as `long long`. */
typedef struct ClewType ClewType;
typedef void ClewVisit(const void *item, void *context);
typedef int ClewReadBit(const void *proxy);

enum {
    CLEW_OTHER, CLEW_SIGNED, CLEW_UNSIGNED, CLEW_CHAR, CLEW_BOOL, /* these four are numbers */
    CLEW_POINTER, CLEW_ARRAY, CLEW_STRUCT, CLEW_LIST, CLEW_TEXT, CLEW_SET
};

typedef struct {
    const char *name;
    ClewSize offset;
    const ClewType *type;
} ClewField;

struct ClewType {
    int kind;
    ClewSize size;
    const ClewType *item; /* of a pointer, an array or a container */
    ClewField *fields;
    int field_count;
    ClewSize (*count)(const void *container);
    const void *(*data)(const void *container); /* if the items lie end to end */
    void (*each)(const void *container, ClewVisit *visit, void *context);
};

#ifdef __cplusplus
extern "C" {
#endif
const ClewType *clew_type(int kind, ClewSize size, const ClewType *item);
ClewType *clew_struct(int number);
void clew_define(ClewType *type, ClewSize size);
void clew_field(ClewType *owner, const char *name, ClewSize offset, const ClewType *type);

int clew_enter(const char *function, int manner);
void clew_begin(void);
void clew_leave(int *frame);
int clew_at(int line, int file, int variable_count, int effects);
void clew_watch(int slot, const char *name, const void *address, const ClewType *type);
void clew_result(const void *value, const ClewType *type);
void clew_empty_result(void);

void clew_part(int site, int position, const void *base, const void *value, const ClewType *type);
void clew_access(int site, const void *item, const ClewType *type, ClewReadBit *read_bit);
void clew_point(int site, const void *pointer);
int clew_answer(int site, int answer);

void *clew_malloc(ClewSize size);
void *clew_calloc(ClewSize count, ClewSize size);
void *clew_realloc(void *block, ClewSize size);
void clew_free(const void *block);
static __inline__ const void *clew_unless_within(const void *base, const void *object, ClewSize size) {
    return (ClewSize)base - (ClewSize)object < size ? 0 : base;
}
static __inline__ int clew_no_wait(void) { return 0; }
#ifdef __cplusplus
}
#endif

#define CLEW_ENTER(function, manner) \
    ClewInt clew_frame __attribute__((cleanup(clew_leave))) = clew_enter(function, manner);

#ifdef __cplusplus
#include "clew.hpp"
#else
#define CLEW_SCALAR(x) \
    clew_type(_Generic((x), char: CLEW_CHAR, _Bool: CLEW_BOOL, signed char: CLEW_SIGNED, short: CLEW_SIGNED, \
        int: CLEW_SIGNED, long: CLEW_SIGNED, long long: CLEW_SIGNED, unsigned char: CLEW_UNSIGNED, \
        unsigned short: CLEW_UNSIGNED, unsigned: CLEW_UNSIGNED, unsigned long: CLEW_UNSIGNED, \
        unsigned long long: CLEW_UNSIGNED, default: CLEW_OTHER), sizeof(x), 0)
#define CLEW_BASE(...) ((const void *)(__VA_ARGS__))
#define CLEW_PART(site, position, base, ...) \
    ({ __auto_type clew_##site = (__VA_ARGS__); \
       clew_part(site, position, base, (const void *)&clew_##site, CLEW_SCALAR(clew_##site)); clew_##site; })
#define CLEW_ACCESS(site, ...) \
    (*({ __auto_type clew_item_##site = &(__VA_ARGS__); \
         clew_access(site, (const void *)clew_item_##site, CLEW_SCALAR(*clew_item_##site), 0); clew_item_##site; }))
#define CLEW_ANSWER(site, ...) clew_answer(site, __VA_ARGS__)
#define CLEW_RESULT(...) \
    ({ __auto_type clew_value = (__VA_ARGS__); \
       clew_result((const void *)&clew_value, CLEW_SCALAR(clew_value)); clew_value; })
#endif
