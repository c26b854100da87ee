/* The functions that run the chart. */
#include "c_text.h"

void print_engine(generator *g, c_text *out)
{
    c_blank(g, out);
    c_line(g, out, "static void %s_attach(sling_chart *$chart)\n{\n(void)$chart;\n}", g->prefix);
    c_blank(g, out);
    c_line(g, out, "sling_status %s_step(sling_machine *$m, uint32_t $ticks, float $dt)\n{",
           g->prefix);
    c_line(g, out, "const sling_status $advanced = sling_advance($m, $ticks);");
    c_line(g, out, "if ($advanced == SLING_GONE || !sling_current($m))\n    return $advanced;");
    c_line(g, out, "const sling_status $updated = sling_update($m, 0, $dt);");
    c_line(g, out,
           "return $updated == SLING_GONE || ($advanced >= 0 && $updated < 0) ? $updated : "
           "$advanced;\n}");
    c_blank(g, out);
    c_line(g, out, "sling_status %s_send(sling_machine *$m, sling_event_id $event)\n{", g->prefix);
    c_line(g, out, "return sling_send($m, $event);\n}");
}
