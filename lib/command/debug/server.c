#include "server.h"
#include "../output.h"
#include "page.h"
#include "system.h"

#include <errno.h>
#include <microhttpd.h>
#include <stdlib.h>

#ifndef _WIN32
#include <netinet/in.h>
#endif

/* A body has room for the largest chart, as JSON. */
enum { LONGEST_BODY = 1 << 27, MOST_CONNECTIONS = 64, IDLE_SECONDS = 60 };

typedef struct MHD_Connection connection;
typedef enum MHD_Result result;

typedef struct upload {
    char *text;
    size_t size; /* it may be more than was kept */
    size_t capacity;
} upload;

static struct MHD_Response *new_response(const char *type, const void *bytes, size_t size)
{
    struct MHD_Response *response =
        or_exit(MHD_create_response_from_buffer(size, (void *)bytes, MHD_RESPMEM_MUST_COPY));
    MHD_add_response_header(response, "Content-Type", type);
    MHD_add_response_header(response, "Cache-Control", "no-store");
    MHD_add_response_header(response, "X-Content-Type-Options", "nosniff");
    MHD_add_response_header(response, "Referrer-Policy", "same-origin");
    MHD_add_response_header(response, "Cross-Origin-Resource-Policy", "same-origin");
    /* CodeMirror adds its styles and icons to the page. */
    MHD_add_response_header(
        response, "Content-Security-Policy",
        "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
        "frame-ancestors 'none'");
    return response;
}

static result send_response(connection *c, unsigned status, struct MHD_Response *response)
{
    const result queued = MHD_queue_response(c, status, response);
    MHD_destroy_response(response);
    return queued;
}

static result refuse(connection *c, unsigned status, const char *reason)
{
    return send_response(c, status,
                         new_response("text/plain; charset=utf-8", reason, strlen(reason)));
}

static result refuse_path(connection *c)
{
    return refuse(c, MHD_HTTP_NOT_FOUND, "There is no such thing here.\n");
}

/* A web site can make a browser ask here. Then `Origin` names that site or, if it has pointed its
 * own name at this address, `Host` does. Any port will do, as a tunnel may change it. */
static int is_from_own_page(connection *c)
{
    static const char scheme[] = "http://";
    const char *host = MHD_lookup_connection_value(c, MHD_HEADER_KIND, "Host");
    const char *origin = MHD_lookup_connection_value(c, MHD_HEADER_KIND, "Origin");
    if (!host)
        return 0;
    const sli_span name = {host, strcspn(host, ":")};
    return sli_is_among_any_case(name, "127.0.0.1 localhost") &&
           (!origin || (strncmp(origin, scheme, strlen(scheme)) == 0 &&
                        strcmp(origin + strlen(scheme), host) == 0));
}

/* What follows `/secret/` in a path, or NULL. The time that it takes does not tell how much of a
 * guess was right. */
static const char *after_secret(const char *path, const char *secret)
{
    if (strlen(path) < SECRET_LENGTH + 2 || path[SECRET_LENGTH + 1] != '/')
        return NULL;
    int difference = 0;
    for (size_t i = 0; i < SECRET_LENGTH; i++)
        difference |= path[i + 1] ^ secret[i];
    return difference ? NULL : path + SECRET_LENGTH + 2;
}

static result redeem_ticket(server *s, connection *c)
{
    struct MHD_Response *response = new_response("text/plain", "", 0);
    char *address = new_text("/%s/", s->secret);
    MHD_add_response_header(response, "Location", address);
    free(address);
    memset(s->ticket, 0, sizeof s->ticket);
    return send_response(c, MHD_HTTP_SEE_OTHER, response);
}

static const char *type_of(const char *name)
{
    const char *ending = strrchr(name, '.');
    if (strcmp(ending, ".html") == 0)
        return "text/html; charset=utf-8";
    if (strcmp(ending, ".css") == 0)
        return "text/css; charset=utf-8";
    if (strcmp(ending, ".txt") == 0)
        return "text/plain; charset=utf-8";
    return strcmp(ending, ".svg") == 0 ? "image/svg+xml" : "text/javascript; charset=utf-8";
}

static result send_file(connection *c, const char *name)
{
    const page_file *file = page_files;
    if (!file->name && !*name)
        return refuse(c, MHD_HTTP_SERVICE_UNAVAILABLE, "Sorry: " NO_PAGE ".\n");
    while (file->name && strcmp(file->name, *name ? name : "index.html") != 0)
        file++;
    if (!file->name)
        return refuse_path(c);
    struct MHD_Response *response = new_response(type_of(file->name), file->bytes, file->size);
    MHD_add_response_header(response, "Content-Encoding", "gzip");
    return send_response(c, MHD_HTTP_OK, response);
}

static result add_to_query(void *query, enum MHD_ValueKind kind, const char *name,
                           const char *value)
{
    (void)kind;
    json_object_set_new(query, name, json_text(value ? value : ""));
    return MHD_YES;
}

static result send_answer(const server *s, connection *c, const char *name, const upload *posted)
{
    json_t *body = posted && posted->text ? json_loadb(posted->text, posted->size, 0, NULL) : NULL;
    if (posted && !body)
        return refuse(c, MHD_HTTP_BAD_REQUEST, "The request is not JSON in UTF-8.\n");
    json_t *query = json_object();
    MHD_get_connection_values(c, MHD_GET_ARGUMENT_KIND, add_to_query, query);
    char *answer = s->answer(&(request){name, query, body}, s->context);
    const result sent =
        answer ? send_response(c, MHD_HTTP_OK,
                               new_response("application/json", answer, strlen(answer)))
               : refuse_path(c);
    free(answer);
    json_decref(query);
    json_decref(body);
    return sent;
}

/* Returns whether the body is whole. Until then, libmicrohttpd calls again with each piece. */
static int receive(void **state, const char *piece, size_t *size)
{
    upload *body = *state;
    if (!body) {
        *state = or_exit(calloc(1, sizeof *body));
        return 0;
    }
    if (!*size)
        return 1;
    const size_t end = (size_t)sli_earlier((uint64_t)body->size + *size, LONGEST_BODY + 1);
    if (end <= LONGEST_BODY && end > body->capacity) {
        body->capacity = 2 * end;
        body->text = resize(body->text, body->capacity, 1);
    }
    if (end <= LONGEST_BODY)
        memcpy(body->text + body->size, piece, *size);
    body->size = end;
    *size = 0;
    return 0;
}

static result on_request(void *context, connection *c, const char *path, const char *method,
                         const char *version, const char *piece, size_t *size, void **state)
{
    static const char api[] = "api/";
    server *s = context;
    (void)version;
    const char *name = after_secret(path, s->secret);
    if (is_from_own_page(c) && after_secret(path, s->ticket))
        return redeem_ticket(s, c);
    if (!is_from_own_page(c) || !name)
        return refuse(c, MHD_HTTP_FORBIDDEN, "Open the whole address that stateling printed.\n");
    const int is_post = strcmp(method, "POST") == 0;
    if (!is_post && strcmp(method, "GET") != 0)
        return refuse(c, MHD_HTTP_METHOD_NOT_ALLOWED, "Only GET and POST are known here.\n");
    if (!receive(state, piece, size))
        return MHD_YES;
    const upload *body = *state;
    if (body->size > LONGEST_BODY)
        return refuse(c, MHD_HTTP_BAD_REQUEST, "Send at most 128 MiB at a time.\n");
    if (strncmp(name, api, strlen(api)) == 0)
        return send_answer(s, c, name + strlen(api), is_post ? body : NULL);
    return send_file(c, name);
}

static void on_request_end(void *context, connection *c, void **state,
                           enum MHD_RequestTerminationCode reason)
{
    (void)context;
    (void)c;
    (void)reason;
    const upload *body = *state;
    free(body ? body->text : NULL);
    free(*state);
}

static int make_secret(char *secret)
{
    unsigned char bytes[SECRET_LENGTH] = {0};
    const int error = get_random_bytes(bytes, sizeof bytes);
    for (size_t i = 0; i < SECRET_LENGTH; i++)
        secret[i] = "0123456789abcdef"[bytes[i] % 16];
    return error;
}

int start_server(server *s)
{
    if (make_secret(s->secret) || make_secret(s->ticket))
        return EIO;
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_port = htons(s->port)};
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    errno = 0;
    s->daemon =
        MHD_start_daemon(MHD_NO_FLAG, s->port, NULL, NULL, on_request, s, MHD_OPTION_SOCK_ADDR,
                         &address, MHD_OPTION_NOTIFY_COMPLETED, on_request_end, NULL,
                         MHD_OPTION_CONNECTION_LIMIT, (unsigned)MOST_CONNECTIONS,
                         MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS, MHD_OPTION_END);
    if (!s->daemon)
        return errno ? errno : EADDRINUSE;
    s->port = MHD_get_daemon_info(s->daemon, MHD_DAEMON_INFO_BIND_PORT)->port;
    return 0;
}

void serve(server *s, int milliseconds)
{
    MHD_run_wait(s->daemon, milliseconds);
}

void stop_server(server *s)
{
    MHD_stop_daemon(s->daemon);
}
