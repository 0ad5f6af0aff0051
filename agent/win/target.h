/* target.h: which of Windows' declarations the agent uses. It comes before every source file. */
#pragma once

#define WINVER 0x0a00
#define _WIN32_WINNT WINVER /* NOLINT(*-reserved-identifier,cert-dcl*): Windows' own name */
#define UNICODE
#define COBJMACROS
#define WIN32_LEAN_AND_MEAN
