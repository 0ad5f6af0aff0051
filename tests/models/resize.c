/* For test_sizing.py: each line of "width height factor least most" gives one of "width height". */
#include "models/dialects.h"

#include <stdio.h>

int main(void)
{
    enum { WIDTH, HEIGHT, FACTOR, LEAST, MOST, COUNT };
    g_autofree char *line = NULL;
    for (size_t room = 0; getline(&line, &room, stdin) > 0;) {
        int given[COUNT];
        char *at = line;
        for (int i = 0; i < COUNT; i++)
            given[i] = (int)g_ascii_strtoll(at, &at, 10);
        RvSize size = rv_smart_resize((RvSize){ given[WIDTH], given[HEIGHT] },
                                      (RvSizing){ given[FACTOR], given[LEAST], given[MOST] });
        printf("%d %d\n", size.width, size.height);
    }
    return 0;
}
