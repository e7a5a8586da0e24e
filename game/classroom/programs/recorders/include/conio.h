/* For a program from Windows that waits for a key. Nobody is there to press one. */
#pragma once
static inline int getch(void) { return '\r'; }
static inline int _getch(void) { return '\r'; }
static inline int getche(void) { return '\r'; }
static inline void clrscr(void) {}
