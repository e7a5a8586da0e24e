/* Linked with the instrumented copy of a program. It is both C and C++, and is compiled as the program is. */
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#ifdef __cplusplus
#include <new>
#endif

#include "clew.h"

enum { READ = 1, WRITE = 2, AFTER_CALL = 4, TEST = 8, HAS = 16, NEGATED = 32 }; /* as Use in sites.py */
enum { CHANGES = 1, CHANGED = 2, READS_INPUT = 4 };                             /* as Impact in syntax.py */
enum { FUNCTION, LAMBDA, QUIET };                                               /* as Manner in functions.py */

typedef struct {
    int use;
    const char *text;
} Site;
#include "clew-program.h" /* SITES, STRUCT_COUNT and GAPS */

#ifdef _WIN32
#define SET_JUMP(place) __builtin_setjmp((void **)place)
#define JUMP(place) __builtin_longjmp((void **)place, 1)
#else
#define SET_JUMP(place) _setjmp(place)
#define JUMP(place) _longjmp(place, 1)
#endif

static jmp_buf next_variable;
static volatile int is_looking;
static void give_up_looking(void) { JUMP(next_variable); }

#include "report.h"
#include "blocks.h"
#include "values.h"
#include "tables.h"
#include "probes.h"

typedef struct {
    const char *name, *address;
    const ClewType *type;
    const char *tag; /* A reference has the tag of what it refers to. */
    int has_block;
} Variable;

typedef enum { UNKNOWN, NUMBER, TRUTH, SIZE } ResultKind;

typedef struct {
    const char *function;
    size_t first, argument_count; /* in `locals` */
    int manner, line, file;
    ResultKind result_kind;
    long long result;
} Frame;

static Buffer frames, locals, globals;
static int quiet_depth; /* Nothing is recorded in a comparator, which sees a container half changed, or after main. */
#define DEPTH (frames.size / sizeof(Frame))
#define FRAME ((Frame *)frames.bytes + DEPTH - 1)
#define LOCALS ((Variable *)locals.bytes)
#define LOCAL_COUNT (locals.size / sizeof(Variable))

#include "sites.h"

/* A variable may hold rubbish, so a fault while it is read only ends the look at it. */
static void probe_all(const Variable *first, const Variable *end) {
    const Variable *volatile variable = first;
    if (SET_JUMP(next_variable)) variable++;
    for (is_looking = 1; variable < end; variable++) {
        Name name = {NULL, variable->name, variable->tag};
        if (variable->type) probe(&name, variable->address, variable->type, 0);
    }
    is_looking = 0;
}

static void look(void) {
    const Frame *outer = FRAME;
    look_count++, shown.size = shown_count = 0;
    probe_all(LOCALS + FRAME->first, LOCALS + LOCAL_COUNT);
    while (outer->manner == LAMBDA && outer > (Frame *)frames.bytes) outer--;
    if (outer != FRAME) probe_all(LOCALS + outer->first, LOCALS + outer[1].first);
    probe_all((Variable *)globals.bytes, (Variable *)(globals.bytes + globals.size));
    may_have_changed = 0;
}

static void keep_locals(size_t count) {
    for (; LOCAL_COUNT > count; locals.size -= sizeof(Variable))
        if (LOCALS[LOCAL_COUNT - 1].has_block) remove_block(&stack_blocks, LOCALS[LOCAL_COUNT - 1].address);
}

static const struct {
    int number;
    const char *name;
} SIGNALS[] = {
    {SIGSEGV, "SIGSEGV"}, {SIGFPE, "SIGFPE"}, {SIGILL, "SIGILL"}, {SIGABRT, "SIGABRT"},
#ifndef _WIN32
    {SIGBUS, "SIGBUS"}, {SIGTRAP, "SIGTRAP"},
#endif
};

static void crash(int number) {
    int index = 0;
#ifdef _WIN32
    signal(number, crash);
#endif
    if (is_looking) give_up_looking();
    signal(number, SIG_DFL);
    while (SIGNALS[index].number != number) index++;
    most_events = 0;
    report_unfinished();
    open_event("crash"), put_number(DEPTH ? FRAME->line : 0), put_text(SIGNALS[index].name);
    put_number(DEPTH ? FRAME->file : 0), close_event(), flush();
    fflush(stdout);
    raise(number);
}

static void finish(void) {
    if (!quiet_depth && DEPTH) report_writes(1), may_have_changed = 1, look();
    quiet_depth = 1;
    flush();
}

__attribute__((constructor(101))) static void start(void) {
    static int has_started;
    size_t index;
    if (has_started++) return;
    for (index = 0; index < sizeof SIGNALS / sizeof *SIGNALS; index++) {
#ifdef _WIN32
        signal(SIGNALS[index].number, crash);
#else
        static char spare_stack[1 << 17]; /* for when the program's own has overflowed */
        stack_t stack = {0};
        struct sigaction action = {0};
        stack.ss_sp = spare_stack, stack.ss_size = sizeof spare_stack;
        action.sa_handler = crash, action.sa_flags = SA_ONSTACK | SA_NODEFER;
        sigaltstack(&stack, NULL), sigaction(SIGNALS[index].number, &action, NULL);
#endif
    }
    open_report();
    atexit(flush);
}

int clew_enter(const char *function, int manner) {
    Frame frame = {function, LOCAL_COUNT, 0, manner, DEPTH ? FRAME->line : 0, DEPTH ? FRAME->file : 0};
    start();
    if (quiet_depth || manner == QUIET) return ++quiet_depth;
    if (DEPTH) {
        report_writes(0);
        if (may_have_changed) look();
    } else if (!strcmp(function, "main")) {
        atexit(finish); /* which then runs before the destructors of globals */
    }
    append(&frames, &frame, sizeof frame);
    return 0;
}

/* After the arguments have been watched. */
void clew_begin(void) {
    Numbers numbers = {{0}};
    const Variable *argument;
    if (quiet_depth) return;
    FRAME->argument_count = LOCAL_COUNT - FRAME->first;
    for (argument = LOCALS + FRAME->first; argument < LOCALS + LOCAL_COUNT; argument++) {
        const ClewType *type = argument->type, *whole = type && type->kind == CLEW_POINTER ? type->item : type;
        if (whole && *argument->name &&
            (IS_NUMBER(type) || (whole->kind == CLEW_STRUCT && whole->size <= 32 && is_plain(whole, 0))))
            flatten(&numbers, argument->address, type, 0);
    }
    open_event("call"), put_text(FRAME->function), put_numbers(&numbers), close_event();
}

void clew_leave(int *is_quiet) {
    if (*is_quiet) return (void)quiet_depth--;
    if (quiet_depth) return;
    report_writes(1);
    keep_locals(FRAME->first + FRAME->argument_count); /* The others have been destroyed. */
    look();
    open_event("return");
    if (FRAME->result_kind == NUMBER) put_number(FRAME->result);
    else if (FRAME->result_kind == SIZE) put("{\"size\":"), append_number(&report, FRAME->result), put("},");
    else put(FRAME->result_kind == UNKNOWN ? "null," : FRAME->result ? "true," : "false,");
    close_event();
    keep_locals(FRAME->first);
    quiet_depth = DEPTH == 1 && !strcmp(FRAME->function, "main");
    frames.size -= sizeof(Frame);
    may_have_changed = 1;
}

int clew_at(int line, int file, int variable_count, int effects) {
    if (quiet_depth || !DEPTH) return 0;
    report_writes(1);
    keep_locals(FRAME->first + variable_count);
    may_have_changed |= effects & CHANGED;
    look();
    FRAME->line = line, FRAME->file = file;
    open_event("at"), put_number(line), put("["), append(&report, shown.bytes, shown.size), close_list();
    put_number(file), close_event();
    may_have_changed = effects & CHANGES;
    if (effects & READS_INPUT) open_event("input"), close_event(), flush(), fflush(stdout);
    return 0;
}

/* A global's slot is -1. A local's is its place among those in scope, some of which a goto may have skipped. */
void clew_watch(int slot, const char *name, const void *address, const ClewType *type) {
    Variable variable = {name, (const char *)address, type, name, 0};
    const Block *block;
    if (slot >= 0) {
        if (quiet_depth || !DEPTH) return;
        keep_locals(FRAME->first + slot);
        while (LOCAL_COUNT < FRAME->first + slot) memset(extend(&locals, sizeof variable), 0, sizeof variable);
    }
    if ((variable.has_block = !(block = block_at(address))))
        add_block(slot < 0 ? &heap_blocks : &stack_blocks, address, type->size, name);
    else if (block->name && block->size == type->size)
        variable.tag = block->name;
    append(slot < 0 ? &globals : &locals, &variable, sizeof variable);
    may_have_changed |= !IS_NUMBER(type);
}

void clew_result(const void *value, const ClewType *type) {
    if (quiet_depth || !DEPTH) return;
    while (type->field_count == 1 && !*type->fields->name) /* a stack or a queue */
        value = (const char *)value + type->fields->offset, type = type->fields->type;
    if (type->count) FRAME->result_kind = SIZE, FRAME->result = type->count(value);
    if (IS_NUMBER(type)) {
        FRAME->result_kind = type->kind == CLEW_BOOL ? TRUTH : NUMBER;
        FRAME->result = number_at(value, type);
    }
}

void clew_empty_result(void) {
    if (!quiet_depth && DEPTH) FRAME->result_kind = SIZE, FRAME->result = 0;
}
