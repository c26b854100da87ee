/* From a file to a tree of elements, in file.c and xml.c; and back, in position.c. */
#ifndef SCXML_XML_H
#define SCXML_XML_H

#include "loader.h"

/* The bytes of a file, or more than SLING_SCXML_MAX_BYTES as the length alone. If it cannot be
 * read, the start is NULL and `*reason` says why. */
sli_span sli_scxml_read_file(loader *l, const char *path, const char **reason);

/* Adds to `state_count`, and returns the root; or NULL unless the XML was read to its end. */
element *sli_scxml_parse(loader *l, const scope *of, sli_span bytes);

/* Where the file has the byte at `offset` in an attribute's value or, for ATTRIBUTE_NONE, in a
 * script's text. If an entity hides that, it is the position of the element. */
position sli_scxml_position_in(const element *owner, attribute_kind kind, size_t offset);

#endif
