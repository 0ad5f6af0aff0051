#include "store/engine.h"

#include <string.h>

typedef struct {
    RvSqlType type;
    GBytes *bytes; /* with a zero past their end */
} Cell;

struct RvResult {
    GArray *cells;
    guint width;
};

void rv_database_close(RvDatabase *database)
{
    database->ops->close(database);
}

RvEngine rv_database_engine(const RvDatabase *database)
{
    return database->ops->engine;
}

const char *rv_database_get_name(const RvDatabase *database)
{
    return database->name;
}

void rv_database_set_admission(RvDatabase *database, RvAdmission *admit, gpointer data)
{
    database->admit = admit;
    database->admit_data = data;
}

RvResult *rv_database_query(RvDatabase *database, const RvQuery *query, GError **error)
{
    return database->ops->query(database, query, error);
}

RvResult *rv_database_demand(RvDatabase *database, const RvQuery *query, GError **error,
                             RvError code, const char *format, ...)
{
    g_autoptr(RvResult) result = rv_database_query(database, query, error);
    if (!result || rv_result_count(result) > 0)
        return g_steal_pointer(&result);
    va_list arguments;
    va_start(arguments, format);
    g_propagate_error(error, g_error_new_valist(RV_ERROR, code, format, arguments));
    va_end(arguments);
    return NULL;
}

gboolean rv_database_change(RvDatabase *database, const RvQuery *query, GError **error)
{
    g_autoptr(RvResult) result = rv_database_query(database, query, error);
    return result != NULL;
}

gboolean rv_database_run_script(RvDatabase *database, const char *script, GError **error)
{
    return database->ops->run_script(database, script, error);
}

gboolean rv_database_notify(RvDatabase *database, GError **error)
{
    return database->ops->obey(database, RV_NOTIFY, error);
}

void rv_database_await_news(RvDatabase *database, int patience_ms)
{
    database->ops->await_news(database, patience_ms);
}

static void clear_cell(gpointer cell)
{
    g_bytes_unref(((Cell *)cell)->bytes);
}

RvResult *rv_result_new(guint width)
{
    RvResult *result = g_new(RvResult, 1);
    *result = (RvResult){ g_array_new(FALSE, FALSE, sizeof(Cell)), width };
    g_array_set_clear_func(result->cells, clear_cell);
    return result;
}

void rv_result_add(RvResult *result, RvSqlType type, const void *bytes, gsize size)
{
    char *copy = g_malloc(size + 1);
    if (size > 0)
        memcpy(copy, bytes, size);
    copy[size] = '\0';
    Cell cell = { type, g_bytes_new_take(copy, size) };
    g_array_append_val(result->cells, cell);
}

guint rv_result_count(const RvResult *result)
{
    return result->width > 0 ? result->cells->len / result->width : 0;
}

guint rv_result_width(const RvResult *result)
{
    return result->width;
}

static const Cell *cell_at(const RvResult *result, guint row, guint column)
{
    g_assert(row < rv_result_count(result) && column < result->width);
    return &g_array_index(result->cells, Cell, row * result->width + column);
}

gint64 rv_result_integer(const RvResult *result, guint row, guint column)
{
    return g_ascii_strtoll(rv_result_get_text(result, row, column), NULL, 10);
}

const char *rv_result_get_text(const RvResult *result, guint row, guint column)
{
    const char *text = g_bytes_get_data(cell_at(result, row, column)->bytes, NULL);
    return text ? text : "";
}

const char *rv_result_get_text_or_null(const RvResult *result, guint row, guint column)
{
    const char *text = rv_result_get_text(result, row, column);
    return *text ? text : NULL;
}

GBytes *rv_result_get_blob(const RvResult *result, guint row, guint column)
{
    return cell_at(result, row, column)->bytes;
}

RvSqlValue rv_result_get_value(const RvResult *result, guint row, guint column)
{
    const Cell *cell = cell_at(result, row, column);
    return (RvSqlValue){ cell->type, rv_result_get_text(result, row, column),
                         rv_result_integer(result, row, column), cell->bytes };
}

void rv_result_free(RvResult *result)
{
    g_array_unref(result->cells);
    g_free(result);
}

static RvTransaction *begin(RvDatabase *database, RvOrder order, GError **error)
{
    if (database->is_in_transaction) {
        g_set_error_literal(error, RV_ERROR, RV_ERROR_STORE,
                            "A transaction began inside another, which is a fault of rpav.");
        return NULL;
    }
    if (!database->ops->obey(database, order, error)) {
        database->ops->obey(database, RV_ROLL_BACK, NULL);
        return NULL;
    }
    database->is_in_transaction = TRUE;
    database->has_turn = order == RV_BEGIN_IN_TURN;
    return database;
}

RvTransaction *rv_transaction_begin(RvDatabase *database, GError **error)
{
    return begin(database, RV_BEGIN_IN_TURN, error);
}

RvTransaction *rv_transaction_begin_on_rows(RvDatabase *database, GError **error)
{
    return begin(database, RV_BEGIN_ON_ROWS, error);
}

RvTransaction *rv_transaction_begin_reading(RvDatabase *database, GError **error)
{
    return begin(database, RV_BEGIN_READING, error);
}

gboolean rv_transaction_is_open(const RvDatabase *database)
{
    return database->is_in_transaction;
}

gboolean rv_transaction_take_turn(RvTransaction *transaction, GError **error)
{
    g_assert(transaction->is_in_transaction);
    if (!transaction->has_turn)
        transaction->has_turn = transaction->ops->obey(transaction, RV_TAKE_TURN, error);
    return transaction->has_turn;
}

gboolean rv_transaction_exclude_others(RvTransaction *transaction, GError **error)
{
    return transaction->ops->obey(transaction, RV_EXCLUDE_OTHERS, error);
}

gboolean rv_transaction_commit(RvTransaction *transaction, GError **error)
{
    gboolean is_committed = transaction->ops->obey(transaction, RV_COMMIT, error);
    rv_transaction_end(transaction);
    return is_committed;
}

void rv_transaction_end(RvTransaction *transaction)
{
    transaction->ops->obey(transaction, RV_ROLL_BACK, NULL);
    transaction->is_in_transaction = FALSE;
}
