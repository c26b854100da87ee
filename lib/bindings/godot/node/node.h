/* The node classes. StatelingNode is the abstract parent of the other two, and behind an object of
 * each is a runner. */
#ifndef GODOT_NODE_H
#define GODOT_NODE_H

#include "../run/frames.h"
#include "../run/runner.h"

extern const gd_class NODE_CLASS;
extern const gd_class MACHINE_CLASS;
extern const gd_class CROWD_CLASS;

/* What a machine has for itself, and a crowd for each agent. */
extern const gd_method CHARACTER_METHODS[];
extern const gd_method CHARACTER_SIGNALS[];

#define RESULT .result = {.type = GD_INT, .class_name = "StatelingNode.Result"}
#define PAYLOAD "payload", GD_ANY, .is_optional = 1

/* A value of StatelingNode.Result. */
gd_value result_of(sling_status status);
/* The state with this name; or 0, after reporting that there is none. */
sling_state_id state_named(const instance *running, const gd_value *name);

/* For the two classes that have objects. */

runner *create_node(GDExtensionObjectPtr object, int is_crowd);
void destroy_node(void *node);
void notify_node(GDExtensionClassInstancePtr node, int32_t what, GDExtensionBool is_reversed);
/* Starts a node that is ready and waits only for a chart. */
void start_if_due(runner *self);
/* Follows a new chart or size now, so that queries see it. Inside a callback that has to wait. */
void apply_settings(runner *self, const char *method);
extern const gd_method NODE_OVERRIDES[];

/* A String: a machine's active leaves, or how many of a crowd's agents run. */
gd_value describe_activity(const runner *self);
void connect_debugger(void);
void disconnect_debugger(void);

gd_value save_to_bytes(const gd_invocation *call);
gd_value load_from_bytes(const gd_invocation *call);

/* A chart's constants are the properties "constants/NAME" of its nodes. */
GDExtensionBool set_constant(GDExtensionClassInstancePtr self, GDExtensionConstStringNamePtr name,
                             GDExtensionConstVariantPtr value);
GDExtensionBool get_constant(GDExtensionClassInstancePtr self, GDExtensionConstStringNamePtr name,
                             GDExtensionVariantPtr value);
GDExtensionBool has_chart_value(GDExtensionClassInstancePtr self,
                                GDExtensionConstStringNamePtr name);
GDExtensionBool get_chart_value(GDExtensionClassInstancePtr self,
                                GDExtensionConstStringNamePtr name, GDExtensionVariantPtr value);
const GDExtensionPropertyInfo *list_constants(GDExtensionClassInstancePtr node, uint32_t *count);
void free_constant_list(GDExtensionClassInstancePtr self, const GDExtensionPropertyInfo *list,
                        uint32_t count);

#define NODE_HOOKS                                                                                \
    {                                                                                             \
        .notification_func = notify_node, .set_func = set_constant, .get_func = get_constant,     \
        .property_can_revert_func = has_chart_value, .property_get_revert_func = get_chart_value, \
        .get_property_list_func = list_constants, .free_property_list_func = free_constant_list   \
    }

#endif
