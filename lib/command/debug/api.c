#include "api.h"
#include "answers.h"

#include <string.h>

static timeline *timeline_of(const debuggee *d)
{
    return d->player ? &d->player->timeline : &d->follower->timeline;
}

static json_t *answer_status(const debuggee *d)
{
    if (d->player)
        reload_if_changed(d->player);
    const timeline *t = timeline_of(d);
    const char *slash = strrchr(d->path, '/');
    json_t *status =
        json_pack("{so so sI sI so so}", "file", json_text(slash ? slash + 1 : d->path), "path",
                  json_text(d->path), "first", (json_int_t)t->first, "end", (json_int_t)t->end,
                  "firstTime", json_time(first_time(t)), "endTime", json_time(end_time(t)));
    json_object_update_new(status,
                           d->player ? describe_player(d->player) : describe_follower(d->follower));
    return status;
}

static json_t *answer_chart(timeline *t, const json_t *query)
{
    chart_view *const *charts = t->charts.items;
    for (size_t i = 0; i < t->charts.count; i++)
        if (charts[i]->id == query_number(query, "id", 0))
            return json_incref(charts[i]->description);
    return NULL;
}

static json_t *answer_question(const debuggee *d, const request *asked)
{
    static const struct {
        const char *name;
        json_t *(*answer)(timeline *t, const json_t *query);
    } questions[] = {{"chart", answer_chart},
                     {"moment", answer_moment},
                     {"lanes", answer_lanes},
                     {"log", answer_log},
                     {"find", answer_find}};
    for (size_t i = 0; i < sizeof questions / sizeof questions[0]; i++)
        if (strcmp(asked->name, questions[i].name) == 0)
            return questions[i].answer(timeline_of(d), asked->query);
    if (d->player && strcmp(asked->name, "file") == 0)
        return describe_source(&d->player->sources, query_text(asked->query, "path"));
    return strcmp(asked->name, "status") == 0 ? answer_status(d) : NULL;
}

static json_t *take_steps(player *p, const char *name, const char *steps)
{
    const char *rest = "";
    if (strcmp(name, "steps") == 0)
        rest = play_steps(p, steps);
    else if (strcmp(name, "frame") == 0)
        rest = play_frame(p, steps);
    else if (strcmp(name, "replay") == 0)
        replay(p, steps);
    else
        return NULL;
    return json_pack("{so}", "rest", json_text(rest));
}

static json_t *run_command_of_page(player *p, const char *name, const json_t *body)
{
    json_t *drafts = json_object_get(body, "files");
    if (strcmp(name, "draft") == 0 && json_is_object(drafts)) {
        json_decref(p->sources.drafts);
        p->sources.drafts = json_incref(drafts);
        return json_object();
    }
    if (strcmp(name, "save") == 0)
        return save_source(&p->sources, query_text(body, "path"), query_text(body, "hash"),
                           json_object_get(body, "text"));
    reload_if_changed(p);
    if (strcmp(name, "scenario") == 0)
        return save_scenario(p);
    return query_text(body, "steps") ? take_steps(p, name, query_text(body, "steps")) : NULL;
}

char *answer_request(const request *asked, void *context)
{
    const debuggee *d = context;
    json_t *answer = NULL;
    if (!asked->body)
        answer = answer_question(d, asked);
    else if (d->player)
        answer = run_command_of_page(d->player, asked->name, asked->body);
    char *text = json_dumps(answer, JSON_COMPACT | JSON_REAL_PRECISION(15));
    json_decref(answer);
    return text;
}
