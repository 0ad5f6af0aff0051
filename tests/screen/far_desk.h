/* far_desk.h: a real VNC or RDP server on loopback, in front of the desk, and a vault for it. */
#pragma once

#include "screen/far/hub.h"
#include "screen/screen.h"
#include "witness.h"

typedef struct {
    const char *name;
    const char *command; /* PORT stands for the port, here and in the address */
    const char *address;
    const char *greeting; /* what it logs at each connection */
    gboolean is_display;  /* it is an X server itself, and takes the desk's place */
} FarServer;

/* The test gets a folder to work in, a data folder, a desk and a port. */
void far_desk_add(const char *path, gconstpointer data, GTestDataFunc test);

/* Returns once it takes connections. It keeps its port for the whole test. */
void far_desk_serve(const FarServer *server);
void far_desk_signal(int signal);
void far_desk_stop(void);

/* `address` as in FarServer. */
void far_desk_set_password(const char *address, const char *password);
RvScreen *far_desk_try(const char *address, GError **error);
RvScreen *far_desk_open(const char *address);
/* It must fail with a message that holds `words`. */
void far_desk_assert_refused(const char *address, const char *words);

/* Writes NAME.crt and NAME.key, signed by itself, and returns the certificate's SHA-256. */
char *far_desk_certify(const char *name, const char *alternative_name);
int far_desk_count_connections(const FarServer *server);

guint32 far_desk_colour_at(const RvFrame *frame, RvFramePoint at);

/* Each returns once it is so, and fails if that never comes. */
void far_desk_await_log(Witness *witness, const char *log);
/* `rgb` at the point, in a picture of that width. Returns the picture. */
RvFrame *far_desk_await_colour(RvScreen *screen, int width, RvFramePoint at, guint32 rgb);

/* The hub that another process would have for that address. It dials nothing. */
RvHub *far_desk_pose_as_host(const char *address);

/* With the server's port in the place of "PORT". */
char *far_desk_fill_port(const char *text);
