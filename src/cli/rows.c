#include "cli/cli.h"
#include "sheet/sheet.h"

static const char description[] =
    "Prints each row of a CSV, xlsx, xls or ods file as a run would use it: one JSON object a\n"
    "line, from column name to text. A title above the header and empty rows are left out.";

RvExit rv_command_rows(int argc, char **argv, GError **error)
{
    g_auto(RvData) data = { 0 };
    gboolean json = FALSE;
    const GOptionEntry options[] = {
        RV_CLI_SHEET_OPTIONS(data),
        { "json", 0, 0, G_OPTION_ARG_NONE, &json, "Changes nothing: the output is always JSON" },
        { NULL },
    };
    if (!rv_cli_parse(argc, argv, "FILE", description, options, error))
        return RV_EXIT_USAGE;
    g_autoptr(RvSheet) sheet =
        rv_sheet_read(argv[1], (RvSheetOptions){ data.encoding, data.sheet }, error);
    if (!sheet)
        return RV_EXIT_ERROR;

    for (guint i = 0; i < sheet->rows->len; i++) {
        const RvRow *row = sheet->rows->pdata[i];
        g_autoptr(json_t) object = json_object();
        for (int column = 0; sheet->columns[column]; column++)
            json_object_set_new(object, sheet->columns[column], json_string(row->cells[column]));
        rv_cli_print_json(object);
    }
    return RV_EXIT_OK;
}
