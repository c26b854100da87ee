/* Godot's Variant, and calling Godot by name as a script does.
 *
 * One rule says who owns what. A `gd_value` that is passed or returned by value changes owner, and
 * the last owner drops it. One that is passed by pointer is only borrowed. */
#ifndef GD_VALUE_H
#define GD_VALUE_H

#include "api.h"

/* A Variant as Godot's own C# binding sees it. Bools and numbers are used in place, as a call to
 * Godot for each would be a large part of a machine's frame. All zero is null. */
typedef struct gd_value {
    uint32_t type;
    union {
        GDExtensionBool truth;
        int64_t integer;
        double real;
        uint64_t other[4]; /* large enough for a Godot with double precision */
    } as;
} gd_value;

#define GD_NULL ((gd_value){0})

typedef GDExtensionVariantType gd_type;

#define GD_NIL GDEXTENSION_VARIANT_TYPE_NIL
#define GD_BOOL GDEXTENSION_VARIANT_TYPE_BOOL
#define GD_INT GDEXTENSION_VARIANT_TYPE_INT
#define GD_FLOAT GDEXTENSION_VARIANT_TYPE_FLOAT
#define GD_STRING GDEXTENSION_VARIANT_TYPE_STRING
#define GD_NAME GDEXTENSION_VARIANT_TYPE_STRING_NAME
#define GD_NODE_PATH GDEXTENSION_VARIANT_TYPE_NODE_PATH
#define GD_OBJECT GDEXTENSION_VARIANT_TYPE_OBJECT
#define GD_CALLABLE GDEXTENSION_VARIANT_TYPE_CALLABLE
#define GD_SIGNAL GDEXTENSION_VARIANT_TYPE_SIGNAL
#define GD_DICTIONARY GDEXTENSION_VARIANT_TYPE_DICTIONARY
#define GD_ARRAY GDEXTENSION_VARIANT_TYPE_ARRAY
#define GD_BYTES GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY
#define GD_INT32S GDEXTENSION_VARIANT_TYPE_PACKED_INT32_ARRAY
#define GD_INT64S GDEXTENSION_VARIANT_TYPE_PACKED_INT64_ARRAY
#define GD_FLOAT32S GDEXTENSION_VARIANT_TYPE_PACKED_FLOAT32_ARRAY
#define GD_FLOAT64S GDEXTENSION_VARIANT_TYPE_PACKED_FLOAT64_ARRAY
#define GD_STRINGS GDEXTENSION_VARIANT_TYPE_PACKED_STRING_ARRAY
#define GD_ANY GDEXTENSION_VARIANT_TYPE_VARIANT_MAX /* only for declaring: any Variant */

/* Whether this Godot's Variant is laid out as gd_value says. */
int gd_layout_fits(void);

/* Making values */

static inline gd_value gd_bool(int truth)
{
    return (gd_value){GD_BOOL, .as.truth = truth != 0};
}

static inline gd_value gd_int(int64_t number)
{
    return (gd_value){GD_INT, .as.integer = number};
}

static inline gd_value gd_float(double number)
{
    return (gd_value){GD_FLOAT, .as.real = number};
}

gd_value gd_string(const char *text);
gd_value gd_name(const char *text);
/* A String, cut to the size of a message. */
gd_value gd_format(const char *format, ...) SLI_PRINTF(1);
gd_value gd_bytes(const void *bytes, size_t size);
gd_value gd_int32s(const uint32_t *numbers, size_t count);
/* It takes the elements. */
gd_value gd_array(gd_value *elements, size_t count);
gd_value gd_object(GDExtensionObjectPtr object);
/* An empty one of that type. */
gd_value gd_new(gd_type type);
gd_value gd_typed_dictionary(gd_type keys, gd_type values);
gd_value gd_copy(const gd_value *value);
/* As `int(value)` and the like in a script. */
gd_value gd_convert(const gd_value *value, gd_type type);

/* Drops a value in place, which saves copying it. */
static inline void gd_drop_at(gd_value *value)
{
    if (value->type > GD_FLOAT)
        gd.variant_destroy(value);
}

static inline void gd_drop(gd_value value)
{
    gd_drop_at(&value);
}

void gd_drop_all(gd_value *values, size_t count);
void gd_assign(gd_value *to, gd_value value);

/* Reading them */

static inline gd_type gd_type_of(const gd_value *value)
{
    return (gd_type)value->type;
}

/* The bool, StringName or other thing inside a value that is not null. */
static inline void *gd_content(const gd_value *value)
{
    return gd.content[gd_type_of(value)]((gd_value *)value);
}

static inline int gd_is_number(const gd_value *value)
{
    return value->type == GD_INT || value->type == GD_FLOAT;
}

/* The packed arrays are the last types. */
static inline int gd_is_array(const gd_value *value)
{
    return value->type >= GD_ARRAY;
}

/* A bool counts as 0 or 1, and whatever else is not a number as 0. */
static inline double gd_number(const gd_value *value)
{
    if (value->type == GD_FLOAT)
        return value->as.real;
    if (value->type == GD_INT)
        return (double)value->as.integer;
    return value->type == GD_BOOL && value->as.truth;
}

int gd_is_text(const gd_value *value);
int gd_is_true(const gd_value *value);
int gd_equal(const gd_value *a, const gd_value *b);
/* As `str(value)`: a String, and in UTF-8. */
gd_value gd_str(const gd_value *value);
const char *gd_text(sli_arena *arena, const gd_value *value);
/* The first of a PackedByteArray's bytes; NULL if it is empty. */
const uint8_t *gd_bytes_of(const gd_value *bytes);

int gd_take_bool(gd_value value);
double gd_take_number(gd_value value);
const char *gd_take_text(sli_arena *arena, gd_value value);

/* Members and elements. One that is not there reads as null. */

/* `name` is a StringName. Returns whether there is such a member. */
int gd_find_member(const gd_value *holder, const gd_value *name, gd_value *member);
gd_value gd_member(const gd_value *holder, const char *name);
int gd_has_method(const gd_value *holder, const gd_value *name);
/* Returns whether the holder has taken it. */
int gd_set_member(gd_value *holder, const gd_value *name, gd_value member);
size_t gd_size(const gd_value *collection);
gd_value gd_element(const gd_value *array, size_t index);
int gd_set_element(gd_value *array, size_t index, gd_value element);
/* Adds to a Dictionary. */
void gd_put(const gd_value *dictionary, const char *key, gd_value value);

/* Calls */

enum { GD_MAX_ARGUMENTS = SLING_MAX_ARGUMENTS + 1 };

/* `method` is a StringName. The call takes the arguments. */
gd_value gd_try_call(const gd_value *self, const gd_value *method, gd_value *arguments,
                     size_t count, GDExtensionCallError *error);
gd_value gd_call_with(const gd_value *self, const char *method, gd_value *arguments, size_t count);
gd_value gd_call(const gd_value *self, const char *method);

#define GD_LIST(...) (gd_value[]){__VA_ARGS__}, sizeof((gd_value[]){__VA_ARGS__}) / sizeof(gd_value)
#define GD_CALL(self, method, ...) gd_call_with(self, method, GD_LIST(__VA_ARGS__))
#define GD_ARRAY_OF(...) gd_array(GD_LIST(__VA_ARGS__))
/* For a call whose result is not wanted. */
#define GD_DO(self, method, ...) gd_drop(GD_CALL(self, method, __VA_ARGS__))

#endif
