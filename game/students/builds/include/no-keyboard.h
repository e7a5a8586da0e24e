/* Stands in for conio.h. Nobody is there to press a key, so each wait ends at once. */
#pragma once
static inline int clew_getch(void) { return '\r'; }
/* No key is down, except for a loop that does nothing but ask. */
static inline int clew_kbhit(void) {
    static unsigned calls;
    return ++calls % 10000000 == 0;
}
#define getch clew_getch
#define _getch clew_getch
#define getche clew_getch
#define _getche clew_getch
#define kbhit clew_kbhit
#define _kbhit clew_kbhit
