/* From executable content to scripts: content.c and send.c. They add to `asked`. */
#ifndef SCXML_CONTENT_H
#define SCXML_CONTENT_H

#include "script.h"

/* The whole script of an element's children. */
script sli_scxml_content(loader *l, const element *owner);

/* The rest add to the script being written, until it is finished. */
script sli_scxml_finish_script(loader *l, const element *owner);
/* The content of all of an element's children of one kind. */
void sli_scxml_write_handlers(loader *l, const element *owner, element_kind kind);
void sli_scxml_write_script(loader *l, const element *source);
/* A state's done event with its <donedata>, which may be NULL. The root's goes to the host. */
void sli_scxml_write_done(loader *l, const state *finished, const element *data);

void sli_scxml_write_raise(loader *l, const element *raise);
void sli_scxml_write_send(loader *l, const element *send);
void sli_scxml_write_cancel(loader *l, const element *cancel);
/* Call before writing anything that could notice whether delayed sends have been made. */
void sli_scxml_write_delayed_sends(loader *l);

#endif
