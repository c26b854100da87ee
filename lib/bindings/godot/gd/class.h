/* Classes, described by tables. Each list ends with a row that has no name, and may be NULL. */
#ifndef GD_CLASS_H
#define GD_CLASS_H

#include "method.h"

/* Godot's PropertyHint and PropertyUsageFlags. */
enum {
    GD_HINT_RANGE = 1,
    GD_HINT_ENUM = 2,
    GD_HINT_RESOURCE_TYPE = 17,
    GD_HINT_SAVE_FILE = 27,
    GD_HINT_NODE_TYPE = 34,
    GD_HINT_DICTIONARY_TYPE = 38
};
enum { GD_STORED = 2, GD_SHOWN = 4, GD_READ_ONLY = 1 << 28 };

/* It also makes the methods get_NAME() and set_NAME(). */
typedef struct gd_property {
    gd_parameter is;
    gd_method_fn get, set;
    uint32_t hint;
    uint32_t usage; /* 0: stored and shown */
    const char *hint_text;
} gd_property;

typedef struct gd_constant {
    const char *name;
    const char *enum_name;
    int64_t value;
} gd_constant;

typedef struct gd_class {
    const char *name;
    const char *parent;
    const char *native; /* the nearest of Godot's own classes above it */
    int is_hidden;      /* from scripts and the editor */
    /* An abstract class has neither. `destroy` frees what `create` returned. */
    void *(*create)(GDExtensionObjectPtr object);
    void (*destroy)(void *self);
    const gd_method *methods;
    const gd_method *overrides; /* of Godot's virtual methods */
    const gd_property *properties;
    const gd_constant *constants;
    /* These two lists get a first parameter named `index`, unless that is NULL. */
    const gd_method *indexed_methods;
    const gd_method *signals;
    const char *index;
    /* Notifications, and properties that come and go. Registering fills in the other hooks. */
    GDExtensionClassCreationInfo4 hooks;
} gd_class;

/* For a class that has no data of its own. Godot wants a pointer, so `self` is the object. */
void *gd_create_nothing(GDExtensionObjectPtr object);
void gd_destroy_nothing(void *self);

/* A parent goes before its children. */
void gd_register_class(const gd_class *described);
void gd_unregister_classes(void);

/* For a hidden class, which gd_instantiate() cannot make. */
gd_value gd_create_node(const gd_class *described);
/* What `create` returned for an object of this class; NULL for any other value. */
void *gd_instance_of(const gd_value *object, const gd_class *described);

/* Describes a property to Godot. What it refers to is its own, until it is dropped. */
GDExtensionPropertyInfo gd_describe(const gd_property *property);
void gd_drop_description(const GDExtensionPropertyInfo *description);

#endif
