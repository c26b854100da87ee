/* The parts of Godot that a call by name cannot reach, or would reach too slowly for each frame. */
#ifndef GD_ENGINE_H
#define GD_ENGINE_H

#include "value.h"

enum {
    NOTIFICATION_POSTINITIALIZE = 0,
    NOTIFICATION_PREDELETE = 1,
    NOTIFICATION_ENTER_TREE = 10,
    NOTIFICATION_EXIT_TREE = 11,
    NOTIFICATION_READY = 13,
    NOTIFICATION_PAUSED = 14,
    NOTIFICATION_PARENTED = 18,
    NOTIFICATION_INTERNAL_PROCESS = 25,
    NOTIFICATION_INTERNAL_PHYSICS_PROCESS = 26,
    NOTIFICATION_DISABLED = 28
};

void gd_find_engine_methods(void);

/* A singleton is never freed, so the value needs no dropping. */
gd_value gd_singleton(const char *name);
int gd_is_editor(void);
/* Whether the editor's debugger is connected to this game. */
int gd_is_debugged(void);
/* 6 for Godot 4.6. */
int gd_minor_version(void);
gd_value gd_instantiate(const char *class_name);
/* The arguments begin with the class's name and the method's. */
gd_value gd_call_static(gd_value *arguments, size_t count);
#define GD_STATIC(class_name, method, ...) \
    gd_call_static(GD_LIST(gd_name(class_name), gd_name(method), __VA_ARGS__))
/* `object.method`, as a Callable. */
gd_value gd_method_of(const gd_value *object, const char *method);
/* It takes the StringName. */
gd_value gd_signal_of(const gd_value *object, gd_value name);
/* A function of the extension's, as a Callable. */
gd_value gd_callable_of(GDExtensionCallableCustomCall function);

/* An id stays safe to use after its object is freed. It is 0 for null. */
GDObjectInstanceID gd_id_of(const gd_value *object);
/* Null once the object is freed. */
gd_value gd_object_with_id(GDObjectInstanceID id);

void gd_notify(GDExtensionObjectPtr object, int64_t what);
int gd_has_connections(GDExtensionObjectPtr object, const gd_value *signal);
double gd_process_delta(GDExtensionObjectPtr node);
double gd_physics_delta(GDExtensionObjectPtr node);

/* A PackedByteArray, which is empty if there is no such file. */
gd_value gd_read_file(const gd_value *path);

void gd_print(gd_value value);
uint32_t gd_randi(void);
gd_value gd_var_to_bytes(const gd_value *value);
/* Takes a value that comes from those bytes. In place of an object they have a stand-in, for which
 * it gives null. */
gd_value gd_saved(gd_value value);

#endif
