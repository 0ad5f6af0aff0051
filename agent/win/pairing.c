#include "win/pairing.h"

#include "win/text.h"

#include <shlobj.h>
#include <strsafe.h>
#include <wincrypt.h>

enum { SEAL_BYTES = 1024 }; /* more than DPAPI adds */

/* A roaming profile follows its user, and two desktops must never answer to one name. */
static bool find_file(wchar_t path[MAX_PATH], const wchar_t *ending)
{
    wchar_t folder[MAX_PATH], computer[MAX_COMPUTERNAME_LENGTH + 1];
    DWORD size = RV_COUNT(computer);
    return SUCCEEDED(SHGetFolderPathAndSubDirW(NULL, CSIDL_APPDATA | CSIDL_FLAG_CREATE, NULL,
                                               SHGFP_TYPE_CURRENT, L"rpav", folder)) &&
           GetComputerNameW(computer, &size) &&
           SUCCEEDED(StringCchPrintfW(path, MAX_PATH, L"%ls\\%ls.%ls", folder, computer, ending));
}

static bool write_file(const wchar_t *path, DATA_BLOB content)
{
    HANDLE file = CreateFileW(path, GENERIC_WRITE, 0, NULL, CREATE_ALWAYS, 0, NULL);
    if (file == INVALID_HANDLE_VALUE)
        return false;
    DWORD written = 0;
    bool is_whole = WriteFile(file, content.pbData, content.cbData, &written, NULL) &&
                    written == content.cbData && FlushFileBuffers(file);
    return CloseHandle(file) && is_whole;
}

static bool save(RvPairing *pairing)
{
    wchar_t draft[MAX_PATH], path[MAX_PATH];
    DATA_BLOB plain = { sizeof *pairing, (BYTE *)pairing }, sealed = { 0 };
    bool is_saved =
        find_file(draft, L"new") && find_file(path, L"pairing") &&
        CryptProtectData(&plain, NULL, NULL, NULL, NULL, CRYPTPROTECT_UI_FORBIDDEN, &sealed) &&
        write_file(draft, sealed) && MoveFileExW(draft, path, MOVEFILE_REPLACE_EXISTING);
    LocalFree(sealed.pbData);
    return is_saved;
}

bool rv_pairing_load(RvPairing *pairing)
{
    wchar_t path[MAX_PATH];
    HANDLE file = find_file(path, L"pairing") ? CreateFileW(path, GENERIC_READ, FILE_SHARE_READ,
                                                            NULL, OPEN_EXISTING, 0, NULL)
                                              : INVALID_HANDLE_VALUE;
    if (file == INVALID_HANDLE_VALUE)
        return false;
    BYTE bytes[sizeof *pairing + SEAL_BYTES];
    DATA_BLOB sealed = { 0, bytes }, plain = { 0 };
    bool is_read =
        ReadFile(file, bytes, sizeof bytes, &sealed.cbData, NULL) &&
        CryptUnprotectData(&sealed, NULL, NULL, NULL, NULL, CRYPTPROTECT_UI_FORBIDDEN, &plain) &&
        plain.cbData == sizeof *pairing;
    CloseHandle(file);
    if (is_read)
        memcpy(pairing, plain.pbData, sizeof *pairing);
    SecureZeroMemory(plain.pbData, plain.cbData);
    LocalFree(plain.pbData);
    return is_read;
}

HANDLE rv_pairing_open_news(void)
{
    return CreateEventW(NULL, FALSE, FALSE, L"Local\\rpav-agent-paired");
}

static RvPhrase trade(RvSocket *socket, const char code[RV_CODE_LENGTH + 1], RvPairing *pairing)
{
    char due[RV_CODE_LENGTH + 1];
    memcpy(due, code, sizeof due);
    rv_code_complete(due, pairing->pin, rv_sha256);
    if (strcmp(due, code) != 0)
        return RV_SAY_FOREIGN_CODE;
    RvWireMessage message = { RV_WIRE_PAIR, .version = RV_WIRE_VERSION, .tail = code,
                              .tail_size = RV_CODE_LENGTH };
    if (!rv_socket_ask(socket, &message))
        return RV_SAY_UNREACHABLE;
    if (message.kind == RV_WIRE_REFUSED && message.refusal != RV_REFUSED_VERSION)
        return RV_SAY_SPENT_CODE;
    if (message.kind != RV_WIRE_PAIRED)
        return RV_SAY_OTHER_VERSION;
    memcpy(pairing->secret, message.tail, message.tail_size);
    return save(pairing) ? RV_SAY_PAIRED : RV_SAY_UNSAVED;
}

RvPhrase rv_pair(const wchar_t *address, const wchar_t *code)
{
    RvPairing pairing = { 0 };
    char typed[2 * sizeof pairing.address.host], tidy[RV_CODE_LENGTH + 1];
    rv_narrow(address, typed, sizeof typed);
    if (!rv_address_parse(typed, &pairing.address))
        return RV_SAY_BAD_ADDRESS;
    rv_narrow(code, typed, sizeof typed);
    if (!rv_code_tidy(typed, tidy))
        return RV_SAY_BAD_CODE;
    RvSocket *socket = rv_socket_open(&pairing.address, pairing.pin);
    if (!socket)
        return RV_SAY_UNREACHABLE;
    RvPhrase outcome = trade(socket, tidy, &pairing);
    rv_socket_close(socket);
    SecureZeroMemory(&pairing, sizeof pairing);
    if (outcome == RV_SAY_PAIRED) {
        HANDLE news = rv_pairing_open_news();
        SetEvent(news);
        CloseHandle(news);
    }
    return outcome;
}
