/* socket.h: a WebSocket over TLS that carries the wire's messages.
 *
 * Design: WinHTTP runs asynchronously, the only way in which a wait can be given up. Each call here
 * still blocks, for RV_WIRE_SILENCE_MS at most. One thread may send while another receives. */
#pragma once

#include "core/address.h"
#include "screen/wire/code.h"

typedef struct RvSocket RvSocket;

/* Takes any certificate, and gives its SHA-256: the caller checks that before it sends anything. */
RvSocket *rv_socket_open(const RvAddress *address, uint8_t pin[RV_SHA256_BYTES]);
bool rv_socket_send(RvSocket *socket, const void *bytes, size_t size);
/* The message is lent until the next call. */
bool rv_socket_receive(RvSocket *socket, RvWireMessage *message);
/* Sends a PAIR or a HELLO, and puts the answer in its place. */
bool rv_socket_ask(RvSocket *socket, RvWireMessage *message);
/* From any thread: makes every wait fail. */
void rv_socket_cut(RvSocket *socket);
void rv_socket_close(RvSocket *socket);

RvSha256 rv_sha256;
