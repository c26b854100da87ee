/* Any requests of the editor's page. The input is a draft of the chart, a zero, and then choices of
 * requests, some of which cut bytes out of the draft. Every answer is JSON, and taking the steps
 * again ends where taking them one by one did. */
#include "fuzz.h"

#include "../../lib/command/debug/api.h"
#include "../../lib/command/heap.h"

#include <string.h>

/* Nothing can be written there. */
#define PATH "no such folder/chart.scxml"

enum { MOST_REQUESTS = 24 };

/* Releases `query` and `body`. */
static json_t *ask(debuggee *d, const char *name, json_t *query, json_t *body)
{
    char *text = answer_request(&(request){name, query, body}, d);
    json_t *answer = text ? json_loads(text, 0, NULL) : NULL;
    require(!text || answer, "an answer is not JSON");
    free(text);
    json_decref(query);
    json_decref(body);
    return answer;
}

static void send_draft(debuggee *d, const char *text, size_t size)
{
    json_t *body = json_pack("{s{so*}}", "files", PATH, json_stringn(text, size));
    json_decref(ask(d, "draft", NULL, body));
}

static const char *pick(const json_t *list, const char *member, size_t choice)
{
    const json_t *item = json_array_get(list, choice % (json_array_size(list) + 1));
    const char *name = member ? query_text(item, member) : json_string_value(item);
    return name ? name : "other";
}

static char *new_step(const json_t *status, unsigned kind, size_t choice)
{
    const json_t *own = json_object_get(status, "player");
    const char *event = pick(json_object_get(own, "events"), "name", choice);
    switch (kind) {
    case 0:
        return new_text("%s", event);
    case 1:
        return new_text("%s~9ms:%s=%zu", event, pick(json_object_get(own, "fields"), NULL, choice),
                        choice);
    case 2:
        return new_text("%s=true", pick(json_object_get(own, "guards"), NULL, choice));
    case 3:
        return new_text("%s=ready", pick(json_object_get(own, "holds"), NULL, choice));
    default:
        return new_text("@%zums", choice);
    }
}

static void look_around(debuggee *d, const json_t *status, size_t choice)
{
    static const char *const questions[] = {"moment", "lanes", "log", "find", "chart", "file"};
    const char *name =
        pick(json_object_get(json_object_get(status, "player"), "events"), "name", choice);
    json_t *number = json_sprintf("%zu", choice);
    for (size_t i = 0; i < sizeof questions / sizeof questions[0]; i++)
        json_decref(ask(d, questions[i],
                        json_pack("{sO sO sO ss ss ss ss}", "at", number, "time", number, "width",
                                  number, "search", name, "plot", name, "path", PATH, "direction",
                                  choice % 2 ? "earlier" : "later"),
                        NULL));
    json_decref(number);
}

static void require_same_after_replay(debuggee *d)
{
    json_decref(ask(d, "status", NULL, NULL));
    if (!d->player->session)
        return;
    const uint64_t checksum = sling_checksum(d->player->session->machine);
    json_decref(ask(d, "scenario", NULL, json_object()));
    require(sling_checksum(d->player->session->machine) == checksum, "the steps end elsewhere");
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    char *text = new_text("%.*s", (int)size, (const char *)bytes);
    size_t length = strlen(text);
    if (strstr(text, "src")) { /* a part is a file on disk */
        free(text);
        return -1;
    }
    /* Without choices of its own, the text serves as those. */
    const size_t first = length < size ? length + 1 : 0;
    player p;
    open_player(&p, PATH);
    debuggee d = {.path = PATH, .player = &p};
    send_draft(&d, text, length);
    for (size_t i = first; i + 1 < size && i < first + 2 * (size_t)MOST_REQUESTS; i += 2) {
        const unsigned kind = bytes[i] % 8;
        const size_t choice = bytes[i + 1];
        json_t *status = ask(&d, "status", NULL, NULL);
        require(status != NULL, "there is no status");
        if (kind < 6) {
            json_t *body =
                json_pack("{so}", "steps", json_taken_text(new_step(status, kind, choice)));
            json_decref(ask(&d, kind == 5 ? "frame" : "steps", NULL, body));
        } else if (kind == 6 && length) {
            const size_t cut = (choice * 256 + bytes[i]) % length;
            memmove(text + cut, text + cut + 1, length-- - cut);
            send_draft(&d, text, length);
        }
        look_around(&d, status, choice);
        json_decref(status);
    }
    require_same_after_replay(&d);
    close_player(&p);
    free(text);
    return 0;
}
