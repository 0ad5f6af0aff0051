/* The form of wards.py, in Win32: under Wine, the agent hears and drives only Windows programs.
 *
 * In its folder, it adds a JSON line to saved.jsonl for each record, and a dot to keys.txt for each
 * change of a field. */
#include <stdio.h>
#include <windows.h>

enum { NAME = 100, CODE, SAVE, STATUS, LONGEST = 100 };

static void add_to(const char *path, const wchar_t *text)
{
    char bytes[8 * LONGEST];
    WideCharToMultiByte(CP_UTF8, 0, text, -1, bytes, sizeof bytes, NULL, NULL);
    FILE *file = fopen(path, "ab");
    if (!file || fputs(bytes, file) == EOF || fclose(file) != 0)
        ExitProcess(1);
}

static void save(HWND window)
{
    static int count;
    wchar_t name[LONGEST];
    wchar_t code[LONGEST];
    wchar_t line[3 * LONGEST];
    GetDlgItemTextW(window, NAME, name, LONGEST);
    GetDlgItemTextW(window, CODE, code, LONGEST);
    wsprintfW(line, L"[\"%s\", \"%s\"]\n", name, code);
    add_to("saved.jsonl", line);
    SetDlgItemTextW(window, NAME, L"");
    SetDlgItemTextW(window, CODE, L"");
    wsprintfW(line, L"Mouvements : %d", ++count);
    SetDlgItemTextW(window, STATUS, line);
}

static LRESULT CALLBACK answer(HWND window, UINT message, WPARAM word, LPARAM detail)
{
    if (message == WM_COMMAND && word == SAVE)
        save(window);
    if (message == WM_COMMAND && HIWORD(word) == EN_CHANGE)
        add_to("keys.txt", L".");
    if (message == WM_DESTROY)
        PostQuitMessage(0);
    return DefWindowProcW(window, message, word, detail);
}

static void add(HWND window, const wchar_t *kind, const wchar_t *text, int id, int x, int y)
{
    DWORD edge = id == NAME || id == CODE ? WS_BORDER : 0;
    HWND part = CreateWindowW(kind, text, WS_CHILD | WS_VISIBLE | edge, x, y, x < 100 ? 115 : 170,
                              28, window, NULL, NULL, NULL);
    HFONT font =
        CreateFontW(-14, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, ANTIALIASED_QUALITY, 0, L"Liberation Sans");
    SetWindowLongW(part, GWL_ID, id);
    SendMessageW(part, WM_SETFONT, (WPARAM)font, TRUE);
}

int main(void)
{
    RegisterClassW(&(WNDCLASSW){ .lpfnWndProc = answer,
                                 .hbrBackground = GetSysColorBrush(COLOR_BTNFACE),
                                 .lpszClassName = L"Wards" });
    HWND window = CreateWindowW(L"Wards", L"Wards", WS_CAPTION | WS_VISIBLE, -700, 200, 500, 400,
                                NULL, NULL, NULL, NULL);
    add(window, L"STATIC", L"Séjours", 0, 20, 10);
    add(window, L"STATIC", L"Nom :", 0, 20, 68);
    add(window, L"EDIT", L"", NAME, 140, 64);
    add(window, L"STATIC", L"Code :", 0, 20, 118);
    add(window, L"EDIT", L"", CODE, 140, 114);
    add(window, L"BUTTON", L"Enregistrer", SAVE, 140, 184);
    add(window, L"STATIC", L"", STATUS, 20, 320);
    for (MSG message; GetMessageW(&message, NULL, 0, 0) > 0; DispatchMessageW(&message))
        TranslateMessage(&message);
    return 0;
}
