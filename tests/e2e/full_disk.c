/* Preloaded into rpav, makes the disk under RPAV_HOME full. A real one would take root to mount. */
#include <errno.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

static bool refused(int file)
{
    const char *home = getenv("RPAV_HOME");
    char link[64], path[PATH_MAX] = "";
    snprintf(link, sizeof link, "/proc/self/fd/%d", file);
    if (!home || readlink(link, path, sizeof path - 1) < 0 || strstr(path, home) != path)
        return false;
    errno = ENOSPC;
    return true;
}

/* The parameters have glibc's names. */
ssize_t write(int fd, const void *buf, size_t n)
{
    return refused(fd) ? -1 : syscall(SYS_write, fd, buf, n);
}

ssize_t pwrite64(int fd, const void *buf, size_t n, off64_t offset)
{
    return refused(fd) ? -1 : syscall(SYS_pwrite64, fd, buf, n, offset);
}
