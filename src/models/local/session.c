#include "models/local/session.h"

#include "models/local/ort.h"

#include <dlfcn.h>
#include <errno.h>
#include <gmodule.h>
#include <math.h>
#include <sys/wait.h>
#include <unistd.h>

/* Set once, and never released. */
static struct {
#define DECLARE(place, Result, name, ...) __typeof__(Result(__VA_ARGS__)) *(name);
    RV_ORT_ENTRIES(DECLARE)
    OrtEnv *env;
    OrtSessionOptions *options;
    OrtMemoryInfo *memory;
    OrtAllocator *allocator;
    gboolean is_started;
} ort;

struct RvSession {
    OrtSession *loaded;
    GStrv inputs, outputs; /* as the file names them */
};

/* Microsoft's newer builds report to it as they start, unless this is set. No thread runs yet. */
__attribute__((constructor)) static void forbid_telemetry(void)
{
    g_setenv("ORT_DISABLE_TELEMETRY", "1", TRUE);
}

static gboolean went_well(OrtStatus *status, GError **error)
{
    if (!status)
        return TRUE;
    g_autofree char *message = g_utf8_make_valid(ort.GetErrorMessage(status), -1);
    g_set_error(error, RV_ERROR, RV_ERROR_STORE, "ONNX Runtime says \"%s\"",
                g_strstrip(g_strdelimit(message, "\n", ' ')));
    ort.ReleaseStatus(status);
    return FALSE;
}

/* A library that was cut short, or made for another processor, kills the process that loads it. */
static gboolean is_deadly(const char *path)
{
    enum { PATIENCE_S = 60 };
    pid_t child = fork();
    if (child == 0) {
        alarm(PATIENCE_S);
        dlopen(path, RTLD_NOW); /* another thread may have held GModule's lock */
        _exit(0);
    }
    int status = 0;
    while (child > 0 && waitpid(child, &status, 0) < 0 && errno == EINTR)
        ;
    return WIFSIGNALED(status);
}

/* NULL, or what is wrong. */
static const char *read_table(const char *path)
{
    if (is_deadly(path))
        return "loading it crashes";
    GModule *module = g_module_open(path, G_MODULE_BIND_LOCAL);
    const RvOrtBase *(*get_base)(void) = NULL;
    if (!module || !g_module_symbol(module, "OrtGetApiBase", (gpointer *)&get_base))
        return g_module_error();
    void (*const *table)(void) = get_base()->GetApi(RV_ORT_VERSION);
    if (!table)
        return "it is too old";
#define TAKE(place, Result, name, ...) ort.name = (__typeof__(ort.name))table[place];
    RV_ORT_ENTRIES(TAKE)
    return NULL;
}

static gboolean start(GError **error)
{
    const char *chosen = g_getenv("RPAV_ONNXRUNTIME");
    const char *fault = read_table(chosen && *chosen ? chosen : "libonnxruntime.so.1");
    if (fault) {
        g_autofree char *cause = g_utf8_make_valid(fault, -1);
        g_set_error(error, RV_ERROR, RV_ERROR_STORE,
                    "ONNX Runtime does not start (%s). Install its release 1.%d or a later one, "
                    "and set RPAV_ONNXRUNTIME to the path of its libonnxruntime.so",
                    cause, RV_ORT_VERSION);
        return FALSE;
    }
    /* Between two calls it must hold neither memory nor a core, which reading needs. */
    return went_well(ort.CreateEnv(RV_ORT_LOG_FATAL, "rpav", &ort.env), error) &&
           went_well(ort.DisableTelemetryEvents(ort.env), error) &&
           went_well(ort.CreateSessionOptions(&ort.options), error) &&
           went_well(ort.DisableCpuMemArena(ort.options), error) &&
           went_well(ort.SetIntraOpNumThreads(ort.options, (int)g_get_num_processors()), error) &&
           went_well(ort.AddSessionConfigEntry(ort.options, "session.intra_op.allow_spinning", "0"),
                     error) &&
           went_well(
               ort.CreateCpuMemoryInfo(RV_ORT_DEVICE_ALLOCATOR, RV_ORT_DEFAULT_MEMORY, &ort.memory),
               error) &&
           went_well(ort.GetAllocatorWithDefaultOptions(&ort.allocator), error);
}

gboolean rv_runtime_start(GError **error)
{
    static GMutex mutex;
    g_autoptr(GMutexLocker) lock = g_mutex_locker_new(&mutex);
    ort.is_started = ort.is_started || start(error);
    return ort.is_started;
}

static GStrv match_names(const OrtSession *loaded, gboolean are_inputs, const char *const *wanted,
                         GError **error)
{
    size_t count = 0;
    if (!went_well(
            (are_inputs ? ort.SessionGetInputCount : ort.SessionGetOutputCount)(loaded, &count),
            error))
        return NULL;
    g_auto(GStrv) names = g_new0(char *, count + 1);
    for (size_t i = 0; i < count; i++) {
        char *name = NULL;
        if (!went_well((are_inputs ? ort.SessionGetInputName
                                   : ort.SessionGetOutputName)(loaded, i, ort.allocator, &name),
                       error))
            return NULL;
        names[i] = g_strdup(name);
        went_well(ort.AllocatorFree(ort.allocator, name), NULL);
    }
    if (count == 1 && !wanted[1])
        return g_steal_pointer(&names);
    for (const char *const *name = wanted; *name; name++) {
        if (!g_strv_contains((const char *const *)names, *name)) {
            g_set_error(error, RV_ERROR, RV_ERROR_STORE,
                        "its file has no %s named \"%s\", so it is another model",
                        are_inputs ? "input" : "output", *name);
            return NULL;
        }
    }
    return g_strdupv((GStrv)wanted);
}

RvSession *rv_session_new(const char *path, const char *const *inputs, const char *const *outputs,
                          GError **error)
{
    g_autoptr(RvSession) session = g_new0(RvSession, 1);
    return went_well(ort.CreateSession(ort.env, path, ort.options, &session->loaded), error) &&
                   (session->inputs = match_names(session->loaded, TRUE, inputs, error)) &&
                   (session->outputs = match_names(session->loaded, FALSE, outputs, error))
               ? g_steal_pointer(&session)
               : NULL;
}

void rv_session_free(RvSession *session)
{
    g_clear_pointer(&session->loaded, ort.ReleaseSession);
    g_strfreev(session->inputs);
    g_strfreev(session->outputs);
    g_free(session);
}

void rv_tensor_clear(RvTensor *tensor)
{
    g_clear_pointer(&tensor->values, g_free);
}

static gsize rank_of(const RvTensor *tensor)
{
    gsize rank = 0;
    while (rank < RV_MOST_RANK && tensor->shape[rank] != 0)
        rank++;
    return rank;
}

static gsize count_of(const RvTensor *tensor)
{
    gsize count = 1;
    for (gsize i = 0; i < rank_of(tensor); i++)
        count *= tensor->shape[i];
    return count;
}

static gboolean wrap(const RvTensor *tensor, OrtValue **value, GError **error)
{
    gsize size = count_of(tensor) * (tensor->are_tokens ? sizeof(gint64) : sizeof(float));
    return went_well(ort.CreateTensorWithDataAsOrtValue(
                         ort.memory, tensor->values, size, tensor->shape, rank_of(tensor),
                         tensor->are_tokens ? RV_ORT_INT64 : RV_ORT_FLOAT, value),
                     error);
}

static gboolean take_shape(const OrtValue *value, RvTensor *tensor)
{
    OrtTensorTypeAndShapeInfo *info = NULL;
    unsigned type = 0;
    size_t rank = 0;
    gint64 shape[RV_MOST_RANK] = { 0 };
    gboolean fits = went_well(ort.GetTensorTypeAndShape(value, &info), NULL) &&
                    went_well(ort.GetTensorElementType(info, &type), NULL) &&
                    went_well(ort.GetDimensionsCount(info, &rank), NULL) && type == RV_ORT_FLOAT &&
                    rank == rank_of(tensor) &&
                    went_well(ort.GetDimensions(info, shape, rank), NULL);
    g_clear_pointer(&info, ort.ReleaseTensorTypeAndShapeInfo);
    for (gsize i = 0; fits && i < rank; i++) {
        fits = shape[i] > 0 && (tensor->shape[i] < 0 || tensor->shape[i] == shape[i]);
        tensor->shape[i] = shape[i];
    }
    return fits;
}

static gboolean unwrap(OrtValue *value, RvTensor *tensor, GError **error)
{
    float *values = NULL;
    gboolean fits = take_shape(value, tensor) &&
                    went_well(ort.GetTensorMutableData(value, (void **)&values), NULL);
    for (gsize i = 0, count = count_of(tensor); fits && i < count; i++)
        fits = isfinite(values[i]);
    if (fits)
        tensor->values = g_memdup2(values, count_of(tensor) * sizeof *values);
    else
        g_set_error_literal(error, RV_ERROR, RV_ERROR_STORE,
                            "its answer is not the numbers that are expected of it");
    return fits;
}

gboolean rv_session_run(RvSession *session, const RvTensor *inputs, RvTensor *const *outputs,
                        GError **error)
{
    OrtValue *given[RV_MOST_TENSORS] = { NULL };
    OrtValue *taken[RV_MOST_TENSORS] = { NULL };
    gboolean is_well = TRUE;
    for (int i = 0; is_well && session->inputs[i]; i++)
        is_well = wrap(&inputs[i], &given[i], error);
    is_well =
        is_well && went_well(ort.Run(session->loaded, NULL, (const char *const *)session->inputs,
                                     (const OrtValue *const *)given, g_strv_length(session->inputs),
                                     (const char *const *)session->outputs,
                                     g_strv_length(session->outputs), taken),
                             error);
    for (int i = 0; is_well && session->outputs[i]; i++)
        is_well = unwrap(taken[i], outputs[i], error);
    for (int i = 0; i < RV_MOST_TENSORS; i++) {
        g_clear_pointer(&given[i], ort.ReleaseValue);
        g_clear_pointer(&taken[i], ort.ReleaseValue);
    }
    return is_well;
}
