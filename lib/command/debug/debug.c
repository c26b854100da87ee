/* `stateling edit` and `stateling debug`: serve the page of a file until they are stopped. */
#include "../command.h"
#include "../output.h"
#include "../path.h"
#include "api.h"
#include "browser.h"
#include "page.h"
#include "system.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>

enum { MS_BETWEEN_LOOKS = 50 };
/* Below the ports that systems hand out by themselves. */
enum { FIRST_PORT = 20000, PORT_COUNT = 12000, PORTS_TRIED = 10 };

static volatile sig_atomic_t is_stopping;

static void stop(int signal_number)
{
    (void)signal_number;
    is_stopping = 1;
}

static void announce(const server *s, const debuggee *d, const arguments *args)
{
    print_line("%s %s at http://127.0.0.1:%u/%s/ (Ctrl-C stops)",
               d->player ? "Editing" : "Debugging", args->operands[0], (unsigned)s->port,
               s->secret);
    fflush(stdout);
    char *address = new_text("http://127.0.0.1:%u/%s/", (unsigned)s->port, s->ticket);
    if (!page_files[0].name)
        print_error("stateling: warning: " NO_PAGE);
    if (!args->opens_no_browser && !open_browser(address))
        print_error("stateling: warning: cannot start a browser; open the address yourself, or set "
                    "BROWSER to a program");
    free(address);
}

/* A browser keeps unsaved edits by the port, so a file gets the same one each time. */
static int listen_for(server *s, const char *path)
{
    for (uint32_t i = 0; i < PORTS_TRIED; i++) {
        s->port = (uint16_t)(FIRST_PORT + sli_name_hash(path) % PORT_COUNT + i);
        if (start_server(s) == 0)
            return 0;
    }
    s->port = 0;
    return start_server(s);
}

static int serve_page(debuggee *d, const arguments *args)
{
    const uint16_t port = args->port ? (uint16_t)strtoul(args->port, NULL, 10) : 0;
    server s = {.answer = answer_request, .context = d, .port = port};
    const int error = args->port ? start_server(&s) : listen_for(&s, d->path);
    if (error) {
        print_error("stateling: error: cannot listen on port %u: %s; give another --port, or leave "
                    "it out to get a free one",
                    (unsigned)port, strerror(error));
        return STATUS_FAILED;
    }
    signal(SIGINT, stop);
    signal(SIGTERM, stop);
    announce(&s, d, args);
    while (!is_stopping)
        serve(&s, d->follower && follow(d->follower) ? 0 : MS_BETWEEN_LOOKS);
    stop_server(&s);
    return STATUS_OK;
}

/* A file may be made later, but its folder must be there. */
static int can_open(const char *path, int error, const arguments *args)
{
    const char *slash = strrchr(path, '/');
    char *folder = new_text("%.*s.", slash ? (int)(slash + 1 - path) : 0, path);
    const int is_fine = !error || (error == ENOENT && check_regular_file(folder) == EISDIR);
    free(folder);
    if (!is_fine)
        print_error("%s: error: cannot read the file: %s", args->operands[0], strerror(error));
    return is_fine;
}

static int edit_chart(const char *path, const arguments *args)
{
    player p;
    const int status = can_open(path, open_player(&p, path), args)
                           ? serve_page(&(debuggee){.path = path, .player = &p}, args)
                           : STATUS_FAILED;
    close_player(&p);
    return status;
}

/* A file that is empty or missing is a chart if the command or its name says so. Otherwise it is a
 * recording that a game has yet to write. */
static int open_file(const char *path, const arguments *args, int expects_chart)
{
    follower f;
    const int error = open_follower(&f, path);
    const int is_chart = f.status == SLING_ERROR_SAVE_FOREIGN ||
                         (!f.size && (expects_chart || is_named_as_a_chart(path)));
    int status = STATUS_FAILED;
    if (!is_chart && f.status < 0 && !f.timeline.end)
        print_error("%s: error: %s", args->operands[0],
                    f.timeline.summary.error ? f.timeline.summary.error
                                             : sling_status_message(f.status));
    else if (!is_chart && can_open(path, error, args))
        status = serve_page(&(debuggee){.path = path, .follower = &f}, args);
    close_follower(&f); /* Windows cannot replace a file that is open */
    return is_chart ? edit_chart(path, args) : status;
}

static void *allocate_or_exit(size_t size)
{
    return resize(NULL, size, 1);
}

static int open_page(const arguments *args, int expects_chart)
{
    const char *digits = args->port ? args->port : "0";
    if (!*digits || digits[strspn(digits, "0123456789")] || strtoul(digits, NULL, 10) > UINT16_MAX)
        return usage_error("bad port \"%s\"; give a number up to 65535", digits);
    if (args->operand_count > 1)
        return usage_error("%s takes one file, but \"%s\" follows it",
                           expects_chart ? "edit" : "debug", args->operands[1]);
    json_set_alloc_funcs(allocate_or_exit, free);
    char *path = new_absolute_path(args->operands[0]);
    const int status = open_file(path, args, expects_chart);
    free(path);
    return status;
}

int edit_command(const arguments *args)
{
    return open_page(args, 1);
}

int debug_command(const arguments *args)
{
    return open_page(args, 0);
}
