/* agent.h: the server's side of one Windows agent, whichever link it is on at the moment.
 *
 * Design: an action is numbered, and carries the time after which it is stale. So it may be sent
 * again, after a silence or on a new link: the agent does it once at most, and never late. It is
 * not sent again while a freeze is suspected, nor to an agent that has restarted and forgotten it.
 * Threads: one thread has the link and makes these calls; `send` is called from any. */
#pragma once

#include "screen/far/local.h"
#include "screen/wire/code.h"
#include "screen/wire/wire.h"

typedef struct RvAgent RvAgent;

/* From then on agent://NAME opens. NULL if another process serves it. */
RvAgent *rv_agent_new(const char *name, RvClock *clock);
void rv_agent_free(RvAgent *agent);

/* Takes `message`, and must not block. */
typedef void RvAgentSend(GBytes *message, gpointer link);

GBytes *rv_wire_to_bytes(const RvWireMessage *message);

/* For a link that has proved whose it is. `send` is not called once it is detached. */
void rv_agent_attach(RvAgent *agent, const RvWireMessage *hello, RvAgentSend *send, gpointer link);
void rv_agent_detach(RvAgent *agent);

/* FALSE for a message that has no place here: the link must then be closed. */
gboolean rv_agent_receive(RvAgent *agent, const RvWireMessage *message);

/* Each RV_WIRE_PING_EVERY_MS. FALSE once the link has been silent for too long. */
gboolean rv_agent_ping(RvAgent *agent);

/* The heartbeat's remote_session_status: "ok", "frozen_suspected" or "locked"; or "offline". */
const char *rv_agent_get_status(RvAgent *agent);
