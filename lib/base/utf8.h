/* Reading and cutting UTF-8. */
#ifndef SLI_UTF8_H
#define SLI_UTF8_H

#include "span.h"

#include <stdint.h>

static inline int sli_utf8_is_continuation(char byte)
{
    return ((unsigned char)byte & 0xC0) == 0x80;
}

/* Reads the first character of a text that is not empty. Returns its size, or 0 if it is not valid
 * UTF-8. */
size_t sli_utf8_decode(sli_span text, uint32_t *code);
/* The longest start of a text that fits in `size` bytes and cuts no character in two. */
sli_span sli_utf8_cut(sli_span text, size_t size);

#endif
