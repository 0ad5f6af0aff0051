/* ort.h: the few entries of ONNX Runtime's C API that are called, so that the program builds
 * without its header. The API is a table of functions that only ever grows at its end.
 * tests/models/test_local.py holds all this against the real header. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum {
    RV_ORT_VERSION = 17, /* of the table: that of release 1.17 */
    RV_ORT_FLOAT = 1,
    RV_ORT_INT64 = 7,
    RV_ORT_LOG_FATAL = 4,
    RV_ORT_DEVICE_ALLOCATOR = 0,
    RV_ORT_DEFAULT_MEMORY = 0,
};

typedef struct OrtAllocator OrtAllocator;
typedef struct OrtEnv OrtEnv;
typedef struct OrtMemoryInfo OrtMemoryInfo;
typedef struct OrtRunOptions OrtRunOptions;
typedef struct OrtSession OrtSession;
typedef struct OrtSessionOptions OrtSessionOptions;
typedef struct OrtStatus OrtStatus;
typedef struct OrtTensorTypeAndShapeInfo OrtTensorTypeAndShapeInfo;
typedef struct OrtValue OrtValue;

/* Each entry's place in the table, its result, its name and its parameters. C's enumerations are
 * `unsigned` here, or `int` if they have a negative value. */
/* clang-format off */
#define RV_ORT_ENTRIES(X) \
    X(2, const char *, GetErrorMessage, const OrtStatus *) \
    X(3, OrtStatus *, CreateEnv, unsigned, const char *, OrtEnv **) \
    X(6, OrtStatus *, DisableTelemetryEvents, const OrtEnv *) \
    X(7, OrtStatus *, CreateSession, const OrtEnv *, const char *, const OrtSessionOptions *, \
      OrtSession **) \
    X(9, OrtStatus *, Run, OrtSession *, const OrtRunOptions *, const char *const *, \
      const OrtValue *const *, size_t, const char *const *, size_t, OrtValue **) \
    X(10, OrtStatus *, CreateSessionOptions, OrtSessionOptions **) \
    X(19, OrtStatus *, DisableCpuMemArena, OrtSessionOptions *) \
    X(24, OrtStatus *, SetIntraOpNumThreads, OrtSessionOptions *, int) \
    X(30, OrtStatus *, SessionGetInputCount, const OrtSession *, size_t *) \
    X(31, OrtStatus *, SessionGetOutputCount, const OrtSession *, size_t *) \
    X(36, OrtStatus *, SessionGetInputName, const OrtSession *, size_t, OrtAllocator *, char **) \
    X(37, OrtStatus *, SessionGetOutputName, const OrtSession *, size_t, OrtAllocator *, char **) \
    X(49, OrtStatus *, CreateTensorWithDataAsOrtValue, const OrtMemoryInfo *, void *, size_t, \
      const int64_t *, size_t, unsigned, OrtValue **) \
    X(51, OrtStatus *, GetTensorMutableData, OrtValue *, void **) \
    X(60, OrtStatus *, GetTensorElementType, const OrtTensorTypeAndShapeInfo *, unsigned *) \
    X(61, OrtStatus *, GetDimensionsCount, const OrtTensorTypeAndShapeInfo *, size_t *) \
    X(62, OrtStatus *, GetDimensions, const OrtTensorTypeAndShapeInfo *, int64_t *, size_t) \
    X(65, OrtStatus *, GetTensorTypeAndShape, const OrtValue *, OrtTensorTypeAndShapeInfo **) \
    X(69, OrtStatus *, CreateCpuMemoryInfo, int, int, OrtMemoryInfo **) \
    X(76, OrtStatus *, AllocatorFree, OrtAllocator *, void *) \
    X(78, OrtStatus *, GetAllocatorWithDefaultOptions, OrtAllocator **) \
    X(93, void, ReleaseStatus, OrtStatus *) \
    X(95, void, ReleaseSession, OrtSession *) \
    X(96, void, ReleaseValue, OrtValue *) \
    X(99, void, ReleaseTensorTypeAndShapeInfo, OrtTensorTypeAndShapeInfo *) \
    X(130, OrtStatus *, AddSessionConfigEntry, OrtSessionOptions *, const char *, const char *)
/* clang-format on */

/* The start of what the library's OrtGetApiBase returns. */
typedef struct {
    void (*const *(*GetApi)(uint32_t version))(void); /* NULL if the library is older */
} RvOrtBase;
