/* certificate.h: what the server proves itself with, to agents. They pin it, so nobody signs it. */
#pragma once

#include "base/base.h"
#include "screen/far/agent.h"

/* A new `certificate` and its `key`, in PEM. */
json_t *rv_certificate_make(GError **error);

/* The SHA-256 of its DER form. */
gboolean rv_certificate_pin(const char *pem, guint8 pin[RV_SHA256_BYTES], GError **error);
