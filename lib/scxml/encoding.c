/* Expat decodes UTF-8, UTF-16 and Latin-1 by itself, and asks here about any other encoding. */
#include "reader.h"

/* Windows-1252 is Latin-1 with printable characters where that has control codes. */
static int from_windows_1252(int byte)
{
    static const uint16_t printable[32] = {
        0x20AC, 0x0081, 0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021, 0x02C6, 0x2030, 0x0160,
        0x2039, 0x0152, 0x008D, 0x017D, 0x008F, 0x0090, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
        0x2013, 0x2014, 0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0x009D, 0x017E, 0x0178};
    return byte >= 0x80 && byte < 0xA0 ? printable[byte - 0x80] : byte;
}

/* Of any other encoding, only ASCII is read. */
int XMLCALL sli_scxml_on_encoding(void *context, const XML_Char *name, XML_Encoding *encoding)
{
    reader *r = context;
    const int is_western = sli_is_among_any_case(
        sli_span_of(name), "windows-1252 cp1252 latin1 latin-1 iso8859-1 iso_8859-1");
    for (int byte = 0; byte < 256; byte++)
        encoding->map[byte] = is_western || byte < 0x80 ? from_windows_1252(byte) : -1;
    r->allowance += r->bytes.length; /* a byte may become three */
    return XML_STATUS_OK;
}

void XMLCALL sli_scxml_on_declaration(void *context, const XML_Char *version, const XML_Char *name,
                                      int is_standalone)
{
    reader *r = context;
    (void)version;
    (void)is_standalone;
    if (name && !sli_is_among_any_case(sli_span_of(name), "utf-8"))
        r->encoding = sli_arena_copy_text(&r->l->scratch, name, strlen(name));
}
