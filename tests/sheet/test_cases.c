#include "reading.h"

#include <string.h>

typedef struct {
    const char *path, *file, *wanted, *encoding;
} Case;

#define CLEAN "ipp|nom/007|Zoé/012|Roy"

static const Case readings[] = {
    { "/reads/commas", "ipp,nom\n007,Zoé\n012,Roy\n", CLEAN },
    { "/reads/tabs", "ipp\tnom\n007\tZoé\n012\tRoy", CLEAN },
    { "/reads/bom-and-crlf", "\xEF\xBB\xBFipp;nom\r\n007;Zoé\r\n012;Roy\r\n", CLEAN },
    { "/reads/cr", "ipp;nom\r007;Zoé\r012;Roy\r", CLEAN },
    { "/reads/doubled-cr", "ipp;nom\r\r\n007;Zoé\r\r\n012;Roy\r\r\n", CLEAN },
    { "/reads/dos-end-of-file", "ipp;nom\n007;Zoé\n012;Roy\n\x1A", CLEAN },
    { "/reads/sep-line", "sep=|\nipp|nom\n007|Zoé\n012|Roy\n", CLEAN },
    { "/reads/empty-rows", "\n;\nipp;nom\n\n007;Zoé\n ; \n012;Roy\n;\n", CLEAN },
    { "/reads/empty-columns", ";ipp;;nom;;\n;007;;Zoé;;\n;012;;Roy\n", CLEAN },
    { "/reads/title", "Séjours\nipp,nom\n007,Zoé\n012,Roy\n", CLEAN },
    { "/reads/padded-title", "Séjours;\n;\nipp;nom\n007;Zoé\n012;Roy\n", CLEAN },
    { "/reads/title-with-comma", "Séjours, mars\nipp;nom\n007;Zoé\n012;Roy\n", CLEAN },
    { "/reads/title-with-semicolon", "Mars; avril\n\"ipp\",\"nom\"\n007,Zoé\n012,Roy\n", CLEAN },
    { "/reads/commas-on-every-line", "Séjours, mars\na;b, c\n1;2,5\n", "a|b, c/1|2,5" },
    { "/reads/semicolons-in-every-row", "a,b\n1,x;y\n2,u;v\n", "a|b/1|x;y/2|u;v" },
    { "/reads/title-of-two-cells", "Le;12/03;\n\na;b;c\n1;2;3\n", "a|b|c/1|2|3" },
    { "/reads/spaces", " ipp ; \"nom \" \n007\u00a0; Zoé\n012;Roy \n", CLEAN },
    { "/reads/decomposed-accent", "ipp;nom\n007;Zoe\u0301\n012;Roy\n", CLEAN },
    { "/reads/excel-text-formula", "ipp;nom\n=\"007\";Zoé\n\"=\"\"012\"\"\";Roy\n", CLEAN },
    { "/reads/repeated-header", "ipp;nom\n007;Zoé\n\xEF\xBB\xBFipp;nom\n012;Roy\n", CLEAN },
    { "/reads/windows-1252", "ipp;nom\n007;Zo\xE9\n012;Roy\n", CLEAN, "windows-1252" },
    { "/reads/quotes", "a,b\n\"x,\"\"y\"\"\",\"1\r\n2\"\n", "a|b/x,\"y\"|1\n2" },
    { "/reads/inch-sign", "a,b\n5\" gaze,1\n7\",2\n", "a|b/5\" gaze|1/7\"|2" },
    { "/reads/decimal-commas", "a;prix, TTC\n1,5;2,5\n", "a|prix, TTC/1,5|2,5" },
    { "/reads/no-break-space", "a;b\nx;1\u202f234,50\n", "a|b/x|1 234,50" },
    { "/reads/short-row", "a;b;c\n1;2\n", "a|b|c/1|2|" },
    { "/reads/header-alone", "a;b\n", "a|b" },
    { "/reads/years-as-names", "nom;2025\nRoy;3\n", "nom|2025/Roy|3" },
    { "/reads/names-apart-by-a-sign", "remise €;remise %\n1;2\n", "remise €|remise %/1|2" },
    { "/reads/a-payee-named-total", "a;b;c\nRoy;1;2\nTotal;3;4\n", "a|b|c/Roy|1|2/Total|3|4" },
    { "/one-column/plain", "ipp\n007\n012\n", "ipp/007/012" },
    { "/one-column/amounts", "prix\n12,50\n-1 003,20 €\n", "prix/12,50/-1 003,20 €" },
    { "/one-column/a-comma", "nom\nRoy\nLe Gall, Anne\nZoé\n", "nom/Roy/Le Gall, Anne/Zoé" },
    { "/one-column/some-commas", "nom\nA, B\nC, D\nE\nF, G\n", "nom/A, B/C, D/E/F, G" },
    { "/one-column/stated", "sep=;\nnom\nRoy, Luc\nGall, Anne\n", "nom/Roy, Luc/Gall, Anne" },
    { "/one-column/title", "Séjours\n\nipp\n007\n012\n", "ipp/007/012" },
    { "/one-column/empty-rows", "ipp\n\n007\n012\n", "ipp/007/012" },
};

/* No message may repeat SECRET. */
static const Case refusals[] = {
    { "/refuses/empty-file", "", "is empty" },
    { "/refuses/only-separators", ";;\n;;\n", "is empty" },
    { "/refuses/duplicate-names", "SECRET;b; Secret\n1;2;3\n", "line 1: columns 1 and 3" },
    { "/refuses/duplicates-after-a-blank", "a;;_;__\n1;;2;3\n", "line 1: columns 3 and 4" },
    { "/refuses/no-header", "007;SECRET\n012;Roy\n", "line 1: the header seems to be missing" },
    { "/refuses/extra-cell", "a,b\n1,2\nSECRET,4,5\n", "line 3: the row has 3 cells" },
    { "/refuses/extra-cell-in-each-row", "a,b\nSECRET,x,y\nu,v,w\n", "line 2: the row has 3" },
    { "/refuses/extra-cell-after-a-gap", "a,b\n\nSECRET,4,5\nx,6,7\n", "line 3: the row has 3" },
    { "/refuses/extra-cell-in-one-column", "a;\nx;\nSECRET;y\nz;\n", "line 3: the row has 2" },
    { "/refuses/line-after-a-long-cell", "a,b\n\"1\n2\",3\nSECRET,4,5\n", "line 4:" },
    { "/refuses/line-after-sep", "sep=;\na;b\nSECRET;4;5\n", "line 3:" },
    { "/refuses/unnamed-column", "a;;c\n1;SECRET;3\n", "line 2: column 2 holds a value" },
    { "/refuses/unclosed-quote", "a;b\n1;\"SECRET\n2;3\n", "line 2: a cell opens with a quote" },
    { "/refuses/quote-closed-rows-later", "a;b\n1;\"SECRET\n2;\"x\"\n", "line 2: a cell opens" },
    { "/refuses/quote-among-amounts", "a;b\n\"SECRET;1,5\nx;2,5\ny;3,5\n", "line 2: a cell opens" },
    { "/refuses/footer", "a;b;c\n1;2;3\nÉdité par SECRET\n", "line 3: the line has no separator" },
    { "/refuses/total", "a;b;c\nSECRET;x;1\nTotal;;1\n", "line 3: the last row seems to be a sum" },
    { "/refuses/units", "a;b\n;(€)\nSECRET;1\n", "line 2: the first row seems to give units" },
    { "/refuses/control-code", "a;b\n1;\x1BSECRET\n", "line 2: a cell holds an invisible" },
    { "/refuses/two-separators", "a;b\tc\n1;SECRET\t3\n", "both semicolons and tabs" },
    { "/refuses/title-or-one-column", "nom\nSECRET, Luc\nRoy, Anne\n", "line 2: this could be" },
    { "/refuses/title-or-lone-name", "nom\n\nSECRET\nRoy\n", "line 1: this could be a title" },
    { "/refuses/title-or-odd-value", "SECRET\nipp\n007\n012\n", "line 1: this could be a title" },
    { "/refuses/xlsx", "PK\x03\x04SECRET", "workbook" },
    { "/refuses/xls", "\xD0\xCF\x11\xE0SECRET", "workbook" },
    { "/refuses/other-encoding", "a\r\nb\r\nSECRET\xE9x\r\n", "line 3: this is not UTF-8" },
    { "/refuses/and-suggests-an-encoding", "a\n\xE9x\n", "--encoding windows-1252" },
    { "/refuses/cut-character", "a\nSECRET\xC3", "line 2: this is not UTF-8" },
    { "/refuses/unknown-encoding", "a\n", "no encoding named \"klingon\"", "klingon" },
};

static void check_reading(gconstpointer data)
{
    const Case *c = data;
    g_autoptr(GError) error = NULL;
    g_autoptr(RvSheet) sheet = read_bytes(c->file, -1, c->encoding, &error);
    g_assert_no_error(error);
    g_autofree char *found = describe(sheet);
    g_assert_cmpstr(found, ==, c->wanted);
}

static void check_refusal(gconstpointer data)
{
    const Case *c = data;
    g_autoptr(GError) error = NULL;
    g_assert_null(read_bytes(c->file, -1, c->encoding, &error));
    assert_refusal(error, c->wanted);
    g_assert_null(strstr(error->message, "SECRET"));
}

static void refuses_what_is_no_text_file(void)
{
    g_autoptr(GError) error = NULL;
    g_assert_null(rv_sheet_read(g_get_tmp_dir(), (RvSheetOptions){ 0 }, &error));
    assert_refusal(error, "is a folder");
    g_clear_error(&error);
    g_assert_null(rv_sheet_read("no-such-file.csv", (RvSheetOptions){ 0 }, &error));
    assert_refusal(error, "no-such-file.csv: cannot read");
    g_clear_error(&error);
    static const char with_zero[] = "a\nb\0c\n";
    g_assert_null(read_bytes(with_zero, sizeof with_zero - 1, NULL, &error));
    assert_refusal(error, "line 2: this is not UTF-8");
}

static void finds_columns_as_a_person_would(void)
{
    g_autoptr(RvSheet) sheet = read_bytes("IPP;Date d'entrée;Remise €;Remise %\n", -1, NULL, NULL);
    g_assert_cmpint(rv_sheet_find_column(sheet, " ipp"), ==, 0);
    g_assert_cmpint(rv_sheet_find_column(sheet, "DATE_D'ENTREE"), ==, 1);
    g_assert_cmpint(rv_sheet_find_column(sheet, "remise%"), ==, 3);
    g_assert_cmpint(rv_sheet_find_column(sheet, "remise"), ==, -1);
}

static void assignments_make_one_row(void)
{
    g_autoptr(RvSheet) sheet =
        rv_sheet_from_assignments((const char *[]){ "ipp=007", "note=a=b", "vide=", NULL }, NULL);
    g_autofree char *found = describe(sheet);
    g_assert_cmpstr(found, ==, "ipp|note|vide/007|a=b|");

    const char *const wrong[][3] = {
        { "SECRET" }, { "=SECRET" }, { "a=SECRET", "A=2" }, { "a=\xE9" }
    };
    for (gsize i = 0; i < G_N_ELEMENTS(wrong); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(rv_sheet_from_assignments(wrong[i], &error));
        g_assert_error(error, RV_ERROR, RV_ERROR_USAGE);
        g_assert_null(strstr(error->message, "SECRET"));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(readings); i++)
        g_test_add_data_func(readings[i].path, &readings[i], check_reading);
    for (gsize i = 0; i < G_N_ELEMENTS(refusals); i++)
        g_test_add_data_func(refusals[i].path, &refusals[i], check_refusal);
    g_test_add_func("/refuses/what-is-no-text-file", refuses_what_is_no_text_file);
    g_test_add_func("/columns/found-as-a-person-would", finds_columns_as_a_person_would);
    g_test_add_func("/assignments/make-one-row", assignments_make_one_row);
    return g_test_run();
}
