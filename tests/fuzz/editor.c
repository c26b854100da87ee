/* Every request of the editor's page. The input is a draft of the chart; a form feed and a draft of
 * its part; and a zero and choices of requests. The last two may be missing. Every answer is JSON,
 * a saved file has its draft's bytes, and taking the steps again ends where taking them one by one
 * did. Last, the run is opened as a game's recording, with one byte damaged. */
#define _XOPEN_SOURCE 700

#include "fuzz.h"

#include "../../lib/command/debug/api.h"
#include "../../lib/command/heap.h"

#include <string.h>
#include <unistd.h>

/* The examples, which the search starts from, have a part of this name. */
#define PART "weapon.scxml"
#define FIRST_PART "<scxml><state id='Draw'><transition event='go' target='Draw'/></state></scxml>"
#define CHART "chart.scxml"
#define RECORDING "game.rec"

enum { MOST_REQUESTS = 24 };
enum { EVENT, FIELD, GUARD, READY, VARIABLE, TIME, FRAME, REPLAY, CUT, SAVE, LOOK, KIND_COUNT };

static char folder[] = "/tmp/stateling-fuzz-XXXXXX";
static char *paths[2]; /* of the chart and its part */
static char *recording_path;

static void remove_folder(void)
{
    remove(paths[0]);
    remove(paths[1]);
    remove(recording_path);
    rmdir(folder);
}

static void make_folder(void)
{
    require(mkdtemp(folder) != NULL, "there is no folder for the files");
    paths[0] = new_text("%s/" CHART, folder);
    paths[1] = new_text("%s/" PART, folder);
    recording_path = new_text("%s/" RECORDING, folder);
    atexit(remove_folder);
}

static void write_bytes(const char *path, const void *bytes, size_t size)
{
    FILE *file = fopen(path, "wb");
    require(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0, "cannot write");
}

/* No file outside the folder may be read. */
static int names_another_file(const char *text)
{
    static const char own[] = "src=\"" PART "\"";
    for (; (text = strstr(text, "src")); text++)
        if (strncmp(text, own, strlen(own)) != 0)
            return 1;
    return 0;
}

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

/* The chart's text or the part's; NULL if there is none, or if it is not UTF-8. */
static json_t *draft_of(const char *text, size_t file)
{
    const size_t end = strcspn(text, "\f");
    if (!file)
        return json_stringn(text, end);
    return text[end] ? json_string(text + end + 1) : NULL;
}

static void send_drafts(debuggee *d, const char *text)
{
    if (names_another_file(text))
        return;
    json_t *body = json_pack("{s{so* so*}}", "files", paths[0], draft_of(text, 0), paths[1],
                             draft_of(text, 1));
    json_decref(ask(d, "draft", NULL, body));
}

static json_t *ask_for_file(debuggee *d, size_t file)
{
    json_decref(ask(d, "status", NULL, NULL));
    return ask(d, "file", json_pack("{ss}", "path", paths[file]), NULL);
}

static void save(debuggee *d, const char *text, size_t choice)
{
    const size_t file = choice % 2;
    const int is_stale = choice % 3 == 0;
    json_t *before = ask_for_file(d, file);
    json_t *draft = names_another_file(text) ? NULL : draft_of(text, file);
    json_t *answer = ask(d, "save", NULL,
                         json_pack("{ss ss* sO*}", "path", paths[file], "hash",
                                   is_stale ? "old" : query_text(before, "hash"), "text", draft));
    json_t *after = ask_for_file(d, file);
    if (query_text(answer, "hash"))
        require(!is_stale && json_equal(json_object_get(after, "text"), draft), "a wrong save");
    else
        require(!before || json_equal(before, after), "a refused save has changed the file");
    json_decref(before);
    json_decref(draft);
    json_decref(answer);
    json_decref(after);
}

static const char *pick(const json_t *owner, const char *list, const char *member, size_t choice)
{
    const json_t *items = json_object_get(owner, list);
    const json_t *item = json_array_get(items, choice % (json_array_size(items) + 1));
    const char *name = member ? query_text(item, member) : json_string_value(item);
    return name ? name : "other";
}

static char *new_step(const json_t *status, const json_t *moment, unsigned kind, size_t choice)
{
    const json_t *own = json_object_get(status, "player");
    const char *event = pick(own, "events", "name", choice);
    switch (kind) {
    case EVENT:
        return new_text("%s", event);
    case FIELD:
        return new_text("%s~9ms:%s=%zu", event, pick(own, "fields", NULL, choice), choice);
    case GUARD:
        return new_text("%s=true", pick(own, choice % 3 ? "guards" : "functions", NULL, choice));
    case READY:
        return new_text("%s=ready", pick(own, "holds", NULL, choice));
    case VARIABLE:
        return new_text("%s=%zu", pick(moment, "variables", "name", choice), choice);
    case REPLAY:
        return new_text("%s %s %s", pick(own, "steps", "text", choice), choice % 2 ? "@start" : "",
                        event);
    default:
        return new_text("@%zums", choice);
    }
}

/* Asks every question, each with some of the words that it knows. Returns the moment. */
static json_t *look_around(debuggee *d, size_t choice)
{
    static const char *const questions[] = {"moment", "lanes", "log", "find", "file"};
    static const char *const optional[] = {"at",      "from", "to",    "character", "enters",
                                           "ignored", "name", "state", "search"};
    json_t *moment = ask(d, "moment", json_pack("{ss}", "time", "1e9"), NULL);
    json_t *id = json_sprintf("%d", (int)json_integer_value(json_object_get(moment, "chart")));
    json_t *chart = ask(d, "chart", json_pack("{so}", "id", id), NULL);
    const char *state = pick(chart, "states", "name", choice);
    const char *event = pick(chart, "events", NULL, choice);
    char *number = new_text("%zu", choice);
    json_t *query = json_pack(
        "{ss ss ss ss ss ss ss ss ss ss ss ss ss ss ss}", "at", number, "time", number, "width",
        number, "from", number, "to", "900", "character", choice % 5 ? "0" : number, "enters",
        state, "state", state, "ignored", event, "name", choice % 7 ? "" : event, "search",
        choice % 4 ? event : "machine enter", "plot", pick(moment, "variables", "name", choice),
        "order", "stay", "path", paths[choice % 2], "direction", choice % 3 ? "earlier" : "later");
    for (size_t i = 0; i < sizeof optional / sizeof optional[0]; i++)
        if (choice >> i % 8 & 1)
            json_object_del(query, optional[i]);
    for (size_t i = 0; i < sizeof questions / sizeof questions[0]; i++)
        json_decref(ask(d, questions[i], json_incref(query), NULL));
    free(number);
    json_decref(query);
    json_decref(chart);
    return moment;
}

static void make_request(debuggee *d, char *text, unsigned byte, size_t choice)
{
    const unsigned kind = byte % KIND_COUNT;
    json_t *status = ask(d, "status", NULL, NULL);
    require(status != NULL, "there is no status");
    json_t *moment = look_around(d, choice);
    if (kind <= REPLAY) {
        const char *name = kind == REPLAY ? "replay" : kind == FRAME ? "frame" : "steps";
        json_t *steps = json_taken_text(new_step(status, moment, kind, choice));
        json_decref(ask(d, name, NULL, json_pack("{so}", "steps", steps)));
    } else if (kind == CUT && *text) {
        char *cut = text + (choice * 256 + byte) % strlen(text);
        memmove(cut, cut + 1, strlen(cut));
        send_drafts(d, text);
    } else if (kind == SAVE) {
        save(d, text, choice);
    }
    json_decref(moment);
    json_decref(status);
}

static void save_as_scenario(debuggee *d)
{
    json_decref(ask(d, "status", NULL, NULL));
    const session *s = d->player->session;
    const uint64_t checksum = s ? sling_checksum(s->machine) : 0;
    json_t *answer = ask(d, "scenario", NULL, json_object());
    require(!s || sling_checksum(s->machine) == checksum, "the steps end elsewhere");
    require(query_text(answer, "error") || remove(query_text(answer, "path")) == 0, "no scenario");
    json_decref(answer);
}

/* It grows as a game's would, and then begins anew. */
static void open_as_recording(player *p, size_t choice)
{
    follower f;
    debuggee d = {.path = recording_path, .follower = &f};
    remove(recording_path);
    open_follower(&f, recording_path);
    for (size_t round = 0; round < 3; round++) {
        if (round == 2)
            p->recorded[choice % p->recorded_size] ^= 1;
        write_bytes(recording_path, p->recorded, round ? p->recorded_size : p->recorded_size / 2);
        while (follow(&f))
            continue;
        json_decref(ask(&d, "status", NULL, NULL));
        json_decref(look_around(&d, (choice + round) % 256));
    }
    require(!ask(&d, "scenario", NULL, json_object()), "a recording has taken a command");
    close_follower(&f);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    char *text = new_text("%.*s", (int)size, (const char *)bytes);
    if (names_another_file(text)) {
        free(text);
        return -1;
    }
    if (!recording_path)
        make_folder();
    /* Without choices of its own, the text serves as those. */
    const size_t first = strlen(text) < size ? strlen(text) + 1 : 0;
    write_bytes(paths[0], text, size % 2 ? strcspn(text, "\f") : 0);
    write_bytes(paths[1], FIRST_PART, strlen(FIRST_PART));
    player p;
    open_player(&p, paths[0]);
    debuggee d = {.path = paths[0], .player = &p};
    send_drafts(&d, text);
    for (size_t i = first; i + 1 < size && i < first + 2 * (size_t)MOST_REQUESTS; i += 2)
        make_request(&d, text, bytes[i], bytes[i + 1]);
    save_as_scenario(&d);
    if (p.recorded_size)
        open_as_recording(&p, size);
    close_player(&p);
    free(text);
    return 0;
}
