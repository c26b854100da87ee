#define _POSIX_C_SOURCE 200809L

#include "browser.h"

#ifdef _WIN32

#include <windows.h>
/* It needs the one above. */
#include <shellapi.h>

int open_browser(char *address)
{
    enum { LAST_ERROR_CODE = 32 };
    return (INT_PTR)ShellExecuteA(NULL, "open", address, NULL, NULL, SW_SHOWNORMAL) >
           LAST_ERROR_CODE;
}

#else

#include <spawn.h>
#include <stdlib.h>

extern char **environ;

int open_browser(char *address)
{
#ifdef __APPLE__
    char opener[] = "open";
#else
    char opener[] = "xdg-open";
#endif
    char *chosen = getenv("BROWSER");
    char *const words[] = {chosen && *chosen ? chosen : opener, address, NULL};
    posix_spawnattr_t attributes;
    if (posix_spawnattr_init(&attributes) != 0)
        return 0;
    /* In a group of its own, the browser outlives the Ctrl-C that ends the debugger. */
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    pid_t child = 0;
    const int error = posix_spawnp(&child, words[0], NULL, &attributes, words, environ);
    posix_spawnattr_destroy(&attributes);
    return !error;
}

#endif
