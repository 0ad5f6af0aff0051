/* link.h: the thread that keeps a link to the server, and makes another when it is lost. */
#pragma once

void rv_link_start(void);
