#include "win/link.h"

#include "win/desktop.h"
#include "win/ears.h"
#include "win/pairing.h"
#include "win/shared.h"
#include "win/tray.h"

#include <bcrypt.h>
#include <stdlib.h>

enum {
    FIRST_RETRY_MS = 100,     /* a short cut is mended before the action under way is stale */
    LONGEST_RETRY_MS = 4000,  /* a server that comes back is not kept waiting */
    REFUSED_RETRY_MS = 60000, /* another certificate or version waits for a person to mend it */
};

typedef struct {
    uint32_t start;
    HANDLE paired_anew;
    DWORD retry_ms;
} Link;

static void report(RvPhrase standing)
{
    RvShared *shared = rv_lock();
    shared->link = standing;
    /* A run outlives a lost link, and so must its emergency hot key. */
    if (standing == RV_SAY_REVOKED)
        rv_ledger_want(&shared->talk.ledger, 0);
    bool is_running = shared->talk.ledger.is_running;
    rv_unlock();
    rv_ears_listen(is_running);
    rv_tray_refresh();
}

static DWORD WINAPI keep_sending(void *socket)
{
    RvTalk *talk = &rv_lock()->talk;
    for (bool is_sent = true;
         is_sent && talk->is_linked && !talk->urgent.has_lost && !talk->frames.has_lost;) {
        RvLetter *letter = rv_talk_take(talk);
        if (!letter) {
            rv_await_news(INFINITE);
            continue;
        }
        rv_unlock();
        is_sent = rv_socket_send(socket, letter->bytes, letter->size);
        free(letter);
        rv_lock();
    }
    rv_unlock();
    rv_socket_cut(socket);
    return 0;
}

static void take_stock(void)
{
    rv_desktop_check_health();
    rv_ears_check();
}

static bool take(const RvWireMessage *message)
{
    if (message->kind == RV_WIRE_PING)
        take_stock();
    /* First, so that nothing is shown or done before the person can be heard. */
    if (message->kind == RV_WIRE_WANT)
        rv_ears_listen(message->want & (RV_WANT_EVENTS | RV_WANT_RUNNING));
    bool is_taken = rv_talk_receive(&rv_lock()->talk, message, GetTickCount());
    rv_unlock_and_tell();
    if (message->kind != RV_WIRE_SEEN && message->kind != RV_WIRE_ACT)
        rv_tray_refresh();
    return is_taken;
}

static RvPhrase explain(const RvWireMessage *answer)
{
    if (answer->kind != RV_WIRE_REFUSED)
        return RV_SAY_CONNECTING;
    return answer->refusal == RV_REFUSED_VERSION ? RV_SAY_OTHER_VERSION : RV_SAY_REVOKED;
}

static RvPhrase converse(Link *link, RvSocket *socket)
{
    rv_talk_begin(&rv_lock()->talk);
    rv_unlock();
    report(RV_SAY_READY);
    HANDLE sender = rv_start_thread(keep_sending, socket);
    RvWireMessage message = { 0 };
    DWORD began_ms = GetTickCount();
    while (WaitForSingleObject(link->paired_anew, 0) == WAIT_TIMEOUT &&
           rv_socket_receive(socket, &message) && take(&message))
        ;
    /* A link that fails as soon as it is made does not earn a quick retry. */
    if (GetTickCount() - began_ms >= link->retry_ms)
        link->retry_ms = FIRST_RETRY_MS;

    rv_talk_end(&rv_lock()->talk);
    rv_unlock_and_tell();
    rv_socket_cut(socket);
    WaitForSingleObject(sender, INFINITE);
    CloseHandle(sender);
    return explain(&message);
}

static RvPhrase greet(Link *link, RvSocket *socket, const char *secret)
{
    take_stock();
    const RvTalk *talk = &rv_lock()->talk;
    RvWireMessage message = { RV_WIRE_HELLO,
                              .hello = { RV_WIRE_VERSION, link->start, talk->ledger.number,
                                         rv_talk_beat(talk, GetTickCount()) },
                              .tail = secret, .tail_size = strlen(secret) };
    rv_unlock();
    if (!rv_socket_ask(socket, &message))
        return RV_SAY_CONNECTING;
    return message.kind == RV_WIRE_WELCOME ? converse(link, socket) : explain(&message);
}

static RvPhrase dial(Link *link)
{
    RvPairing pairing;
    if (!rv_pairing_load(&pairing))
        return RV_SAY_UNPAIRED;
    uint8_t pin[RV_SHA256_BYTES];
    RvSocket *socket = rv_socket_open(&pairing.address, pin);
    RvPhrase standing = RV_SAY_CONNECTING;
    if (socket) {
        bool is_pinned = memcmp(pin, pairing.pin, sizeof pin) == 0;
        standing = is_pinned ? greet(link, socket, pairing.secret) : RV_SAY_OTHER_SERVER;
        rv_socket_close(socket);
    }
    SecureZeroMemory(&pairing, sizeof pairing);
    return standing;
}

static DWORD WINAPI keep_linked(void *unused)
{
    (void)unused;
    Link link = { .paired_anew = rv_pairing_open_news(), .retry_ms = FIRST_RETRY_MS };
    /* Were two starts taken for one, an action of the first could be done again by the second. */
    if (BCryptGenRandom(NULL, (UCHAR *)&link.start, sizeof link.start,
                        BCRYPT_USE_SYSTEM_PREFERRED_RNG) != 0 ||
        !link.paired_anew)
        ExitProcess(1);
    for (;;) {
        RvPhrase standing = dial(&link);
        report(standing);
        WaitForSingleObject(link.paired_anew, standing == RV_SAY_CONNECTING ? link.retry_ms
                                              : standing == RV_SAY_REVOKED  ? INFINITE
                                                                            : REFUSED_RETRY_MS);
        link.retry_ms = min(2 * link.retry_ms, LONGEST_RETRY_MS);
    }
    return 0;
}

void rv_link_start(void)
{
    CloseHandle(rv_start_thread(keep_linked, NULL));
}
