/* `stateling edit` and `stateling debug`, in a build that lacks their libraries. */
#include "../command.h"
#include "../output.h"

int debug_command(const arguments *args)
{
    (void)args;
    print_error(
        "stateling: error: this build has no editor or debugger; install libmicrohttpd and Jansson "
        "(Debian: libmicrohttpd-dev libjansson-dev), then configure and make again");
    return STATUS_FAILED;
}

int edit_command(const arguments *args)
{
    return debug_command(args);
}
