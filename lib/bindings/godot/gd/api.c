#include "api.h"
#include "../../../base/text.h"

#include <stdlib.h>
#include <string.h>

gd_api gd;

typedef void (*any_function)(void);

static any_function look_up(const char *name)
{
    return (any_function)gd.find(name);
}

static any_function require(const char *name, int *has_all)
{
    const any_function found = look_up(name);
    *has_all &= found != NULL;
    return found;
}

int gd_load_api(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library)
{
    int has_all = 1;
    gd.find = find;
#define GD_LOAD(name, type) gd.name = (GDExtensionInterface##type)require(#name, &has_all);
    GD_FUNCTIONS(GD_LOAD)
#undef GD_LOAD
    gd.library = library;
    for (int type = 1; has_all && type < GDEXTENSION_VARIANT_TYPE_VARIANT_MAX; type++) {
        gd.wrap[type] = gd.get_variant_from_type_constructor((GDExtensionVariantType)type);
        gd.content[type] = gd.variant_get_ptr_internal_getter((GDExtensionVariantType)type);
    }
    return has_all;
}

static struct {
    void *(*allocate)(size_t size);
    void (*release)(void *memory);
    void *(*allocate2)(size_t size, GDExtensionBool is_padded);
    void (*release2)(void *memory, GDExtensionBool is_padded);
} heap;

/* Godot logs an error when asked for a function that it lacks. The newer functions for classes have
 * the older ones' types. They count a new object's reference differently, so they go as a pair. */
void gd_choose_functions(int minor)
{
    const char *constructor = "classdb_construct_object2";
    const char *registrar = "classdb_register_extension_class4";
    if (minor >= 5)
        registrar = "classdb_register_extension_class5";
    if (minor >= 7) {
        constructor = "classdb_construct_object3";
        registrar = "classdb_register_extension_class6";
    }
    gd.construct_object = (GDExtensionInterfaceClassdbConstructObject2)look_up(constructor);
    gd.register_class = (GDExtensionInterfaceClassdbRegisterExtensionClass4)look_up(registrar);
    if (minor >= 6) {
        heap.allocate2 = (void *(*)(size_t, GDExtensionBool))look_up("mem_alloc2");
        heap.release2 = (void (*)(void *, GDExtensionBool))look_up("mem_free2");
    } else {
        heap.allocate = (void *(*)(size_t))look_up("mem_alloc");
        heap.release = (void (*)(void *))look_up("mem_free");
    }
}

void gd_load_help(const char *xml, size_t size)
{
    ((void (*)(const char *, GDExtensionInt))look_up(
        "editor_help_load_xml_from_utf8_chars_and_len"))(xml, (GDExtensionInt)size);
}

static void *allocate(size_t size, void *context)
{
    (void)context;
    void *memory = heap.allocate2 ? heap.allocate2(size, 0) : heap.allocate(size);
    if (!memory)
        abort();
    return memory;
}

static void release(void *memory, void *context)
{
    (void)context;
    if (heap.release2)
        heap.release2(memory, 0);
    else
        heap.release(memory);
}

const sling_options gd_options = {
    .size = sizeof gd_options, .allocate = allocate, .release = release};

void *gd_allocate(size_t count, size_t size)
{
    void *memory = sli_allocate(&gd_options, count ? count : 1, size);
    if (!memory)
        abort();
    return memory;
}

void gd_release(void *memory)
{
    sli_release(&gd_options, memory);
}

void *gd_reserve(void *items, size_t *capacity, size_t count, size_t size)
{
    if (count <= *capacity)
        return items;
    void *larger = gd_allocate(2 * count, size);
    if (items)
        memcpy(larger, items, *capacity * size);
    gd_release(items);
    *capacity = 2 * count;
    return larger;
}

SLI_VPRINTF(3)
static void print(GDExtensionInterfacePrintError to, gd_place place, const char *format,
                  va_list values)
{
    char message[GD_MESSAGE_SIZE];
    sli_text text = sli_text_begin(message, sizeof message);
    sli_text_vformat(&text, format, values);
    to(message, "Stateling", place.file, (int32_t)place.line, 0);
}

void gd_error(gd_place place, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    print(gd.print_error, place, format, values);
    va_end(values);
}

void gd_warning(gd_place place, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    print(gd.print_warning, place, format, values);
    va_end(values);
}
