/* main.c: rpav-agent.exe, the server's eyes and hands on a Windows desktop. See docs/agent.md. */
#include "win/desktop.h"
#include "win/ears.h"
#include "win/eyes.h"
#include "win/hands.h"
#include "win/link.h"
#include "win/pairing.h"
#include "win/self_test.h"
#include "win/text.h"
#include "win/tray.h"

#include <shellapi.h>

enum { DONE, FAULT, MISUSED };

static const char USAGE[] = "Usage: rpav-agent [OPTION]\n"
                            "With no option, Léa runs, and her icon shows near the clock.\n\n"
                            "  --pair HOST[:PORT] CODE  Pair with a server, then exit\n"
                            "  --self-test              Try capture, input and the link here\n"
                            "  --version                Print the version\n"
                            "  --help                   Print this\n";

static int conclude(RvPhrase phrase, int status)
{
    char words[RV_WIRE_LONGEST_TEXT];
    rv_narrow(rv_say(phrase), words, sizeof words);
    rv_print(status == DONE ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE, "%s\n", words);
    return status;
}

static int run(void)
{
    if (!CreateMutexW(NULL, FALSE, L"Local\\rpav-agent") || GetLastError() == ERROR_ALREADY_EXISTS)
        return conclude(RV_SAY_ALREADY_RUNS, FAULT);
    if (!rv_tray_start())
        return FAULT;
    rv_ears_start();
    rv_eyes_start();
    rv_hands_start();
    rv_link_start();
    rv_tray_run();
    rv_hands_stop();
    return DONE;
}

static int pair(wchar_t **arguments)
{
    RvPhrase outcome = rv_pair(arguments[0], arguments[1]);
    return conclude(outcome, outcome == RV_SAY_PAIRED ? DONE : FAULT);
}

static int test_self(wchar_t **arguments)
{
    (void)arguments;
    return rv_self_test() ? DONE : FAULT;
}

static int print_version(wchar_t **arguments)
{
    (void)arguments;
    rv_print(STD_OUTPUT_HANDLE, "rpav-agent %s, protocol %d\n", RV_VERSION, RV_WIRE_VERSION);
    return DONE;
}

static int print_help(wchar_t **arguments)
{
    (void)arguments;
    rv_print(STD_OUTPUT_HANDLE, "%s", USAGE);
    return DONE;
}

static const struct {
    const wchar_t *name;
    int argument_count;
    int (*run)(wchar_t **arguments);
} options[] = {
    { L"--pair", 2, pair },
    { L"--self-test", 0, test_self },
    { L"--version", 0, print_version },
    { L"--help", 0, print_help },
};

int main(void)
{
    /* It may lie among downloads, where a DLL of any name could too. */
    SetDefaultDllDirectories(LOAD_LIBRARY_SEARCH_SYSTEM32);
    rv_desktop_use_physical_pixels();
    int count = 0;
    wchar_t **words = CommandLineToArgvW(GetCommandLineW(), &count);
    if (count == 1)
        return run();
    for (int i = 0; i < RV_COUNT(options); i++)
        if (count == 2 + options[i].argument_count && lstrcmpW(words[1], options[i].name) == 0)
            return options[i].run(words + 2);
    rv_print(STD_ERROR_HANDLE, "%s", USAGE);
    return MISUSED;
}
