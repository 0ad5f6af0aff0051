#include "win/socket.h"

#include "win/text.h"

#include <bcrypt.h>
#include <stdlib.h>
#include <wincrypt.h>
#include <winhttp.h>

struct RvSocket {
    LONG holders; /* the owner, and each handle that may still call back or use the buffers */
    HINTERNET session, connection, request, web;
    HANDLE has_read, has_written, is_cut;
    WINHTTP_WEB_SOCKET_STATUS piece, unread; /* as the callback gives it; as the call may */
    uint8_t incoming[RV_WIRE_LONGEST], outgoing[RV_WIRE_LONGEST];
};

void rv_sha256(const void *bytes, uint32_t size, uint8_t sum[RV_SHA256_BYTES])
{
    DWORD sum_size = RV_SHA256_BYTES;
    /* A sum that was never made must not be compared with a pin. */
    if (!CryptHashCertificate2(BCRYPT_SHA256_ALGORITHM, 0, NULL, bytes, size, sum, &sum_size))
        ExitProcess(1);
}

static void let_go(RvSocket *socket)
{
    if (InterlockedDecrement(&socket->holders) > 0)
        return;
    CloseHandle(socket->has_read);
    CloseHandle(socket->has_written);
    CloseHandle(socket->is_cut);
    SecureZeroMemory(socket, sizeof *socket);
    free(socket);
}

static void CALLBACK take_news(HINTERNET handle, DWORD_PTR context, DWORD news, void *details,
                               DWORD size)
{
    (void)handle, (void)size;
    RvSocket *socket = (RvSocket *)context;
    if (!socket)
        return;
    if (news == WINHTTP_CALLBACK_STATUS_READ_COMPLETE)
        socket->piece = *(const WINHTTP_WEB_SOCKET_STATUS *)details;
    if (news & (WINHTTP_CALLBACK_STATUS_READ_COMPLETE | WINHTTP_CALLBACK_STATUS_HEADERS_AVAILABLE))
        SetEvent(socket->has_read);
    else if (news & (WINHTTP_CALLBACK_STATUS_WRITE_COMPLETE |
                     WINHTTP_CALLBACK_STATUS_SENDREQUEST_COMPLETE))
        SetEvent(socket->has_written);
    else if (news == WINHTTP_CALLBACK_STATUS_REQUEST_ERROR)
        rv_socket_cut(socket);
    else if (news == WINHTTP_CALLBACK_STATUS_HANDLE_CLOSING)
        let_go(socket);
}

static bool await(const RvSocket *socket, HANDLE done)
{
    return WaitForMultipleObjects(2, (HANDLE[]){ done, socket->is_cut }, FALSE,
                                  RV_WIRE_SILENCE_MS) == WAIT_OBJECT_0;
}

static bool set_option(HINTERNET handle, DWORD option, DWORD value)
{
    return WinHttpSetOption(handle, option, &value, sizeof value);
}

static bool make_request(RvSocket *socket, const RvAddress *address)
{
    wchar_t host[sizeof address->host];
    rv_widen(address->host, host, RV_COUNT(host));
    socket->session = WinHttpOpen(L"rpav-agent/" RV_VERSION, WINHTTP_ACCESS_TYPE_NO_PROXY, NULL,
                                  NULL, WINHTTP_FLAG_ASYNC);
    if (WinHttpSetStatusCallback(socket->session, take_news,
                                 WINHTTP_CALLBACK_FLAG_ALL_NOTIFICATIONS,
                                 0) == WINHTTP_INVALID_STATUS_CALLBACK)
        return false;
    socket->connection = WinHttpConnect(socket->session, host, (INTERNET_PORT)address->port, 0);
    socket->request = WinHttpOpenRequest(socket->connection, L"GET", L"" RV_AGENT_PATH, NULL, NULL,
                                         NULL, WINHTTP_FLAG_SECURE);
    DWORD_PTR context = (DWORD_PTR)socket;
    if (!WinHttpSetOption(socket->request, WINHTTP_OPTION_CONTEXT_VALUE, &context, sizeof context))
        return false;
    InterlockedIncrement(&socket->holders);
    /* Whoever answers is not yet trusted: it gets no Windows credentials, and cannot redirect. */
    return set_option(socket->request, WINHTTP_OPTION_DISABLE_FEATURE,
                      WINHTTP_DISABLE_AUTHENTICATION | WINHTTP_DISABLE_REDIRECTS |
                          WINHTTP_DISABLE_COOKIES) &&
           set_option(socket->request, WINHTTP_OPTION_SECURITY_FLAGS,
                      SECURITY_FLAG_IGNORE_UNKNOWN_CA | SECURITY_FLAG_IGNORE_CERT_CN_INVALID |
                          SECURITY_FLAG_IGNORE_CERT_DATE_INVALID |
                          SECURITY_FLAG_IGNORE_CERT_WRONG_USAGE) &&
           WinHttpSetOption(socket->request, WINHTTP_OPTION_UPGRADE_TO_WEB_SOCKET, NULL, 0);
}

static bool is_welcome(const RvSocket *socket)
{
    DWORD status = 0, size = sizeof status;
    return WinHttpSendRequest(socket->request, NULL, 0, NULL, 0, 0, (DWORD_PTR)socket) &&
           await(socket, socket->has_written) && WinHttpReceiveResponse(socket->request, NULL) &&
           await(socket, socket->has_read) &&
           WinHttpQueryHeaders(socket->request,
                               WINHTTP_QUERY_STATUS_CODE | WINHTTP_QUERY_FLAG_NUMBER, NULL, &status,
                               &size, NULL) &&
           status == HTTP_STATUS_SWITCH_PROTOCOLS;
}

static bool read_pin(const RvSocket *socket, uint8_t pin[RV_SHA256_BYTES])
{
    const CERT_CONTEXT *certificate = NULL;
    DWORD size = sizeof certificate;
    if (!WinHttpQueryOption(socket->request, WINHTTP_OPTION_SERVER_CERT_CONTEXT, &certificate,
                            &size))
        return false;
    rv_sha256(certificate->pbCertEncoded, certificate->cbCertEncoded, pin);
    CertFreeCertificateContext(certificate);
    return true;
}

RvSocket *rv_socket_open(const RvAddress *address, uint8_t pin[RV_SHA256_BYTES])
{
    RvSocket *socket = calloc(1, sizeof *socket);
    if (!socket)
        return NULL;
    socket->holders = 1;
    socket->has_read = CreateEventW(NULL, FALSE, FALSE, NULL);
    socket->has_written = CreateEventW(NULL, FALSE, FALSE, NULL);
    socket->is_cut = CreateEventW(NULL, TRUE, FALSE, NULL);
    if (make_request(socket, address) && is_welcome(socket) && read_pin(socket, pin))
        socket->web = WinHttpWebSocketCompleteUpgrade(socket->request, (DWORD_PTR)socket);
    if (!socket->web) {
        rv_socket_close(socket);
        return NULL;
    }
    InterlockedIncrement(&socket->holders);
    return socket;
}

static bool send_outgoing(RvSocket *socket, size_t size)
{
    return WinHttpWebSocketSend(socket->web, WINHTTP_WEB_SOCKET_BINARY_MESSAGE_BUFFER_TYPE,
                                socket->outgoing, (DWORD)size) == NO_ERROR &&
           await(socket, socket->has_written);
}

bool rv_socket_send(RvSocket *socket, const void *bytes, size_t size)
{
    memcpy(socket->outgoing, bytes, size);
    return send_outgoing(socket, size);
}

bool rv_socket_receive(RvSocket *socket, RvWireMessage *message)
{
    for (DWORD size = 0; size < sizeof socket->incoming;) {
        if (WinHttpWebSocketReceive(
                socket->web, socket->incoming + size, sizeof socket->incoming - size,
                &socket->unread.dwBytesTransferred, &socket->unread.eBufferType) != NO_ERROR ||
            !await(socket, socket->has_read))
            return false;
        size += socket->piece.dwBytesTransferred;
        if (socket->piece.eBufferType != WINHTTP_WEB_SOCKET_BINARY_FRAGMENT_BUFFER_TYPE)
            return socket->piece.eBufferType == WINHTTP_WEB_SOCKET_BINARY_MESSAGE_BUFFER_TYPE &&
                   rv_wire_parse(socket->incoming, size, message);
    }
    return false;
}

bool rv_socket_ask(RvSocket *socket, RvWireMessage *message)
{
    rv_wire_write(message, socket->outgoing);
    return send_outgoing(socket, rv_wire_size(message)) && rv_socket_receive(socket, message);
}

void rv_socket_cut(RvSocket *socket)
{
    SetEvent(socket->is_cut);
}

void rv_socket_close(RvSocket *socket)
{
    const HINTERNET handles[] = { socket->web, socket->request, socket->connection,
                                  socket->session };
    for (int i = 0; i < RV_COUNT(handles); i++)
        if (handles[i])
            WinHttpCloseHandle(handles[i]);
    let_go(socket);
}
