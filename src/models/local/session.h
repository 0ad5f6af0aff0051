/* session.h: one ONNX file, loaded on the processor. Errors are ends of sentences. */
#pragma once

#include "base/base.h"

enum { RV_MOST_TENSORS = 3, RV_MOST_RANK = 4 };

typedef struct {
    gint64 shape[RV_MOST_RANK]; /* ends at its first 0 */
    gpointer values;            /* floats, unless they are tokens: gint64 */
    gboolean are_tokens;
} RvTensor;

/* Of an output. */
void rv_tensor_clear(RvTensor *tensor);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(RvTensor, rv_tensor_clear)

/* Loads ONNX Runtime, unless that is done. */
gboolean rv_runtime_start(GError **error);

typedef struct RvSession RvSession;

/* The runtime has been started. Both lists end with NULL, and give the order of the tensors of a
 * run. A file that has only one input, or one output, may give it any name. */
RvSession *rv_session_new(const char *path, const char *const *inputs, const char *const *outputs,
                          GError **error);
void rv_session_free(RvSession *session);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(RvSession, rv_session_free)

/* Each output comes with the shape that it must have, where -1 is any size, and is then set. Its
 * values are finite floats. */
gboolean rv_session_run(RvSession *session, const RvTensor *inputs, RvTensor *const *outputs,
                        GError **error);
