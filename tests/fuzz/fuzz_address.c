/* A text as the agent's address for its server, as a pairing code, and as a database's URL. */
#include "core/address.h"
#include "fuzz.h"
#include "screen/wire/code.h"
#include "store/postgres_text.h"

static void check_address(const char *text)
{
    RvAddress address;
    if (!rv_address_parse(text, &address))
        return;
    g_autofree char *written = g_strdup_printf("%s:%d", address.host, address.port);
    RvAddress again;
    g_assert_true(rv_address_parse(written, &again));
    g_assert_cmpstr(again.host, ==, address.host);
    g_assert_cmpint(again.port, ==, address.port);
}

static void check_code(const char *text)
{
    char code[RV_CODE_LENGTH + 1];
    if (!rv_code_tidy(text, code))
        return;
    char again[RV_CODE_LENGTH + 1];
    g_assert_true(rv_code_tidy(code, again));
    g_assert_cmpstr(again, ==, code);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *text = as_string(data, size);
    check_address(text);
    check_code(text);
    g_autoptr(GError) error = NULL;
    g_autofree char *name = rv_postgres_name(text, &error);
    if (check_outcome(name != NULL, error))
        assert_text(name);
    return 0;
}
