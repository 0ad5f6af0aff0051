/* lines.h: WebSockets over TLS that carry the agents' messages, from whoever connects.
 *
 * Design: a line is a stranger's until it is trusted. Strangers are few, may say little, and are
 * soon cut off, wherever they stall.
 * Threads: that of the default context at the start, but for rv_line_send. */
#pragma once

#include "screen/far/agent.h"

typedef struct RvLines RvLines;
typedef struct RvLine RvLine;

typedef struct {
    /* FALSE cuts the line. */
    gboolean (*hear)(RvLine *line, const RvWireMessage *message, gpointer data);
    /* A line that has an owner is gone. */
    void (*lose)(gpointer owner);
    gpointer data;
} RvLineUser;

/* An `address` of IPv4's "any" takes IPv6 too. */
RvLines *rv_lines_open(GInetSocketAddress *address, GTlsCertificate *certificate, RvLineUser user,
                       GError **error);
void rv_lines_close(RvLines *lines);
int rv_lines_get_port(const RvLines *lines);

void rv_line_trust(RvLine *line, gpointer owner);
/* NULL for a stranger's. */
gpointer rv_line_get_owner(const RvLine *line);
RvAgentSend rv_line_send;
/* Frees it. */
void rv_line_cut(RvLine *line);
