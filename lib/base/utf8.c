#include "utf8.h"

static size_t encoded_size(uint32_t code)
{
    return 1 + (size_t)(code >= 0x80) + (size_t)(code >= 0x800) + (size_t)(code >= 0x10000);
}

size_t sli_utf8_decode(sli_span text, uint32_t *code)
{
    *code = (unsigned char)text.start[0];
    if (*code < 0x80)
        return 1;
    const size_t size = 2 + (size_t)(*code >= 0xE0) + (size_t)(*code >= 0xF0);
    if (*code < 0xC0 || *code >= 0xF8 || size > text.length)
        return 0;
    *code &= 0x7FU >> size;
    for (size_t i = 1; i < size; i++) {
        if (!sli_utf8_is_continuation(text.start[i]))
            return 0;
        *code = *code << 6 | ((unsigned char)text.start[i] & 0x3FU);
    }
    const int is_surrogate = *code >= 0xD800 && *code <= 0xDFFF;
    return encoded_size(*code) != size || *code > 0x10FFFF || is_surrogate ? 0 : size;
}

sli_span sli_utf8_cut(sli_span text, size_t size)
{
    if (text.length <= size)
        return text;
    while (size && sli_utf8_is_continuation(text.start[size]))
        size--;
    return (sli_span){text.start, size};
}
