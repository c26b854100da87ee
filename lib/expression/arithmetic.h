/* ECMAScript's arithmetic, with the same bits on every platform. */
#ifndef SLI_ARITHMETIC_H
#define SLI_ARITHMETIC_H

#include "../chart/code.h"

/* Both need numbers: the first for SLI_OP_TO_NUMBER to SLI_OP_SQRT, the second from SLI_OP_ADD to
 * SLI_OP_POWER. */
sli_value sli_apply_unary(sli_opcode op, sli_value operand);
sli_value sli_apply_binary(sli_opcode op, sli_value left, sli_value right);

/* `number * multiplier / divisor`: for turning ticks into milliseconds. */
sli_value sli_scale(sli_value number, uint32_t multiplier, uint32_t divisor);

#endif
