/* text.h: between UTF-8 and Windows' UTF-16, and out to a console. */
#pragma once

#include <windows.h>

/* Each cuts what does not fit in `size` units, with its NUL. */
void rv_widen(const char *utf8, wchar_t *wide, int size);
void rv_narrow(const wchar_t *wide, char *utf8, int size);

/* To standard output or error, or else to the console that started the program. */
__attribute__((format(gnu_printf, 2, 3))) void rv_print(DWORD stream, const char *format, ...);
