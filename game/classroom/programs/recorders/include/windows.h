/* For a program from Windows that includes this only to pause. */
#pragma once
#include <stdlib.h>
#include <string.h>
static inline void Sleep(unsigned long milliseconds) {}
static inline int SetConsoleOutputCP(unsigned page) { return 1; }
#define CP_UTF8 65001
