#include "options.h"
#include "suggestion.h"

typedef struct option_type {
    int (*fits)(const gd_value *value);
    const char *description;
} option_type;

typedef struct option {
    const char *name;
    const option_type *type;
} option;

const char *const KIND_NAMES[] = {[SLING_PLAIN] = "plain",
                                  [SLING_PARALLEL] = "parallel",
                                  [SLING_FINAL] = "final",
                                  [SLING_HISTORY] = "history",
                                  [SLING_DEEP_HISTORY] = "deep_history"};

int kind_named(const char *name)
{
    for (int kind = SLING_PLAIN; kind <= SLING_DEEP_HISTORY; kind++)
        if (strcmp(name, KIND_NAMES[kind]) == 0)
            return kind;
    return -1;
}

static int is_kind(const gd_value *value)
{
    sli_arena scratch = GD_ARENA;
    const int kind = kind_named(gd_text(&scratch, value));
    sli_arena_release(&scratch);
    return kind >= 0;
}

static int is_code(const gd_value *value)
{
    if (gd_type_of(value) == GD_CALLABLE)
        return gd_take_bool(gd_call(value, "is_valid"));
    return gd_is_text(value);
}

static int is_seconds(const gd_value *value)
{
    return gd_is_number(value) && gd_number(value) >= 0;
}

static int is_time(const gd_value *value)
{
    return gd_is_text(value) || is_seconds(value);
}

static int is_flag(const gd_value *value)
{
    return gd_type_of(value) == GD_BOOL;
}

static int is_dictionary(const gd_value *value)
{
    return gd_type_of(value) == GD_DICTIONARY;
}

static const option_type NAME = {gd_is_text, "a String"};
static const option_type KIND = {
    is_kind, "\"plain\", \"parallel\", \"final\", \"history\" or \"deep_history\""};
static const option_type CODE = {is_code, "a String or a valid Callable"};
static const option_type TIME = {
    is_time, "0 or more seconds, or a String with an expression in milliseconds"};
static const option_type SECONDS = {is_seconds, "0 or more seconds"};
static const option_type FLAG = {is_flag, "true or false"};
static const option_type TAGS = {is_dictionary, "a Dictionary, such as {anim = \"run\"}"};

static const option STATE_OPTIONS[] = {
    {"parent", &NAME}, {"initial", &NAME}, {"kind", &KIND},   {"done", &NAME},
    {"enter", &CODE},  {"exit", &CODE},    {"update", &CODE}, {"update1", &CODE},
    {"hold", &TIME},   {"tags", &TAGS},    {"resume", &FLAG}, {"hold_until_ready", &FLAG},
    {NULL, NULL}};

static const option TRANSITION_OPTIONS[] = {
    {"event", &NAME},   {"cond", &CODE},  {"action", &CODE},   {"after", &TIME},
    {"until", &TIME},   {"force", &FLAG}, {"first", &FLAG},    {"skip_exit", &FLAG},
    {"reenter", &FLAG}, {"defer", &FLAG}, {"blend", &SECONDS}, {NULL, NULL}};

static const char *list_options(sli_arena *scratch, const option *known)
{
    sli_text text = sli_text_begin(sli_arena_take(scratch, GD_MESSAGE_SIZE, 1), GD_MESSAGE_SIZE);
    for (const option *each = known; each->name; each++)
        sli_text_format(&text, "%s %s", each == known ? "the options are" : ",", each->name);
    return text.buffer;
}

static int check_option(sli_arena *scratch, const option *known, const char *key,
                        const gd_value *value, gd_place place)
{
    sli_guess guess = {.word = sli_span_of(key)};
    for (const option *each = known; each->name; each++) {
        if (strcmp(each->name, key) != 0) {
            sli_consider(&guess, sli_span_of(each->name));
            continue;
        }
        if (each->type->fits(value))
            return 1;
        gd_error(place, "%s: the option \"%s\" must be %s", place.file, key,
                 each->type->description);
        return 0;
    }
    gd_error(place, "%s: no option \"%s\"; %s", place.file, key,
             suggest(scratch, &guess, list_options(scratch, known)));
    return 0;
}

static int check_options(const option *known, const gd_value *options, gd_place place)
{
    sli_arena scratch = GD_ARENA;
    const gd_value keys = gd_call(options, "keys");
    const gd_value values = gd_call(options, "values");
    int is_right = 1;
    for (size_t i = 0; i < gd_size(&keys); i++) {
        const gd_value value = gd_element(&values, i);
        const char *key = gd_take_text(&scratch, gd_element(&keys, i));
        is_right &= check_option(&scratch, known, key, &value, place);
        gd_drop(value);
    }
    gd_drop(keys);
    gd_drop(values);
    sli_arena_release(&scratch);
    return is_right;
}

int check_state_options(const gd_value *options, gd_place place)
{
    return check_options(STATE_OPTIONS, options, place);
}

int check_transition_options(const gd_value *options, gd_place place)
{
    return check_options(TRANSITION_OPTIONS, options, place);
}
