#include "win/dialogs.h"

#include "win/pairing.h"
#include "win/resources.h"
#include "win/shared.h"
#include "win/text.h"

enum { HAS_TRIED = WM_APP };

static void set_up(HWND dialog, RvPhrase prompt, RvPhrase button)
{
    SetDlgItemTextW(dialog, RV_PROMPT, rv_say(prompt));
    SetDlgItemTextW(dialog, IDOK, rv_say(button));
    SetDlgItemTextW(dialog, IDCANCEL, rv_say(RV_SAY_CANCEL));
    SendDlgItemMessageW(dialog, RV_ANSWER, EM_LIMITTEXT, RV_LONGEST_ANSWER - 1, 0);
}

/* Apart from the dialog's thread, as a server that is not there takes seconds to give up on. */
static DWORD WINAPI try_pairing(void *dialog)
{
    wchar_t address[RV_LONGEST_ANSWER], code[RV_LONGEST_ANSWER];
    GetDlgItemTextW(dialog, RV_ANSWER, address, RV_LONGEST_ANSWER);
    GetDlgItemTextW(dialog, RV_CODE, code, RV_LONGEST_ANSWER);
    PostMessageW(dialog, HAS_TRIED, rv_pair(address, code), 0);
    return 0;
}

static void allow_buttons(HWND dialog, bool is_allowed, RvPhrase remark)
{
    SetFocus(GetDlgItem(dialog, remark == RV_SAY_BAD_ADDRESS ? RV_ANSWER : RV_CODE));
    EnableWindow(GetDlgItem(dialog, IDOK), is_allowed);
    EnableWindow(GetDlgItem(dialog, IDCANCEL), is_allowed);
    SetDlgItemTextW(dialog, RV_REMARK, rv_say(remark));
}

static INT_PTR CALLBACK ask_for_pairing(HWND dialog, UINT message, WPARAM what, LPARAM unused)
{
    (void)unused;
    bool is_command = message == WM_COMMAND && IsWindowEnabled(GetDlgItem(dialog, IDOK));
    if (message == WM_INITDIALOG) {
        set_up(dialog, RV_SAY_ADDRESS_PROMPT, RV_SAY_PAIR_BUTTON);
        SetDlgItemTextW(dialog, RV_CODE_PROMPT, rv_say(RV_SAY_CODE_PROMPT));
        SetDlgItemTextW(dialog, RV_REMARK, rv_say(RV_SAY_PAIR_HINT));
    } else if (is_command && what == IDOK) {
        allow_buttons(dialog, false, RV_SAY_CONNECTING);
        CloseHandle(rv_start_thread(try_pairing, dialog));
    } else if (message == HAS_TRIED && what != RV_SAY_PAIRED) {
        allow_buttons(dialog, true, what);
    } else if (message == HAS_TRIED || (is_command && what == IDCANCEL)) {
        EndDialog(dialog, message == HAS_TRIED);
    } else {
        return FALSE;
    }
    return TRUE;
}

bool rv_dialog_pair(void)
{
    return DialogBoxW(NULL, MAKEINTRESOURCEW(RV_PAIR_DIALOG), NULL, ask_for_pairing) == TRUE;
}

static INT_PTR CALLBACK ask_for_name(HWND dialog, UINT message, WPARAM what, LPARAM data)
{
    wchar_t name[RV_LONGEST_ANSWER];
    if (message == WM_INITDIALOG) {
        set_up(dialog, RV_SAY_TASK_PROMPT, RV_SAY_TASK_BUTTON);
        SetWindowLongPtrW(dialog, DWLP_USER, data);
    } else if (message == WM_COMMAND && what == IDCANCEL) {
        EndDialog(dialog, FALSE);
    } else if (message == WM_COMMAND && what == IDOK &&
               GetDlgItemTextW(dialog, RV_ANSWER, name, RV_LONGEST_ANSWER) > 0) {
        rv_narrow(name, (char *)GetWindowLongPtrW(dialog, DWLP_USER), RV_ANSWER_BYTES);
        EndDialog(dialog, TRUE);
    } else {
        return FALSE;
    }
    return TRUE;
}

bool rv_dialog_name_task(char name[RV_ANSWER_BYTES])
{
    return DialogBoxParamW(NULL, MAKEINTRESOURCEW(RV_TASK_DIALOG), NULL, ask_for_name,
                           (LPARAM)name) == TRUE;
}
