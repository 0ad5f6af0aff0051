/* eyes.h: the thread that takes pictures while the server wants them. */
#pragma once

void rv_eyes_start(void);
