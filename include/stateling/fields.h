/** @file
 * Macros that take a member's type and offset from its struct, so that the two cannot disagree.
 * They need C11, GCC, Clang or C++11. */
#ifndef STATELING_FIELDS_H
#define STATELING_FIELDS_H

#include "variables.h"

/** Sets `name`, `type`, `flags` and `offset` in a sling_variable_def or a sling_scxml_binding:
 * `{SLING_FIELD_OF(struct hero, velocity.y)}`. */
#define SLING_FIELD_OF(structure, member)                                            \
    .name = #member, .type = SLING_TYPE_OF(structure, member), .flags = SLING_FIELD, \
    .offset = offsetof(structure, member)

/** Sets `name`, `type` and `offset` in a sling_payload_def:
 * `{.event = HIT, SLING_PAYLOAD_OF(struct hit, damage)}`. */
#define SLING_PAYLOAD_OF(structure, member) \
    .name = #member, .type = SLING_TYPE_OF(structure, member), .offset = offsetof(structure, member)

#ifndef __cplusplus

/** `SLING_FLOAT` or the like, for a member. It does not compile unless the member is a `bool`, a
 * `float`, a `double`, or an integer or enum of up to 32 bits. */
#define SLING_TYPE_OF(structure, member) SLI_CHECKED_TYPE(SLI_TYPE_OF(((structure *)0)->member))

/** @cond */
#ifdef __GNUC__
#define SLI_GENERIC __extension__ _Generic
#else
#define SLI_GENERIC _Generic
#endif

/* clang-format off */
#define SLI_TYPE_OF(value)                                                              \
    (SLI_GENERIC((value),                                                               \
        _Bool: SLING_BOOL, float: SLING_FLOAT, double: SLING_DOUBLE,                    \
        char: (char)-1 < 0 ? SLING_INT8 : SLING_UINT8,                                  \
        signed char: SLING_INT8, unsigned char: SLING_UINT8,                            \
        short: SLING_INT16, unsigned short: SLING_UINT16,                               \
        int: SLING_INT32, unsigned: SLING_UINT32,                                       \
        long: sizeof(long) == 4 ? SLING_INT32 : SLING_ANY,                              \
        unsigned long: sizeof(long) == 4 ? SLING_UINT32 : SLING_ANY,                    \
        default: SLING_ANY))
/* clang-format on */

/* The compiler's message names the bit-field whose width is negative. */
#define SLI_CHECKED_TYPE(type)                                                                 \
    ((uint32_t)(type) +                                                                        \
     0 * (uint32_t)sizeof(struct {                                                             \
         int a_field_must_be_a_bool_a_float_or_a_32_bit_number : (type) == SLING_ANY ? -1 : 1; \
     }))
/** @endcond */

#else

#define SLING_TYPE_OF(structure, member) \
    (::sling::detail::field_type<decltype(std::declval<structure>().member)>::value)

/** @cond */
extern "C++" {
#include <type_traits>
#include <utility>

namespace sling
{
namespace detail
{

template <class Member> struct field_type {
    using Plain = typename std::decay<Member>::type;
    using Number =
        typename std::conditional<std::is_enum<Plain>::value, std::underlying_type<Plain>,
                                  std::decay<Plain>>::type::type;
    static_assert(std::is_arithmetic<Number>::value &&
                      (sizeof(Number) <= 4 || std::is_same<Number, double>::value),
                  "a field must be a bool, a float, a double, or an integer of up to 32 bits");

    static constexpr bool is_signed = std::is_signed<Number>::value;
    static constexpr uint32_t value = std::is_same<Number, bool>::value     ? SLING_BOOL
                                      : std::is_same<Number, float>::value  ? SLING_FLOAT
                                      : std::is_same<Number, double>::value ? SLING_DOUBLE
                                      : sizeof(Number) == 1 ? (is_signed ? SLING_INT8 : SLING_UINT8)
                                      : sizeof(Number) == 2
                                          ? (is_signed ? SLING_INT16 : SLING_UINT16)
                                          : (is_signed ? SLING_INT32 : SLING_UINT32);
};

} // namespace detail
} // namespace sling
}
/** @endcond */

#endif
#endif
