#include "fleet/ticker.h"

struct RvTicker {
    void (*tick)(gpointer data);
    gpointer data;
    int rest_ms;
    GAsyncQueue *orders; /* the ticker itself to stop; anything else to tick now */
    GThread *thread;
};

static gpointer keep_ticking(gpointer data)
{
    RvTicker *ticker = data;
    while (g_async_queue_timeout_pop(ticker->orders,
                                     (guint64)ticker->rest_ms * G_TIME_SPAN_MILLISECOND) != ticker)
        ticker->tick(ticker->data);
    return NULL;
}

RvTicker *rv_ticker_start(void (*tick)(gpointer data), gpointer data, int rest_ms)
{
    RvTicker *ticker = g_new(RvTicker, 1);
    *ticker = (RvTicker){ tick, data, rest_ms, g_async_queue_new() };
    ticker->thread = g_thread_new("ticker", keep_ticking, ticker);
    return ticker;
}

void rv_ticker_nudge(RvTicker *ticker)
{
    if (g_async_queue_length(ticker->orders) <= 0)
        g_async_queue_push(ticker->orders, ticker->orders);
}

void rv_ticker_stop(RvTicker *ticker)
{
    g_async_queue_push_front(ticker->orders, ticker);
    g_thread_join(ticker->thread);
    g_async_queue_unref(ticker->orders);
    g_free(ticker);
}
