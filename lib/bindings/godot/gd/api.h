/* The functions that Godot gives an extension, and Godot's memory and log. */
#ifndef GD_API_H
#define GD_API_H

#include "../../../base/memory.h"

#include <gdextension_interface.h>

/* Godot 4.4 has all of these, and none is deprecated. */
#define GD_FUNCTIONS(X)                                                                 \
    X(callable_custom_create2, CallableCustomCreate2)                                   \
    X(classdb_get_method_bind, ClassdbGetMethodBind)                                    \
    X(classdb_register_extension_class_integer_constant,                                \
      ClassdbRegisterExtensionClassIntegerConstant)                                     \
    X(classdb_register_extension_class_method, ClassdbRegisterExtensionClassMethod)     \
    X(classdb_register_extension_class_property, ClassdbRegisterExtensionClassProperty) \
    X(classdb_register_extension_class_signal, ClassdbRegisterExtensionClassSignal)     \
    X(classdb_unregister_extension_class, ClassdbUnregisterExtensionClass)              \
    X(dictionary_set_typed, DictionarySetTyped)                                         \
    X(get_library_path, GetLibraryPath)                                                 \
    X(get_variant_from_type_constructor, GetVariantFromTypeConstructor)                 \
    X(get_variant_to_type_constructor, GetVariantToTypeConstructor)                     \
    X(global_get_singleton, GlobalGetSingleton)                                         \
    X(object_get_instance_binding, ObjectGetInstanceBinding)                            \
    X(object_get_instance_from_id, ObjectGetInstanceFromId)                             \
    X(object_method_bind_ptrcall, ObjectMethodBindPtrcall)                              \
    X(object_set_instance, ObjectSetInstance)                                           \
    X(object_set_instance_binding, ObjectSetInstanceBinding)                            \
    X(packed_byte_array_operator_index, PackedByteArrayOperatorIndex)                   \
    X(packed_byte_array_operator_index_const, PackedByteArrayOperatorIndexConst)        \
    X(packed_float32_array_operator_index_const, PackedFloat32ArrayOperatorIndexConst)  \
    X(packed_float64_array_operator_index_const, PackedFloat64ArrayOperatorIndexConst)  \
    X(packed_int32_array_operator_index, PackedInt32ArrayOperatorIndex)                 \
    X(packed_int32_array_operator_index_const, PackedInt32ArrayOperatorIndexConst)      \
    X(print_error, PrintError)                                                          \
    X(print_warning, PrintWarning)                                                      \
    X(ref_set_object, RefSetObject)                                                     \
    X(string_new_with_utf8_chars, StringNewWithUtf8Chars)                               \
    X(string_name_new_with_utf8_chars, StringNameNewWithUtf8Chars)                      \
    X(string_to_utf8_chars, StringToUtf8Chars)                                          \
    X(variant_booleanize, VariantBooleanize)                                            \
    X(variant_call, VariantCall)                                                        \
    X(variant_can_convert_strict, VariantCanConvertStrict)                              \
    X(variant_construct, VariantConstruct)                                              \
    X(variant_destroy, VariantDestroy)                                                  \
    X(variant_get_indexed, VariantGetIndexed)                                           \
    X(variant_get_named, VariantGetNamed)                                               \
    X(variant_get_object_instance_id, VariantGetObjectInstanceId)                       \
    X(variant_get_ptr_destructor, VariantGetPtrDestructor)                              \
    X(variant_get_ptr_internal_getter, GetVariantGetInternalPtrFunc)                    \
    X(variant_get_ptr_utility_function, VariantGetPtrUtilityFunction)                   \
    X(variant_has_method, VariantHasMethod)                                             \
    X(variant_hash_compare, VariantHashCompare)                                         \
    X(variant_new_copy, VariantNewCopy)                                                 \
    X(variant_set_indexed, VariantSetIndexed)                                           \
    X(variant_set_named, VariantSetNamed)                                               \
    X(variant_stringify, VariantStringify)

typedef struct gd_api {
#define GD_DECLARE(name, type) GDExtensionInterface##type name;
    GD_FUNCTIONS(GD_DECLARE)
#undef GD_DECLARE
    /* Later versions have replaced these; see gd_choose_functions(). */
    GDExtensionInterfaceClassdbConstructObject2 construct_object;
    GDExtensionInterfaceClassdbRegisterExtensionClass4 register_class;
    GDExtensionInterfaceGetProcAddress find;
    GDExtensionClassLibraryPtr library;
    /* By type: these make a Variant, and find the content of one. */
    GDExtensionVariantFromTypeConstructorFunc wrap[GDEXTENSION_VARIANT_TYPE_VARIANT_MAX];
    GDExtensionVariantGetInternalPtrFunc content[GDEXTENSION_VARIANT_TYPE_VARIANT_MAX];
} gd_api;

extern gd_api gd;

/* Fills in `gd`. Returns 0 if this Godot lacks a function. */
int gd_load_api(GDExtensionInterfaceGetProcAddress find, GDExtensionClassLibraryPtr library);
/* Of each function that has been replaced, takes the one that Godot 4.`minor` wants. Call it before
 * anything allocates. */
void gd_choose_functions(int minor);
/* Only an editor has this function. */
void gd_load_help(const char *xml, size_t size);

/* All memory is Godot's, so its monitors count it. As with Godot's own containers, running out of
 * it ends the program. `gd_options` has that allocator, for charts and arenas. */
extern const sling_options gd_options;
#define GD_ARENA ((sli_arena){.options = &gd_options})
/* The memory is zeroed. */
void *gd_allocate(size_t count, size_t size);
void gd_release(void *memory);
/* Returns an array with room for `count` items, which may have moved. New ones are zeroed. */
void *gd_reserve(void *items, size_t *capacity, size_t count, size_t size);

/* Where a message in Godot's log points to. */
typedef struct gd_place {
    const char *file;
    uint32_t line;
} gd_place;

enum { GD_MESSAGE_SIZE = 1024 };

void gd_error(gd_place place, const char *format, ...) SLI_PRINTF(2);
void gd_warning(gd_place place, const char *format, ...) SLI_PRINTF(2);

#endif
