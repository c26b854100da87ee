#include "value.h"
#include "../../../base/text.h"

#include <string.h>

static gd_value wrap(gd_type type, void *content)
{
    gd_value value;
    gd.wrap[type](&value, content);
    return value;
}

int gd_layout_fits(void)
{
    const gd_value made = wrap(GD_INT, &(int64_t){INT64_MIN + 1});
    return made.type == GD_INT && made.as.integer == INT64_MIN + 1;
}

gd_value gd_object(GDExtensionObjectPtr object)
{
    return object ? wrap(GD_OBJECT, (void *)&object) : GD_NULL;
}

/* Godot may construct over an empty String or StringName, as that owns nothing. */

gd_value gd_string(const char *text)
{
    gd_value value = gd_new(GD_STRING);
    gd.string_new_with_utf8_chars(gd_content(&value), text ? text : "");
    return value;
}

gd_value gd_name(const char *text)
{
    gd_value value = gd_new(GD_NAME);
    gd.string_name_new_with_utf8_chars(gd_content(&value), text ? text : "");
    return value;
}

gd_value gd_format(const char *format, ...)
{
    char buffer[GD_MESSAGE_SIZE];
    sli_text text = sli_text_begin(buffer, sizeof buffer);
    va_list values;
    va_start(values, format);
    sli_text_vformat(&text, format, values);
    va_end(values);
    sli_text_end_if_cut(&text, "...");
    return gd_string(buffer);
}

static gd_value sized(gd_type type, size_t count)
{
    gd_value array = gd_new(type);
    GD_DO(&array, "resize", gd_int((int64_t)count));
    return array;
}

gd_value gd_bytes(const void *bytes, size_t size)
{
    gd_value array = sized(GD_BYTES, size);
    if (size)
        memcpy(gd.packed_byte_array_operator_index(gd_content(&array), 0), bytes, size);
    return array;
}

gd_value gd_int32s(const uint32_t *numbers, size_t count)
{
    gd_value array = sized(GD_INT32S, count);
    if (count)
        memcpy(gd.packed_int32_array_operator_index(gd_content(&array), 0), numbers,
               count * sizeof *numbers);
    return array;
}

gd_value gd_array(gd_value *elements, size_t count)
{
    gd_value array = sized(GD_ARRAY, count);
    for (size_t i = 0; i < count; i++)
        gd_set_element(&array, i, elements[i]);
    return array;
}

gd_value gd_new(gd_type type)
{
    gd_value value;
    GDExtensionCallError error;
    gd.variant_construct(type, &value, NULL, 0, &error);
    return value;
}

gd_value gd_typed_dictionary(gd_type keys, gd_type values)
{
    const gd_value dictionary = gd_new(GD_DICTIONARY);
    const gd_value no_class = gd_new(GD_NAME);
    gd.dictionary_set_typed(gd_content(&dictionary), keys, gd_content(&no_class), &GD_NULL, values,
                            gd_content(&no_class), &GD_NULL);
    gd_drop(no_class);
    return dictionary;
}

gd_value gd_copy(const gd_value *value)
{
    gd_value copy;
    gd.variant_new_copy(&copy, value);
    return copy;
}

gd_value gd_convert(const gd_value *value, gd_type type)
{
    if (gd_type_of(value) == type)
        return gd_copy(value);
    gd_value converted;
    GDExtensionCallError error;
    gd.variant_construct(type, &converted, (GDExtensionConstVariantPtr[]){value}, 1, &error);
    return converted;
}

void gd_drop_all(gd_value *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        gd_drop_at(&values[i]);
}

/* Dropping a value can run a script, which must find the new one in place. */
void gd_assign(gd_value *to, gd_value value)
{
    const gd_value old = *to;
    *to = value;
    gd_drop(old);
}

int gd_is_text(const gd_value *value)
{
    const gd_type type = gd_type_of(value);
    return type == GD_STRING || type == GD_NAME;
}

int gd_is_true(const gd_value *value)
{
    return gd.variant_booleanize(value);
}

int gd_equal(const gd_value *a, const gd_value *b)
{
    return gd.variant_hash_compare(a, b);
}

gd_value gd_str(const gd_value *value)
{
    gd_value string = gd_new(GD_STRING);
    gd.variant_stringify(value, gd_content(&string));
    return string;
}

const char *gd_text(sli_arena *arena, const gd_value *value)
{
    const gd_value string = gd_str(value);
    const GDExtensionInt length = gd.string_to_utf8_chars(gd_content(&string), NULL, 0);
    char *text = sli_arena_take(arena, (size_t)length + 1, 1);
    gd.string_to_utf8_chars(gd_content(&string), text, length);
    gd_drop(string);
    return text;
}

const uint8_t *gd_bytes_of(const gd_value *bytes)
{
    return gd_size(bytes) ? gd.packed_byte_array_operator_index_const(gd_content(bytes), 0) : NULL;
}

int gd_take_bool(gd_value value)
{
    const int truth = gd_is_true(&value);
    gd_drop(value);
    return truth;
}

double gd_take_number(gd_value value)
{
    const double number = gd_number(&value);
    gd_drop(value);
    return number;
}

const char *gd_take_text(sli_arena *arena, gd_value value)
{
    const char *text = gd_text(arena, &value);
    gd_drop(value);
    return text;
}

int gd_find_member(const gd_value *holder, const gd_value *name, gd_value *member)
{
    GDExtensionBool is_found = 0;
    gd.variant_get_named(holder, gd_content(name), member, &is_found);
    if (!is_found)
        gd_assign(member, GD_NULL);
    return is_found;
}

gd_value gd_member(const gd_value *holder, const char *name)
{
    const gd_value key = gd_name(name);
    gd_value member;
    gd_find_member(holder, &key, &member);
    gd_drop(key);
    return member;
}

int gd_has_method(const gd_value *holder, const gd_value *name)
{
    return gd.variant_has_method(holder, gd_content(name));
}

int gd_set_member(gd_value *holder, const gd_value *name, gd_value member)
{
    GDExtensionBool is_set;
    gd.variant_set_named(holder, gd_content(name), &member, &is_set);
    gd_drop(member);
    return is_set;
}

size_t gd_size(const gd_value *collection)
{
    return (size_t)gd_take_number(gd_call(collection, "size"));
}

gd_value gd_element(const gd_value *array, size_t index)
{
    gd_value element;
    GDExtensionBool is_found;
    GDExtensionBool is_outside;
    gd.variant_get_indexed(array, (GDExtensionInt)index, &element, &is_found, &is_outside);
    return element;
}

int gd_set_element(gd_value *array, size_t index, gd_value element)
{
    GDExtensionBool is_set;
    GDExtensionBool is_outside;
    gd.variant_set_indexed(array, (GDExtensionInt)index, &element, &is_set, &is_outside);
    gd_drop(element);
    return is_set && !is_outside;
}

void gd_put(const gd_value *dictionary, const char *key, gd_value value)
{
    GD_DO(dictionary, "set", gd_name(key), value);
}

gd_value gd_try_call(const gd_value *self, const gd_value *method, gd_value *arguments,
                     size_t count, GDExtensionCallError *error)
{
    GDExtensionConstVariantPtr pointers[GD_MAX_ARGUMENTS];
    for (size_t i = 0; i < count; i++)
        pointers[i] = &arguments[i];
    gd_value result;
    gd.variant_call((gd_value *)self, gd_content(method), count ? pointers : NULL,
                    (GDExtensionInt)count, &result, error);
    gd_drop_all(arguments, count);
    return result;
}

gd_value gd_call_with(const gd_value *self, const char *method, gd_value *arguments, size_t count)
{
    const gd_value name = gd_name(method);
    GDExtensionCallError error;
    const gd_value result = gd_try_call(self, &name, arguments, count, &error);
    if (error.error != GDEXTENSION_CALL_OK)
        gd_error((gd_place){__FILE__, __LINE__}, "Godot refused Stateling's call of %s()", method);
    gd_drop(name);
    return result;
}

gd_value gd_call(const gd_value *self, const char *method)
{
    return gd_call_with(self, method, NULL, 0);
}
