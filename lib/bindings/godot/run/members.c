#include "members.h"

static void add_listed(const gd_value *holder, const char *lister, const gd_value *members)
{
    const gd_value listed = gd_call(holder, lister);
    const size_t count = gd_size(&listed);
    for (size_t i = 0; i < count; i++) {
        const gd_value member = gd_element(&listed, i);
        GD_DO(members, "set", gd_member(&member, "name"), gd_member(&member, "type"));
        gd_drop(member);
    }
    gd_drop(listed);
}

void list_members(const gd_value *host, member_kind kind, const gd_value *members)
{
    if (!gd_is_true(host))
        return;
    const int wants_methods = kind == METHODS_OF_HOST;
    add_listed(host, wants_methods ? "get_method_list" : "get_property_list", members);
    if (!wants_methods)
        add_listed(host, "get_signal_list", members);
    const gd_value script = gd_call(host, "get_script");
    if (gd_is_true(&script))
        add_listed(&script, wants_methods ? "get_script_method_list" : "get_script_property_list",
                   members);
    gd_drop(script);
}
