/* What a host's class and script declare. It is known in the editor too, where scripts do not run.
 */
#ifndef GODOT_MEMBERS_H
#define GODOT_MEMBERS_H

#include "../gd/value.h"

typedef enum member_kind { METHODS_OF_HOST, PROPERTIES_OF_HOST } member_kind;

/* Adds to a Dictionary the name of each member, with a property's declared type. Signals count as
 * properties. */
void list_members(const gd_value *host, member_kind kind, const gd_value *members);

#endif
