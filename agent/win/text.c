#include "win/text.h"

#include <stdio.h>

enum { LONGEST_PRINT = 2048 };

void rv_widen(const char *utf8, wchar_t *wide, int size)
{
    ZeroMemory(wide, size * sizeof *wide);
    MultiByteToWideChar(CP_UTF8, 0, utf8, -1, wide, size - 1);
}

void rv_narrow(const wchar_t *wide, char *utf8, int size)
{
    ZeroMemory(utf8, size);
    WideCharToMultiByte(CP_UTF8, 0, wide, -1, utf8, size - 1, NULL, NULL);
}

void rv_print(DWORD stream, const char *format, ...)
{
    char text[LONGEST_PRINT];
    wchar_t wide[LONGEST_PRINT];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    rv_widen(text, wide, LONGEST_PRINT);

    if (GetFileType(GetStdHandle(stream)) == FILE_TYPE_UNKNOWN)
        AttachConsole(ATTACH_PARENT_PROCESS);
    DWORD written;
    if (!WriteConsoleW(GetStdHandle(stream), wide, lstrlenW(wide), &written, NULL))
        WriteFile(GetStdHandle(stream), text, lstrlenA(text), &written, NULL);
}
