#include "class.h"
#include "../../../base/text.h"
#include "engine.h"

enum { ENUM_USAGE = 65536, VARIANT_USAGE = 131072 };

typedef struct registration {
    const gd_class *described;
    gd_value name, native;
    sli_arena signatures; /* Godot keeps pointers to them */
    struct registration *earlier;
} registration;

static registration *latest;

/* Properties */

/* A String or a StringName on its own, outside a Variant. */
static void *unwrap(gd_value value)
{
    void *content = gd_allocate(1, sizeof(void *));
    gd.get_variant_to_type_constructor(gd_type_of(&value))(content, &value);
    gd_drop(value);
    return content;
}

static void drop_unwrapped(gd_type type, void *content)
{
    gd.variant_get_ptr_destructor(type)(content);
    gd_release(content);
}

GDExtensionPropertyInfo gd_describe(const gd_property *property)
{
    const gd_parameter *is = &property->is;
    uint32_t usage = property->usage ? property->usage : GD_STORED | GD_SHOWN;
    if (is->type == GD_ANY)
        usage |= VARIANT_USAGE;
    if (is->type == GD_INT && is->class_name)
        usage |= ENUM_USAGE;
    return (GDExtensionPropertyInfo){.type = is->type == GD_ANY ? GD_NIL : is->type,
                                     .name = unwrap(gd_name(is->name)),
                                     .class_name = unwrap(gd_name(is->class_name)),
                                     .hint = property->hint,
                                     .hint_string = unwrap(gd_string(property->hint_text)),
                                     .usage = usage};
}

void gd_drop_description(const GDExtensionPropertyInfo *description)
{
    drop_unwrapped(GD_NAME, description->name);
    drop_unwrapped(GD_NAME, description->class_name);
    drop_unwrapped(GD_STRING, description->hint_string);
}

/* Members */

static gd_signature *keep_signature(registration *owner, const gd_method *method, const char *index)
{
    const gd_signature signature = gd_signature_of(method, index);
    return sli_arena_copy(&owner->signatures, &signature, sizeof signature);
}

static void describe_parameters(const gd_signature *signature, GDExtensionPropertyInfo *parameters)
{
    for (size_t i = 0; i < signature->count; i++)
        parameters[i] = gd_describe(&(gd_property){.is = signature->method.parameters[i]});
}

static void drop_parameters(const gd_signature *signature, GDExtensionPropertyInfo *parameters)
{
    for (size_t i = 0; i < signature->count; i++)
        gd_drop_description(&parameters[i]);
}

static void add_method(registration *owner, const gd_method *method, const char *index)
{
    gd_signature *signature = keep_signature(owner, method, index);
    GDExtensionPropertyInfo result = gd_describe(&(gd_property){.is = method->result});
    GDExtensionPropertyInfo parameters[GD_MAX_PARAMETERS + 1];
    GDExtensionClassMethodArgumentMetadata metadata[GD_MAX_PARAMETERS + 1] = {0};
    describe_parameters(signature, parameters);

    gd_value defaults[GD_MAX_PARAMETERS];
    GDExtensionVariantPtr default_pointers[GD_MAX_PARAMETERS];
    uint32_t default_count = 0;
    for (const gd_parameter *each = method->parameters; each->name; each++) {
        if (each->is_optional) {
            defaults[default_count] = gd_default_of(each);
            default_pointers[default_count] = &defaults[default_count];
            default_count++;
        }
    }

    const gd_value name = gd_name(method->name);
    const GDExtensionClassMethodInfo info = {.name = gd_content(&name),
                                             .method_userdata = signature,
                                             .call_func = gd_call_with_variants,
                                             .ptrcall_func = gd_call_with_pointers,
                                             .method_flags = GDEXTENSION_METHOD_FLAGS_DEFAULT,
                                             .has_return_value = method->result.type != GD_NIL,
                                             .return_value_info = &result,
                                             .argument_count = (uint32_t)signature->count,
                                             .arguments_info = parameters,
                                             .arguments_metadata = metadata,
                                             .default_argument_count = default_count,
                                             .default_arguments = default_pointers};
    gd.classdb_register_extension_class_method(gd.library, gd_content(&owner->name), &info);

    gd_drop(name);
    gd_drop_all(defaults, default_count);
    drop_parameters(signature, parameters);
    gd_drop_description(&result);
}

static void add_signal(registration *owner, const gd_method *signal, const char *index)
{
    const gd_signature signature = gd_signature_of(signal, index);
    const gd_value name = gd_name(signal->name);
    GDExtensionPropertyInfo parameters[GD_MAX_PARAMETERS + 1];
    describe_parameters(&signature, parameters);
    gd.classdb_register_extension_class_signal(gd.library, gd_content(&owner->name),
                                               gd_content(&name), parameters,
                                               (GDExtensionInt)signature.count);
    drop_parameters(&signature, parameters);
    gd_drop(name);
}

static gd_value add_accessor(registration *owner, const char *prefix, const char *property,
                             gd_method accessor)
{
    enum { NAME_SIZE = 64 };
    sli_text name = sli_text_begin(sli_arena_take(&owner->signatures, NAME_SIZE, 1), NAME_SIZE);
    sli_text_format(&name, "%s%s", prefix, property);
    accessor.name = name.buffer;
    add_method(owner, &accessor, NULL);
    return gd_name(accessor.name);
}

static void add_property(registration *owner, const gd_property *property)
{
    const gd_parameter is = property->is;
    const gd_value getter =
        add_accessor(owner, "get_", is.name, (gd_method){.function = property->get, .result = is});
    const gd_value setter = add_accessor(
        owner, "set_", is.name, (gd_method){.function = property->set, .parameters = {is}});
    const GDExtensionPropertyInfo info = gd_describe(property);
    gd.classdb_register_extension_class_property(gd.library, gd_content(&owner->name), &info,
                                                 gd_content(&setter), gd_content(&getter));
    gd_drop_description(&info);
    gd_drop(getter);
    gd_drop(setter);
}

static void add_constant(registration *owner, const gd_constant *constant)
{
    const gd_value name = gd_name(constant->name);
    const gd_value enum_name = gd_name(constant->enum_name);
    gd.classdb_register_extension_class_integer_constant(gd.library, gd_content(&owner->name),
                                                         gd_content(&enum_name), gd_content(&name),
                                                         constant->value, 0);
    gd_drop(name);
    gd_drop(enum_name);
}

static void add_members(registration *owner)
{
    const gd_class *described = owner->described;
    for (const gd_constant *each = described->constants; each && each->name; each++)
        add_constant(owner, each);
    for (const gd_method *each = described->methods; each && each->name; each++)
        add_method(owner, each, NULL);
    for (const gd_method *each = described->indexed_methods; each && each->name; each++)
        add_method(owner, each, described->index);
    for (const gd_method *each = described->signals; each && each->name; each++)
        add_signal(owner, each, described->index);
    for (const gd_property *each = described->properties; each && each->is.name; each++)
        add_property(owner, each);
}

/* Objects */

static GDExtensionObjectPtr create_object(void *registered, GDExtensionBool notifies)
{
    static const GDExtensionInstanceBindingCallbacks no_callbacks = {0};
    const registration *owner = registered;
    GDExtensionObjectPtr object = gd.construct_object(gd_content(&owner->native));
    void *self = owner->described->create(object);
    gd.object_set_instance(object, gd_content(&owner->name), self);
    gd.object_set_instance_binding(object, gd.library, self, &no_callbacks);
    if (notifies)
        gd_notify(object, NOTIFICATION_POSTINITIALIZE);
    return object;
}

void *gd_create_nothing(GDExtensionObjectPtr object)
{
    return object;
}

void gd_destroy_nothing(void *self)
{
    (void)self;
}

gd_value gd_create_node(const gd_class *described)
{
    registration *owner = latest;
    while (owner->described != described)
        owner = owner->earlier;
    return gd_object(create_object(owner, 1));
}

static void destroy_object(void *registered, GDExtensionClassInstancePtr self)
{
    ((const registration *)registered)->described->destroy(self);
}

static void *find_override(void *registered, GDExtensionConstStringNamePtr name, uint32_t hash)
{
    (void)hash;
    const gd_method *each = ((const registration *)registered)->described->overrides;
    gd_value wanted;
    gd.wrap[GD_NAME](&wanted, (void *)name);
    const gd_method *found = NULL;
    for (; each && each->name; each++) {
        const gd_value candidate = gd_name(each->name);
        if (gd_equal(&candidate, &wanted))
            found = each;
        gd_drop(candidate);
    }
    gd_drop(wanted);
    return (void *)found;
}

static void call_override(GDExtensionClassInstancePtr self, GDExtensionConstStringNamePtr name,
                          void *method, const GDExtensionConstTypePtr *arguments,
                          GDExtensionTypePtr result)
{
    (void)name;
    gd_signature signature = gd_signature_of(method, NULL);
    gd_call_with_pointers(&signature, self, arguments, result);
}

void *gd_instance_of(const gd_value *object, const gd_class *described)
{
    GDExtensionObjectPtr pointer = gd.object_get_instance_from_id(gd_id_of(object));
    if (!pointer || !gd_take_bool(GD_CALL(object, "is_class", gd_string(described->name))))
        return NULL;
    return gd.object_get_instance_binding(pointer, gd.library, NULL);
}

/* Classes */

void gd_register_class(const gd_class *described)
{
    registration *added = gd_allocate(1, sizeof *added);
    *added = (registration){described, gd_name(described->name), gd_name(described->native),
                            GD_ARENA, latest};
    latest = added;

    GDExtensionClassCreationInfo4 info = described->hooks;
    info.is_abstract = !described->create;
    info.is_exposed = !described->is_hidden;
    info.create_instance_func = described->create ? create_object : NULL;
    info.free_instance_func = destroy_object;
    info.get_virtual_call_data_func = find_override;
    info.call_virtual_with_data_func = call_override;
    info.class_userdata = added;
    const gd_value parent = gd_name(described->parent ? described->parent : described->native);
    gd.register_class(gd.library, gd_content(&added->name), gd_content(&parent), &info);
    gd_drop(parent);
    add_members(added);
}

void gd_unregister_classes(void)
{
    while (latest) {
        registration *removed = latest;
        latest = removed->earlier;
        gd.classdb_unregister_extension_class(gd.library, gd_content(&removed->name));
        gd_drop(removed->name);
        gd_drop(removed->native);
        sli_arena_release(&removed->signatures);
        gd_release(removed);
    }
}
