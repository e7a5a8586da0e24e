/* What Microsoft's C library has, and others lack. This is read before a student's source.
   Clew defines a macro for each name below that the program uses and does not define itself. */
#pragma once

#if CLEW_USES_getch || CLEW_USES__getch
#include "no-keyboard.h"
#endif
#if CLEW_USES_clrscr
#define clrscr() ((void)0)
#endif

#ifdef __cplusplus /* Microsoft's <iostream> brings these with it. */
#if CLEW_USES_memset || CLEW_USES_memcpy || CLEW_USES_strlen || CLEW_USES_strcpy || CLEW_USES_strcmp || CLEW_USES_strchr
#include <string.h>
#endif
#if CLEW_USES_INT_MAX || CLEW_USES_INT_MIN
#include <limits.h>
#endif
#endif

#ifndef _WIN32
#if CLEW_USES___int64
#define __int64 long long
#endif
#if CLEW_USES_errno_t
typedef int errno_t;
#endif
#if CLEW_USES__countof
#define _countof(array) (sizeof(array) / sizeof *(array))
#endif
#if CLEW_USES__TCHAR || CLEW_USES_TCHAR
typedef char _TCHAR, TCHAR;
#endif
#if CLEW_USES_max && !defined __cplusplus
#define max(a, b) ((a) > (b) ? (a) : (b))
#endif
#if CLEW_USES_min && !defined __cplusplus
#define min(a, b) ((a) < (b) ? (a) : (b))
#endif
#if CLEW_USES_stricmp || CLEW_USES__stricmp || CLEW_USES__strdup
#include <string.h>
#define stricmp strcasecmp
#define _stricmp strcasecmp
#define _strdup strdup
#endif

#if CLEW_USES_printf_s || CLEW_USES_fprintf_s || CLEW_USES_fopen_s || CLEW_USES_freopen_s
#include <stdio.h>
#define printf_s printf
#define fprintf_s fprintf
static inline int fopen_s(FILE **file, const char *path, const char *mode) { return !(*file = fopen(path, mode)); }
static inline int freopen_s(FILE **file, const char *path, const char *mode, FILE *old) {
    return !(*file = freopen(path, mode, old));
}
#endif

#if CLEW_USES_scanf_s || CLEW_USES_fscanf_s || CLEW_USES_sscanf_s
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
/* Reads from the text, or else from the file. A size follows each pointer for %c, %s and %[, and is left out. */
static inline int clew_scan(FILE *file, const char *text, const char *format, ...) {
    void *to[12] = {0};
    int count = 0;
    const char *at = format;
    va_list arguments;
    va_start(arguments, format);
    while (count < 12 && (at = strchr(at, '%'))) {
        int is_stored = at[1] != '*' && at[1] != '%';
        at += 1 + strspn(at + 1, "*0123456789hlLjzt");
        if (!*at)
            break;
        if (is_stored)
            to[count++] = va_arg(arguments, void *);
        if (is_stored && strchr("cs[", *at))
            va_arg(arguments, unsigned);
        at += *at == '[' ? strcspn(at, "]") : 1;
    }
    va_end(arguments);
#define CLEW_POINTERS to[0], to[1], to[2], to[3], to[4], to[5], to[6], to[7], to[8], to[9], to[10], to[11]
    return text ? sscanf(text, format, CLEW_POINTERS) : fscanf(file, format, CLEW_POINTERS);
}
#define scanf_s(...) clew_scan(stdin, 0, __VA_ARGS__)
#define fscanf_s(file, ...) clew_scan(file, 0, __VA_ARGS__)
#define sscanf_s(text, ...) clew_scan(0, text, __VA_ARGS__)
#endif

#if CLEW_USES_gets || CLEW_USES_gets_s
#include <stdio.h>
#include <string.h>
static inline char *gets_s(char *line, size_t size) {
    size_t length = 0;
    int letter;
    while ((letter = getchar()) != EOF && letter != '\n')
        if (length + 1 < size)
            line[length++] = (char)letter;
    line[length] = 0;
    return letter == EOF && !length ? 0 : line;
}
#ifdef __cplusplus
template <size_t size> char *gets_s(char (&line)[size]) { return gets_s(line, size); }
#endif
#if CLEW_USES_gets
#define gets(line) gets_s(line, (size_t)-1)
#endif
#endif

#if CLEW_USES_strcpy_s || CLEW_USES_strncpy_s || CLEW_USES_strcat_s || CLEW_USES_memcpy_s || CLEW_USES_sprintf_s
#include <stdio.h>
#include <string.h>
static inline int strncpy_s(char *to, size_t size, const char *from, size_t count) {
    return snprintf(to, size, "%.*s", (int)count, from) >= (int)size;
}
static inline int strcpy_s(char *to, size_t size, const char *from) { return strncpy_s(to, size, from, size); }
static inline int strcat_s(char *to, size_t size, const char *from) {
    return strcpy_s(to + strlen(to), size - strlen(to), from);
}
static inline int memcpy_s(void *to, size_t size, const void *from, size_t count) {
    return count > size || !memcpy(to, from, count);
}
#ifdef __cplusplus /* where an array's size may be left out */
template <size_t size> int strcpy_s(char (&to)[size], const char *from) { return strcpy_s(to, size, from); }
template <size_t size> int strcat_s(char (&to)[size], const char *from) { return strcat_s(to, size, from); }
template <class... Values> int sprintf_s(char *to, size_t size, const char *format, Values... values) {
    return snprintf(to, size, format, values...);
}
template <size_t size, class... Values> int sprintf_s(char (&to)[size], const char *format, Values... values) {
    return snprintf(to, size, format, values...);
}
#else
#define sprintf_s snprintf
#endif
#endif

#if CLEW_USES_itoa || CLEW_USES__itoa
static inline char *_itoa(int number, char *text, int base) {
    int is_negative = number < 0 && base == 10;
    unsigned size = is_negative ? -(unsigned)number : (unsigned)number, rest = size;
    char *end = text + is_negative;
    do
        end++;
    while (rest /= base);
    *text = '-';
    *end = 0;
    do
        *--end = "0123456789abcdefghijklmnopqrstuvwxyz"[size % base];
    while (size /= base);
    return text;
}
#define itoa _itoa
#endif
#endif
