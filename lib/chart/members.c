/* Recordings know a member by its place in its list, so add new ones at the end. */
#include "members.h"

#define STATE(name) offsetof(sling_state_def, name)
#define TRANSITION(name) offsetof(sling_transition_def, name)
#define VARIABLE(name) offsetof(sling_variable_def, name)
#define LIST(array) (array), sizeof(array) / sizeof *(array)

static const sli_row_member option_members[] = {
    {offsetof(sling_options, ticks_per_second), SLI_UINT32_MEMBER},
    {offsetof(sling_options, flags), SLI_UINT32_MEMBER},
};

static const sli_row_member state_members[] = {
    {STATE(id), SLI_UINT32_MEMBER},
    {STATE(name), SLI_TEXT_MEMBER},
    {STATE(parent), SLI_UINT32_MEMBER},
    {STATE(initial), SLI_UINT32_MEMBER},
    {STATE(enter), SLI_ACTION_MEMBER},
    {STATE(exit), SLI_ACTION_MEMBER},
    {STATE(update), SLI_UPDATES_MEMBER},
    {STATE(batch), SLI_BATCHES_MEMBER},
    {STATE(on_event), SLI_HANDLER_MEMBER},
    {STATE(kind), SLI_UINT32_MEMBER},
    {STATE(flags), SLI_UINT32_MEMBER},
    {STATE(hold), SLI_UINT32_MEMBER},
    {STATE(done), SLI_UINT32_MEMBER},
    {STATE(also_initial), SLI_STATES_MEMBER},
    {STATE(initial_action), SLI_ACTION_MEMBER},
    {STATE(enter_script), SLI_TEXT_MEMBER},
    {STATE(exit_script), SLI_TEXT_MEMBER},
    {STATE(initial_script), SLI_TEXT_MEMBER},
    {STATE(hold_expr), SLI_TEXT_MEMBER},
    {STATE(tags), SLI_TAGS_MEMBER},
    {STATE(name_prefix), SLI_TEXT_MEMBER},
    {STATE(enter_name), SLI_TEXT_MEMBER},
    {STATE(exit_name), SLI_TEXT_MEMBER},
};

static const sli_row_member transition_members[] = {
    {TRANSITION(from), SLI_UINT32_MEMBER},      {TRANSITION(on), SLI_UINT32_MEMBER},
    {TRANSITION(after), SLI_UINT32_MEMBER},     {TRANSITION(to), SLI_UINT32_MEMBER},
    {TRANSITION(guard), SLI_GUARD_MEMBER},      {TRANSITION(action), SLI_ACTION_MEMBER},
    {TRANSITION(flags), SLI_UINT32_MEMBER},     {TRANSITION(until), SLI_UINT32_MEMBER},
    {TRANSITION(also_to), SLI_STATES_MEMBER},   {TRANSITION(guard_name), SLI_TEXT_MEMBER},
    {TRANSITION(action_name), SLI_TEXT_MEMBER}, {TRANSITION(when), SLI_TEXT_MEMBER},
    {TRANSITION(script), SLI_TEXT_MEMBER},      {TRANSITION(after_expr), SLI_TEXT_MEMBER},
    {TRANSITION(until_expr), SLI_TEXT_MEMBER},  {TRANSITION(name_prefix), SLI_TEXT_MEMBER},
    {TRANSITION(blend), SLI_UINT32_MEMBER},
};

static const sli_row_member event_members[] = {
    {offsetof(sling_event_def, id), SLI_UINT32_MEMBER},
    {offsetof(sling_event_def, name), SLI_TEXT_MEMBER},
    {offsetof(sling_event_def, family), SLI_UINT32_MEMBER},
};

static const sli_row_member variable_members[] = {
    {VARIABLE(id), SLI_UINT32_MEMBER},    {VARIABLE(name), SLI_TEXT_MEMBER},
    {VARIABLE(type), SLI_UINT32_MEMBER},  {VARIABLE(flags), SLI_UINT32_MEMBER},
    {VARIABLE(initial), SLI_TEXT_MEMBER}, {VARIABLE(value), SLI_DOUBLE_MEMBER},
    {VARIABLE(state), SLI_UINT32_MEMBER},
};

static const sli_row_member function_members[] = {
    {offsetof(sling_function_def, name), SLI_TEXT_MEMBER},
    {offsetof(sling_function_def, function), SLI_HOST_MEMBER},
    {offsetof(sling_function_def, min_arguments), SLI_UINT32_MEMBER},
    {offsetof(sling_function_def, flags), SLI_UINT32_MEMBER},
    {offsetof(sling_function_def, guard), SLI_GUARD_MEMBER},
    {offsetof(sling_function_def, action), SLI_ACTION_MEMBER},
};

static const sli_row_member payload_members[] = {
    {offsetof(sling_payload_def, event), SLI_UINT32_MEMBER},
    {offsetof(sling_payload_def, name), SLI_TEXT_MEMBER},
    {offsetof(sling_payload_def, type), SLI_UINT32_MEMBER},
    {0, SLI_UNUSED_MEMBER},
    {offsetof(sling_payload_def, offset), SLI_SIZE_MEMBER},
};

sli_members sli_members_of(sli_row_kind kind)
{
    static const sli_members lists[SLI_ROW_KINDS] = {
        {LIST(option_members)},     {LIST(state_members)},  {LIST(state_members)},
        {LIST(transition_members)}, {LIST(event_members)},  {LIST(variable_members)},
        {LIST(function_members)},   {LIST(payload_members)}};
    return lists[kind];
}
