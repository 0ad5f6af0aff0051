#include "driver.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

void fail(const GError *error)
{
    fprintf(stderr, "%s\n", error ? error->message : "The job could not be done.");
    exit(1);
}

RvFrame *load_picture(const char *path)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, &error);
    check(file != NULL, error);
    g_autoptr(GBytes) bytes = g_mapped_file_get_bytes(file);
    RvFrame *frame = rv_frame_decode(bytes, &error);
    check(frame != NULL, error);
    return frame;
}

double now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

int main(void)
{
    g_autofree char *line = NULL;
    size_t size = 0;
    while (getline(&line, &size, stdin) > 0) {
        g_autoptr(json_t) request = json_loads(line, 0, NULL);
        check(request != NULL, NULL);
        g_autoptr(json_t) reply = answer(request);
        json_dumpf(reply, stdout, 0);
        putchar('\n');
        fflush(stdout);
    }
    return 0;
}
